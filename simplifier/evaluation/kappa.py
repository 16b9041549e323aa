"""SemEval-2012's kappa: how often two rankings order a pair of words alike, beyond chance.

A ranking is a list of groups from simple to hard; the words of one group are tied.
"""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

Groups = Iterable[Iterable[str]]
WIDTH = 3


def places(groups: Groups) -> dict[str, int]:
    """A repeated word takes its last place, as in the official scorer."""
    return {word: place for place, group in enumerate(groups) for word in group}


def count_pairs(system: Groups, gold: Groups) -> tuple[int, int, int]:
    """The pairs of gold's words, those related alike in both, and the ties of both together.

    A pair with a word that `system` lacks is a disagreement, so leaving words out never pays.
    """
    found = places(system)
    pairs = alike = ties = 0
    for (one, first), (other, second) in combinations(places(gold).items(), 2):
        pairs += 1
        ties += first == second
        if one in found and other in found:
            left, right = found[one], found[other]
            alike += (left < right, left > right) == (first < second, first > second)
            ties += left == right
    return pairs, alike, ties


def from_counts(counts: np.ndarray) -> np.ndarray:
    """From sums or means of `count_pairs`, shaped (..., 3), to kappas shaped (..., 1).

    With no pair to compare it is 0. With nothing but ties on both sides it is 1.
    """
    pairs, alike, ties = np.moveaxis(np.asarray(counts, dtype=float), -1, 0)
    with np.errstate(divide="ignore", invalid="ignore"):
        tied = ties / (2 * pairs)
        chance = (3 * tied**2 - 2 * tied + 1) / 2
        value = np.where(chance < 1, (alike / pairs - chance) / (1 - chance), 1.0)
    return np.where(pairs == 0, 0.0, value)[..., np.newaxis]


def kappa(rankings: Iterable[tuple[Groups, Groups]]) -> float:
    """Pooled over all (system, gold) pairs. It is symmetric where both rank the same words."""
    counts = np.array([count_pairs(*pair) for pair in rankings]).reshape(-1, WIDTH)
    return float(from_counts(counts.sum(axis=0))[0])
