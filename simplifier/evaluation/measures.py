"""How each task is scored: a row of numbers per instance, and totals made from the rows' means.

Totals, intervals, slices and tests all start from the same rows.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from simplifier.evaluation import kappa, metrics
from simplifier.instances import Instance
from simplifier.rankings import to_groups


@dataclass(frozen=True)
class Measure:
    """`finish` maps means shaped (..., width) to totals shaped (..., len(labels)).

    `headline` names the totals to show where there is room for few; the first orders systems.
    """

    labels: Mapping[str, str]
    headline: tuple[str, ...]
    width: int
    row: Callable[[Instance, Sequence[str] | None], Sequence[float]]
    finish: Callable[[np.ndarray], np.ndarray] = lambda means: means

    def rows(self, pairs: Iterable[tuple[Instance, Sequence[str] | None]]) -> np.ndarray:
        """An instance without gold gets a row of NaN."""
        blank = [np.nan] * self.width
        rows = [self.row(item, found) if item.gold else blank for item, found in pairs]
        return np.array(rows, dtype=float).reshape(-1, self.width)

    def totals(self, rows: np.ndarray) -> dict[str, float]:
        """Empty if no row has gold."""
        scored = rows[~np.isnan(rows[:, 0])]
        if not len(scored):
            return {}
        return dict(zip(self.labels, self.finish(scored.mean(axis=0)).tolist(), strict=True))


MEASURES = {
    "substitute": Measure(
        metrics.LABELS,
        headline=("acc@1", "map@3", "potential@3", "acc@1@top1"),
        width=len(metrics.METRICS),
        row=lambda item, found: metrics.score_instance(item.target, item.gold, found),
    ),
    "rank": Measure(
        {"kappa": "Kappa"},
        headline=("kappa",),
        width=kappa.WIDTH,
        row=lambda item, found: kappa.count_pairs(to_groups(found or ()), to_groups(item.gold)),
        finish=kappa.from_counts,
    ),
}
