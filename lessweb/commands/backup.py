"""`lessweb backup` and `lessweb restore`."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

from simplifier.messages import UserError


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("backup", help="write the whole database to a file")
    parser.add_argument("file", help="- for standard output")
    parser.add_argument("--replace", action="store_true", help="overwrite the file if it exists")
    parser.set_defaults(run=backup)
    parser = commands.add_parser("restore", help="load a backup into an empty installation")
    parser.add_argument("file", help="- for standard input")
    parser.add_argument("--replace", action="store_true", help="erase this installation's data")
    parser.set_defaults(run=restore)


def backup(args: argparse.Namespace) -> None:
    import django

    django.setup()
    from lessweb.backup import saving
    from lessweb.ops import database

    database.connect()
    if args.file != "-":
        with _whole_or_absent(Path(args.file), args.replace) as file:
            counts = saving.save(file)
    else:
        try:
            counts = saving.save(sys.stdout.buffer)
            sys.stdout.flush()
        except BrokenPipeError:  # For other commands that is a success.
            raise UserError("The backup was cut short, because its reader stopped.") from None
    print(f"Saved {sum(counts.values()):,} rows of {len(counts)} tables.", file=sys.stderr)


def restore(args: argparse.Namespace) -> None:
    import django

    django.setup()
    from lessweb.backup import restoring
    from simplifier.resources import defaults, store

    with nullcontext(sys.stdin.buffer) if args.file == "-" else Path(args.file).open("rb") as file:
        read = restoring.restore(file, args.replace)
    print(f"Restored {sum(read.counts.values()):,} rows, as they were at {read.header['made']}.")
    own = set(read.header["resources"]) - {defaults.TAGGER, defaults.THESAURUS, defaults.VECTORS}
    if absent := sorted(name for name in own if not store.find(name)):
        print(f"To run with these resources again, install or copy them: {', '.join(absent)}")


@contextmanager
def _whole_or_absent(path: Path, replace: bool) -> Iterator[IO[bytes]]:
    """A file that only this user can read, and that gets its name once it is all on the disk."""

    def check() -> None:
        if path.exists() and not (replace and path.is_file()):
            raise UserError("%(path)s exists. Choose another name, or add --replace.", path=path)

    check()
    handle, draft = tempfile.mkstemp(prefix=f".{path.name}.", suffix=".part", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        check()
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
