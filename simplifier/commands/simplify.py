"""`simplifier simplify`."""

import argparse
import json
import sys

from simplifier import systems
from simplifier.cli import read_file
from simplifier.messages import UserError


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("simplify", help="print ranked substitutes for each instance")
    parser.add_argument("file", help="instances in any supported layout; - for standard input")
    parser.add_argument("--system", default=systems.DEFAULT, help="default: %(default)s")
    parser.add_argument("--top", type=int, metavar="N", help="print at most N candidates")
    parser.add_argument("--settings", default="{}", metavar="JSON", help='{"weights": {"bf": 0}}')
    parser.add_argument("--skip-bad-rows", action="store_true", help="go on without them")
    parser.set_defaults(run=run)


def parse_settings(text: str) -> dict[str, object]:
    try:
        settings = json.loads(text)
    except ValueError:
        settings = None
    if not isinstance(settings, dict):
        raise UserError("--settings takes a JSON object.")
    return settings


def run(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from simplifier import formats

    if args.top is not None and args.top < 1:
        raise UserError("--top takes a number from 1 up.")
    if systems.recipe(args.system).task != "substitute":
        raise UserError("%(name)s ranks given words. Use: simplifier rank", name=args.system)
    parsed = formats.read_instances(read_file(args.file), args.file)
    instances = parsed.instances if args.skip_bad_rows else parsed.strict()
    for problem in parsed.problems:
        print(f"Skipped line {problem.line}: {problem.message}", file=sys.stderr)
    system = systems.load(args.system, parse_settings(args.settings))
    results = system.simplify(instances)
    for number, result in enumerate(tqdm(results, total=len(instances), delay=1), start=1):
        if result.error:
            print(f"Instance {number} failed: {result.error}", file=sys.stderr)
        sys.stdout.writelines(formats.write("tsv", [(result.instance, result.words[: args.top])]))
