"""The learned scorers, and the choice to leave a word alone."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from simplifier.lexicon.index import Lexicon
from simplifier.pipeline.generators.target import target_candidate
from simplifier.pipeline.parts import Candidate, Context
from simplifier.pipeline.phrases import inside_idiom
from simplifier.pipeline.rank import MISSING_RANK, ValueSum
from simplifier.pipeline.settings import Settings
from simplifier.pipeline.surroundings import class_fit
from simplifier.plus.features import Extractor, ease

WEIGHTS = Path(__file__).parents[1] / "data" / "less-plus.json"
# Frequency is only a guide to ease, so a substitute may be this much rarer, in Zipf.
MARGIN = 0.3
EASY = 4.0
DOUBT = 0.35  # How much worse than the best a reading's fit may be.


def load_weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_bytes())


class Learned:
    def __init__(self, name: str, extract: Extractor, weights: Mapping[str, float]) -> None:
        self.name, self.extract, self.weights = name, extract, weights

    def score(self, context: Context, candidates: Sequence[Candidate]) -> list[float | None]:
        weight = self.weights.get
        rows = self.extract(context, candidates)
        return [float(sum(weight(name, 0) * value for name, value in row.items())) for row in rows]


def is_simpler(context: Context, candidate: Candidate, gain: float = -MARGIN) -> bool:
    target = ease((candidate.reading or context.reading).lemma)
    if " " in context.word:  # An idiom is harder than its words.
        target = min(target, EASY)
    return max(ease(candidate.lemma), ease(candidate.word)) >= target + gain


def is_right(context: Context, candidate: Candidate) -> bool:
    """A true substitute from the lexicon, for a reading that suits the place. A general word or
    a guess is only shown."""
    if candidate.source != "lexicon" or candidate.origin.substitute.general or context.is_name:
        return False
    reading = candidate.reading or context.reading
    if "Guess" in reading.features:
        return False
    return class_fit(context, reading) >= class_fit(context, context.reading) - DOUBT


class KeepUnlessBetter(ValueSum):
    """Puts the target first, unless the best candidate is both right and simpler."""

    def __init__(self, settings: Settings, lexicon: Lexicon) -> None:
        super().__init__(settings)
        self.lexicon = lexicon

    def improves(self, context: Context, candidate: Candidate) -> bool:
        if not is_right(context, candidate) or not is_simpler(context, candidate):
            return False
        # A common word has another meaning inside an idiom. A rare one keeps its own.
        return ease(context.reading.lemma) < EASY or not inside_idiom(context, self.lexicon)

    def rank(self, context: Context, candidates: list[Candidate]) -> list[Candidate]:
        ranked = super().rank(context, candidates)
        if ranked and self.improves(context, ranked[0]):
            return ranked
        kept = target_candidate(context)
        modules = ranked[0].values if ranked else {}
        kept.values, kept.ranks = dict.fromkeys(modules), dict.fromkeys(modules, MISSING_RANK)
        return [kept, *ranked]
