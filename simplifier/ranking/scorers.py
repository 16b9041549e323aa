"""The modules of the ranking systems. Each gives points, and equal totals are a tie."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from simplifier.pipeline.parts import Candidate, Context, Scorer
from simplifier.ranking import default, features
from simplifier.ranking.slot import Slot
from simplifier.ranking.tables import Counts
from simplifier.resources.ngrams import MAX_ORDER, fold

BACKOFF = 0.4


class LanguageModel(Protocol):
    def log_probabilities(self, passages: Sequence[Sequence[str]]) -> list[float]:
        """log10 of each run of tokens' joint probability."""


@dataclass
class TableFrequency:
    """log10 of the count plus one. A phrase that is longer than `order` counts as unseen."""

    name: str
    table: Counts
    order: int = MAX_ORDER

    def score(self, context: Context, candidates: Sequence[Candidate]) -> list[float | None]:
        grams = (candidate.word.split() for candidate in candidates)
        counts = (self.table.count(*gram) if len(gram) <= self.order else 0 for gram in grams)
        return [math.log10(1 + count) for count in counts]


@dataclass
class BackoffModel:
    """Stupid backoff (Brants et al. 2007) over any table."""

    table: Counts

    def log_probabilities(self, passages: Sequence[Sequence[str]]) -> list[float]:
        # Summed exactly, so that two unseen words tie.
        return [
            math.fsum(self._step(tokens[: at + 1]) for at in range(len(tokens)))
            for tokens in passages
        ]

    def _step(self, tokens: Sequence[str]) -> float:
        gram, discount = tokens[-self.table.order :], 1.0
        while len(gram) > 1:
            if (seen := self.table.count(*gram)) and (history := self.table.count(*gram[:-1])):
                return math.log10(discount * seen / history)
            gram, discount = gram[1:], discount * BACKOFF
        return math.log10(discount * (self.table.count(*gram) + 0.5) / self.table.total)


@dataclass
class WindowProbability:
    """The inflected substitute with its neighbours. `window` is "left/right", in tokens."""

    name: str
    model: LanguageModel
    window: str

    def score(self, context: Context, candidates: Sequence[Candidate]) -> list[float | None]:
        slot, (left, right) = Slot.of(context.instance, "en"), map(int, self.window.split("/"))
        filled = (slot.fill(candidate.word, left, right) for candidate in candidates)
        return list(self.model.log_probabilities([a + b + c for a, b, c in filled]))


def scale(values: Sequence[float | None]) -> list[float]:
    """From 0 for the instance's lowest value to 1 for its highest."""
    numbers = [value or 0.0 for value in values]
    low, high = min(numbers), max(numbers)
    return [(number - low) / (high - low) if high > low else 0.0 for number in numbers]


class Scaled:
    """Another ranker as a feature of the SVM: scaled within the instance, times its weight."""

    def __init__(self, scorer: Scorer, weights: Mapping[str, float]) -> None:
        self.scorer, self.name, self.weight = scorer, scorer.name, weights[scorer.name]

    def score(self, context: Context, candidates: Sequence[Candidate]) -> list[float | None]:
        return [self.weight * value for value in scale(self.scorer.score(context, candidates))]


@dataclass
class Fitted:
    """One module of the default ranker."""

    name: str
    language: str

    def score(self, context: Context, candidates: Sequence[Candidate]) -> list[float | None]:
        slot = Slot.of(context.instance, self.language)
        module = features.MODULES[self.language][self.name]
        found = (module(fold(candidate.word), slot, self.language) for candidate in candidates)
        return [default.points(values, self.language) for values in found]
