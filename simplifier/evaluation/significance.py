"""Paired permutation tests between systems, with Holm's correction.

The test swaps two systems' rows on a random half of the instances. Means are linear, so each
system's share of every swap is worked out alone and once; any pair is then tested in an instant.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from simplifier.evaluation.intervals import SEED, batch_sizes, scored
from simplifier.evaluation.measures import Measure

SWAPS = 10_000
LEVEL = 0.05
# With more systems there are so many pairs that the smallest p-value nears LEVEL once corrected.
MOST_SYSTEMS = 20
_ROUNDING = 1e-6  # Signed means are float32, and a tie must count as a tie.


def signed_means(rows: np.ndarray, seed: int = SEED) -> np.ndarray:
    """The plain means, then the means under each of SWAPS draws of signs: (1 + SWAPS, width).

    Systems that are scored on the same instances get the same signs.
    """
    rows = scored(rows)
    size, chance = len(rows), np.random.default_rng(seed)
    means = rows.mean(axis=0)
    parts = [means[None]]
    for batch in batch_sizes(SWAPS, size):
        draws = chance.integers(0, 256, (batch, (size + 7) // 8), dtype=np.uint8)
        swapped = np.unpackbits(draws, axis=1, count=size).astype(float)
        parts.append(means - 2 * (swapped @ rows) / size)
    return np.concatenate(parts).astype("<f4")


def p_value(measure: Measure, metric: str, first: np.ndarray, second: np.ndarray) -> float:
    """Two-sided, from two systems' signed means. The data as seen count as one of the swaps."""
    column = list(measure.labels).index(metric)
    if measure.finish(first) is first:  # The totals are the means, so one column is enough.
        gaps = first[:, column] - second[:, column]
    else:
        middle, half = (first[0].astype(float) + second[0]) / 2, (first - second) / 2
        gaps = (measure.finish(middle + half) - measure.finish(middle - half))[:, column]
    return float(np.mean(~(np.abs(gaps) < abs(gaps[0]) - _ROUNDING)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them all is at most the level."""
    order = np.argsort(p_values, kind="stable")
    steps = np.asarray(p_values, dtype=float)[order] * np.arange(len(order), 0, -1)
    adjusted = np.empty(len(order))
    adjusted[order] = np.minimum(np.maximum.accumulate(steps), 1)
    return adjusted.tolist()


def all_pairs(
    measure: Measure, metric: str, systems: Sequence[np.ndarray]
) -> dict[tuple[int, int], float]:
    """The corrected p-value of each pair of indices, lower index first."""
    pairs = list(combinations(range(len(systems)), 2))
    plain = [p_value(measure, metric, systems[a], systems[b]) for a, b in pairs]
    return dict(zip(pairs, holm(plain), strict=True))
