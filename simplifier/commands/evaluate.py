"""`simplifier evaluate`."""

import argparse
import json
import sys

from simplifier.cli import read_file


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("evaluate", help="score a system's output against gold")
    parser.add_argument("--gold", required=True, metavar="FILE")
    parser.add_argument("--predictions", required=True, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one object of fractions")
    parser.add_argument("--skip-bad-rows", action="store_true", help="leave out bad rows of gold")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from simplifier import formats
    from simplifier.evaluation import metrics

    parsed = formats.read_instances(read_file(args.gold), args.gold)
    instances = parsed.instances if args.skip_bad_rows else parsed.strict()
    found = formats.read_predictions(read_file(args.predictions), instances, args.predictions)
    scores = metrics.evaluate(instances, found)
    notes = {
        "Instances scored": scores.count,
        "With no prediction line, counted as misses": scores.missing,
        "Without gold, left out": scores.without_gold,
        "Bad rows of gold, left out": len(parsed.problems),
        "Prediction lines that match no instance, left out": len(found.unmatched),
    }
    print("\n".join(f"{note}: {count}" for note, count in notes.items() if count), file=sys.stderr)
    if args.json:
        print(json.dumps(scores.values))
    else:
        for key, value in scores.values.items():
            print(f"{metrics.LABELS[key]:<14}{value:.4f}")
