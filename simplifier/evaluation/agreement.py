"""How far people agree with one another.

Each measure takes, for each item, the answers that different people gave to it. Items with fewer
than two answers are left out. Where a measure is undefined it says why, and gives no number.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal, TypeVar

import numpy as np

from simplifier.evaluation import kappa
from simplifier.messages import Message

Person = TypeVar("Person")
Level = Literal["nominal", "ordinal", "interval"]


@dataclass(frozen=True)
class Agreement:
    """`value` is None exactly when there is a `reason`. `items` had two answers or more."""

    value: float | None
    items: int
    reason: Message | None = None


Measure = Callable[[Iterable[Sequence[Any]]], Agreement]
_NO_PAIRS = Agreement(None, 0, Message("No item has answers from two people yet."))


def alpha(items: Iterable[Sequence[Any]], level: Level = "nominal") -> Agreement:
    """Krippendorff's alpha, from the coincidence matrix. Values must be sortable."""
    patterns = Counter(tuple(sorted(values)) for values in items if len(values) > 1)
    if not patterns:
        return _NO_PAIRS
    values = sorted({value for pattern in patterns for value in pattern})
    if len(values) == 1:
        reason = Message("Every answer is the same, so agreement cannot be told from chance.")
        return Agreement(None, patterns.total(), reason)
    coincidences = np.zeros((len(values), len(values)))
    for pattern, times in patterns.items():
        counts = np.array([pattern.count(value) for value in values])
        coincidences += times * (np.outer(counts, counts) - np.diag(counts)) / (len(pattern) - 1)
    totals = coincidences.sum(axis=0)
    if level == "nominal":
        distances = 1 - np.eye(len(values))
    else:
        scale = np.cumsum(totals) - totals / 2 if level == "ordinal" else np.array(values, float)
        distances = np.subtract.outer(scale, scale) ** 2
    expected = (np.outer(totals, totals) * distances).sum() / (totals.sum() - 1)
    return Agreement(float(1 - (coincidences * distances).sum() / expected), patterns.total())


def ranking_kappa(items: Iterable[Sequence[Sequence[Sequence[str]]]]) -> Agreement:
    """SemEval-2012's kappa, pooled over each two rankings of an item. A ranking is its groups."""
    shared = [rankings for rankings in items if len(rankings) > 1]
    if not shared:
        return _NO_PAIRS
    if all(len(groups) == 1 for rankings in shared for groups in rankings):
        reason = Message("Every word is tied, so agreement cannot be told from chance.")
        return Agreement(None, len(shared), reason)
    counts = np.zeros(kappa.WIDTH)
    for rankings in shared:
        counts += np.sum([kappa.count_pairs(*pair) for pair in combinations(rankings, 2)], axis=0)
    return Agreement(float(kappa.from_counts(counts)[0]), len(shared))


def overlap(items: Iterable[Sequence[frozenset[str]]]) -> Agreement:
    """The words that two people share, out of those that either wrote (Jaccard), averaged over
    pairs of people and then over items. Two people who both found no word agree fully."""
    means = [
        sum(len(a & b) / len(a | b) if a or b else 1 for a, b in combinations(sets, 2))
        / (len(sets) * (len(sets) - 1) / 2)
        for sets in items
        if len(sets) > 1
    ]
    return Agreement(sum(means) / len(means), len(means)) if means else _NO_PAIRS


def split(values: Iterable[Hashable]) -> float:
    """The chance that two of the answers to one question differ."""
    counts = Counter(values)
    pairs = counts.total() * (counts.total() - 1)
    return 1 - sum(n * (n - 1) for n in counts.values()) / pairs if pairs else 0.0


def between_people(
    answers: Mapping[Person, Mapping[Any, Any]], measure: Measure
) -> Iterator[tuple[Person, Person, Agreement]]:
    """The measure for each two people, on the items that both answered."""
    for (one, first), (other, second) in combinations(answers.items(), 2):
        yield one, other, measure((first[item], second[item]) for item in first if item in second)
