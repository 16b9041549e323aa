"""`simplifier rank` and `simplifier evaluate-ranking`."""

import argparse
import json
import sys
from typing import Any

from simplifier import systems
from simplifier.cli import read_file
from simplifier.commands.simplify import parse_settings
from simplifier.messages import UserError

DEFAULT = "rank-plus"


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("rank", help="order given substitutes from simple to hard")
    parser.add_argument("--contexts", required=True, metavar="XML")
    parser.add_argument("--substitutions", required=True, metavar="FILE")
    parser.add_argument("--system", default=DEFAULT, help="default: %(default)s")
    parser.add_argument("--language", metavar="CODE", help="default: told from the sentences")
    parser.add_argument("--settings", default="{}", metavar="JSON", help='{"window": "2/2"}')
    parser.add_argument("--profile", metavar="FILE", help="a reader profile, as JSON")
    parser.set_defaults(run=rank)

    parser = commands.add_parser("evaluate-ranking", help="score rankings with SemEval's kappa")
    parser.add_argument("--gold", required=True, metavar="FILE")
    parser.add_argument("--predictions", required=True, metavar="FILE")
    parser.add_argument("--json", action="store_true", help='print {"kappa": ...}')
    parser.set_defaults(run=evaluate)


def rank(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from simplifier.formats import semeval
    from simplifier.languages import guess_language

    recipe = systems.recipe(args.system)
    if recipe.task != "rank":
        raise UserError("%(name)s finds substitutes. Use: simplifier simplify", name=args.system)
    instances = semeval.read(read_file(args.contexts), read_file(args.substitutions)).strict()
    settings = parse_settings(args.settings)
    sentences = [item.sentence for item in instances[:50]]
    language = args.language or settings.get("language")
    language = language or guess_language(sentences, systems.recipe("frequency").languages)
    if language == "und":
        language = recipe.languages[0]
        print(f"The language is unclear, so it is taken as {language}.", file=sys.stderr)
    elif language not in recipe.languages:
        raise UserError(
            "%(name)s does not support the language “%(language)s”. If the sentences are in "
            "another, name it with --language.",
            name=args.system,
            language=language,
        )
    settings["language"] = language
    if args.profile:
        settings["profile"] = _profile(args.profile)
    results = systems.load(args.system, settings).simplify(instances)
    rankings = []
    for number, result in enumerate(tqdm(results, total=len(instances), delay=1), start=1):
        if result.error:
            print(f"Instance {number} failed: {result.error}", file=sys.stderr)
        rankings.append(result.words)
    sys.stdout.writelines(semeval.write_rankings(rankings))


def _profile(path: str) -> Any:
    try:
        return json.loads(read_file(path))
    except (ValueError, RecursionError):
        raise UserError("%(path)s is not a reader profile in JSON.", path=path) from None


def evaluate(args: argparse.Namespace) -> None:
    from simplifier.evaluation.kappa import kappa, places
    from simplifier.rankings import to_groups

    gold = [to_groups(cells) for cells in _rankings(args.gold)]
    words = [list(places(groups)) for groups in gold]
    if all(len(ranked) < 2 for ranked in words):
        raise UserError("The gold has no line with two words to compare.")
    found = [to_groups(cells) for cells in _rankings(args.predictions, words)]
    if short := sum(len(places(f)) < len(w) for f, w in zip(found, words, strict=True)):
        print(f"Lines that lack words, whose pairs count as wrong: {short}", file=sys.stderr)
    value = kappa(zip(found, gold, strict=True))
    print(json.dumps({"kappa": value}) if args.json else f"Kappa  {value:.6f}")


def _rankings(path: str, words: list[list[str]] | None = None) -> list[tuple[str, ...]]:
    from simplifier.formats import semeval

    try:
        return semeval.read_rankings(read_file(path), words)
    except UserError as error:
        raise UserError("%(path)s: %(problem)s", path=path, problem=error.message) from None
