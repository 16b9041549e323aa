"""`simplifier inflect`."""

import argparse

from simplifier.cli import read_file
from simplifier.messages import UserError


def register(commands: argparse._SubParsersAction) -> None:
    summary = "read lines of lemma TAB UPOS TAB features; print one form a line"
    parser = commands.add_parser("inflect", help=summary, description=summary)
    parser.add_argument("file", nargs="?", default="-", help="default: standard input")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from simplifier import api
    from simplifier.formats.decoding import decode
    from simplifier.text import normalise

    forms = []
    for number, line in enumerate(decode(read_file(args.file)).splitlines(), start=1):
        cells = [normalise(cell) for cell in line.rstrip().split("\t")]
        if not line.strip():
            forms.append("")  # Output stays paired with input by line.
        elif len(cells) in (2, 3) and all(cells[:2]):
            try:
                forms.append(api.inflect(cells[0], cells[1].upper(), "".join(cells[2:]) or "_"))
            except UserError as error:
                raise UserError("Line %(line)s: %(why)s", line=number, why=error.message) from None
        else:
            raise UserError("Line %(line)s is not: lemma TAB UPOS TAB features.", line=number)
    print(*forms, sep="\n", end="\n" * bool(forms))
