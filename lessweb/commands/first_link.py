"""`lessweb first-link`: the link that `lessweb serve --no-link` keeps out of its log."""

import argparse

from simplifier.messages import UserError


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("first-link", help="print the link that creates the first account")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    import django
    from django.conf import settings

    django.setup()
    from lessweb.accounts import first
    from lessweb.ops import database

    database.migrate()
    if not (path := first.path()):
        raise UserError("An account exists. For a lost password, use: lessweb manage resetlink")
    print(f"{settings.PUBLIC_URL}{path}")
