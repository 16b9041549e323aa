"""The `simplifier` command. Each file in commands/ registers its own subcommands."""

import argparse
import io
import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from simplifier import __version__, commands, limits
from simplifier.messages import UserError


def read_file(path: str) -> bytes:
    """`-` is standard input. Reads one byte past the size limit, for the reader to refuse."""
    if path == "-":
        return sys.stdin.buffer.read(limits.MAX_UPLOAD_BYTES + 1)
    with Path(path).open("rb") as file:
        return file.read(limits.MAX_UPLOAD_BYTES + 1)


def dispatch(name: str, description: str, package: ModuleType) -> None:
    parser = argparse.ArgumentParser(prog=name, description=description)
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in pkgutil.iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}").register(subparsers)
    args = parser.parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has all it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except UserError as error:
        sys.exit(f"{name}: {error}")
    except OSError as error:
        sys.exit(f"{name}: {error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def main() -> None:
    # The matrices are small, so threads in BLAS cost more than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    dispatch("simplifier", "Replace hard words with easier ones, and score the result.", commands)
