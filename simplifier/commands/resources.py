"""`simplifier resources`: list, install and remove models, vectors and n-gram tables."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from simplifier.messages import UserError


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("resources", help="list, install and remove resources")
    parser.set_defaults(run=_list)
    actions = parser.add_subparsers(metavar="ACTION")
    actions.add_parser("list", help="show what is installed, and what can be").set_defaults(
        run=_list
    )

    install = actions.add_parser("install", help="install a resource from the list")
    vectors = actions.add_parser("add-vectors", help="install a .vec or .vec.gz file")
    ngrams = actions.add_parser("add-ngrams", help="build an n-gram table")
    remove = actions.add_parser("remove", help="delete an installed resource")
    runs = {install: _install, vectors: _add_vectors, ngrams: _add_ngrams, remove: _remove}
    for action, run in runs.items():
        action.add_argument("name", metavar="NAME")
        action.set_defaults(run=run)
    for action in (install, vectors, ngrams):
        action.add_argument("--replace", action="store_true", help="replace NAME if it exists")

    install.add_argument("--file", type=Path, metavar="PATH", help="use this copy; do not download")
    vectors.add_argument("file", type=Path, metavar="FILE")
    ngrams.add_argument(
        "paths",
        type=Path,
        nargs="+",
        metavar="PATH",
        help="files or folders of text, word counts, Google Books exports or MediaWiki dumps",
    )
    ngrams.add_argument(
        "--order", type=int, choices=(1, 2, 3), default=3, help="longest n-gram (default: 3)"
    )
    ngrams.add_argument(
        "--min-count", type=int, default=1, metavar="N", help="drop rarer n-grams (default: 1)"
    )
    ngrams.add_argument(
        "--layout",
        choices=("text", "counts", "google-books", "mediawiki"),
        help="what the files hold (default: recognised in each)",
    )
    ngrams.add_argument("--lemmatise", choices=("en", "es"), help="count this language's lemmas")


def _list(args: argparse.Namespace) -> None:
    from simplifier.resources import catalogue, store

    rows = {
        entry.name: (entry.name, entry.kind, "not installed", "", "", entry.licence)
        for entry in catalogue.CATALOGUE.values()
    }
    for item in store.installed():
        state, size = "shipped" if item.shipped else "installed", f"{item.size / 1e6:.1f} MB"
        rows[item.name] = (item.name, item.kind, state, size, item.fingerprint[:12], item.licence)
    table = [("NAME", "KIND", "STATE", "SIZE", "FINGERPRINT", "LICENCE"), *sorted(rows.values())]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def _install(args: argparse.Namespace) -> None:
    from simplifier.resources import catalogue, store

    if args.file or args.replace:
        _check_name_is_free(args)
        catalogue.install(args.name, args.file, replace=args.replace)
    else:
        store.ensure(args.name)
    _report(args.name)


def _add_vectors(args: argparse.Namespace) -> None:
    from simplifier.resources import vectors

    _add(args, "vectors", [args.file], lambda folder: vectors.convert(args.file, folder))


def _add_ngrams(args: argparse.Namespace) -> None:
    from simplifier.resources import lemmatised, ngram_builder, ngram_sources

    batches = ngram_sources.from_paths(args.paths, args.order, args.layout)
    build = partial(ngram_builder.build, batches=batches, min_count=args.min_count)
    if args.lemmatise:
        build = partial(lemmatised.build, **build.keywords, language=args.lemmatise)
    _add(args, "ngrams", args.paths, build)


def _remove(args: argparse.Namespace) -> None:
    from simplifier.resources import store

    store.remove(args.name)
    print(f"{args.name} was removed.", file=sys.stderr)


def _add(
    args: argparse.Namespace, kind: str, paths: list[Path], build: Callable[[Path], None]
) -> None:
    from simplifier.resources import catalogue, store

    if args.name in catalogue.CATALOGUE:
        raise UserError(
            "The name %(name)s is reserved. Choose another, or run: "
            "simplifier resources install %(name)s --file PATH",
            name=args.name,
        )
    _check_name_is_free(args)
    source = ", ".join(path.resolve().name for path in paths)
    store.install(args.name, kind, build, source=source, replace=args.replace)
    _report(args.name)


def _check_name_is_free(args: argparse.Namespace) -> None:
    from simplifier.resources import store

    if store.find(args.name) and not args.replace:
        raise UserError(
            "%(name)s is already installed. Add --replace to replace it.", name=args.name
        )


def _report(name: str) -> None:
    from simplifier.resources import store

    print(f"{name} is installed in {store.get(name).path}", file=sys.stderr)
