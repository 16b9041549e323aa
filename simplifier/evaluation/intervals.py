"""95% percentile bootstrap intervals, from the rows that a Measure makes."""

import numpy as np

from simplifier.evaluation.measures import Measure

RESAMPLES = 10_000
SEED = 12345
CELLS_AT_ONCE = 2_000_000

Interval = tuple[float, float]


def scored(rows: np.ndarray) -> np.ndarray:
    """The rows of the instances that have gold."""
    return rows[~np.isnan(rows[:, 0])]


def batch_sizes(count: int, cells_each: int) -> list[int]:
    """`count` resamples in batches that keep memory flat."""
    step = max(1, CELLS_AT_ONCE // cells_each)
    return [min(step, count - done) for done in range(0, count, step)]


def bootstrap(measure: Measure, rows: np.ndarray, seed: int = SEED) -> dict[str, Interval]:
    """Empty if no row has gold.

    Drawing n rows with replacement is one multinomial draw over the distinct rows. Those are few,
    so a large dataset costs little more than a small one, and the order of rows has no effect.
    """
    rows = scored(rows)
    if not len(rows):
        return {}
    size, chance = len(rows), np.random.default_rng(seed)
    distinct, counts = np.unique(rows, axis=0, return_counts=True)
    means = [
        chance.multinomial(size, counts / size, batch) @ distinct / size
        for batch in batch_sizes(RESAMPLES, len(distinct))
    ]
    totals = np.nan_to_num(measure.finish(np.concatenate(means)))
    bounds = np.percentile(totals, [2.5, 97.5], axis=0).T.tolist()
    return {key: (low, high) for key, (low, high) in zip(measure.labels, bounds, strict=True)}
