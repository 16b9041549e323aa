"""`lessweb manage`: Django's own commands."""

import argparse


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("manage", help="run a Django command, such as changepassword")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from django.core.management import execute_from_command_line

    execute_from_command_line(["lessweb manage", *args.arguments])
