"""`simplifier hard-words`."""

import argparse
import sys

from simplifier.cli import read_file


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("hard-words", help="print 1 for each hard target, else 0")
    parser.add_argument("file", help="Spanish rows in the CWI 2018 layout; - for standard input")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from simplifier.writing import cwi

    sys.stdout.writelines(
        f"{hard:d}\n" for hard in cwi.predict(cwi.read(read_file(args.file))).tolist()
    )
