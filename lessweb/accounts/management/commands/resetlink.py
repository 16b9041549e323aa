from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from lessweb.accounts import resets
from lessweb.accounts.models import User


class Command(BaseCommand):
    help = "Print the path of a one-time link with which a person sets a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        user = User.objects.filter(username__iexact=options["username"], is_guest=False).first()
        if user is None:
            raise CommandError(f"There is no account called {options['username']}.")
        self.stdout.write(resets.path(user))
