from typing import Any

from django.core.management.base import BaseCommand

from lessweb.projects import trash


class Command(BaseCommand):
    help = "Erase projects and datasets that were deleted over 30 days ago. Workers do this too."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Erased: {trash.purge()}")
