"""`simplifier compare`."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from simplifier.cli import read_file
from simplifier.messages import UserError

TABLES = ("scores", "precision", "tests", "signatures")


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("compare", help="rank outputs, with intervals and paired tests")
    parser.add_argument("--gold", required=True, metavar="FILE")
    parser.add_argument("outputs", nargs="+", metavar="OUTPUT")
    parser.add_argument("--contexts", metavar="XML", help="the sentences, if gold has rankings")
    parser.add_argument("--metric", help="the one to order and test by (default: acc@1)")
    parser.add_argument("--format", choices=("txt", "md", "csv", "tex"), default="txt")
    parser.add_argument("--table", choices=TABLES, help="print only this one")
    parser.add_argument("--skip-bad-rows", action="store_true", help="leave out bad rows of gold")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    import hashlib

    from simplifier import formats
    from simplifier.evaluation import leaderboard, published, tables
    from simplifier.evaluation.measures import MEASURES
    from simplifier.evaluation.paper_tables import Tables
    from simplifier.formats import semeval

    data = read_file(args.gold)
    if args.contexts:
        measure, read = MEASURES["rank"], semeval.read_predictions
        parsed = semeval.read(read_file(args.contexts), gold=data)
    else:
        measure, read = MEASURES["substitute"], formats.read_predictions
        parsed = formats.read_instances(data, args.gold)
    instances = parsed.instances if args.skip_bad_rows else parsed.strict()
    _note("Bad rows of gold, left out", len(parsed.problems))
    gold = [(at, "\t".join(item.gold)) for at, item in enumerate(instances) if item.gold]
    if not gold:
        raise UserError(
            "The dataset has no gold substitutes, so there is nothing to score against."
        )
    metric = (args.metric or measure.headline[0]).lower()
    if metric not in measure.labels:
        raise UserError("Choose a metric from: %(names)s.", names=", ".join(measure.labels))

    entries, stems = [], Counter(Path(path).stem for path in args.outputs)
    for path in args.outputs:
        output, file = read_file(path), Path(path)
        try:
            found = read(output, instances)
        except UserError as error:
            raise UserError("%(path)s: %(problem)s", path=path, problem=error.message) from None
        _note(f"Lines of {path} that match no instance, left out", len(found.unmatched))
        entry = leaderboard.measured(
            file.stem if stems[file.stem] == 1 else path,
            measure,
            measure.rows(zip(instances, found, strict=True)),
            signature={"file": file.name, "sha256": hashlib.sha256(output).hexdigest()},
            missing=sum(found[at] is None for at, _ in gold),
        )
        entries.append(entry)

    known = published.recognise(len(instances), hashlib.sha256(data).hexdigest(), lambda: instances)
    fingerprint = leaderboard.gold_fingerprint(gold)
    maker = Tables(leaderboard.Leaderboard(measure, metric, entries, len(gold), fingerprint, known))
    chosen = [table for name, table in maker.comparison().items() if args.table in (None, name)]
    if not chosen:
        raise UserError("There is nothing to show in that table.")
    credit = f"{known.title}. {known.credit}" if known else Path(args.gold).name
    sys.stdout.write(tables.WRITERS[args.format](maker.signed(chosen, credit)))


def _note(text: str, count: int) -> None:
    if count:
        print(f"{text}: {count}", file=sys.stderr)
