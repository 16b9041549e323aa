"""Systems scored on the same gold, in order, with their intervals and tests."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from simplifier import __version__
from simplifier.evaluation import intervals, significance
from simplifier.evaluation.measures import Measure
from simplifier.evaluation.published import StandardSet
from simplifier.messages import Message


@dataclass
class Entry:
    """A published entry has only a name and totals. `source` is the caller's own record."""

    name: str
    totals: Mapping[str, float]
    intervals: Mapping[str, Sequence[float]] = field(default_factory=dict)
    signed_means: np.ndarray | None = None
    signature: Mapping[str, Any] = field(default_factory=dict)
    missing: int = 0
    seconds: float = 0
    memory: int = 0
    source: Any = None

    @property
    def published(self) -> bool:
        return not self.intervals

    @property
    def signature_text(self) -> str:
        return json.dumps(self.signature, ensure_ascii=False, sort_keys=True)


def measured(name: str, measure: Measure, rows: np.ndarray, **more: Any) -> Entry:
    bounds, signed = intervals.bootstrap(measure, rows), significance.signed_means(rows)
    return Entry(name, measure.totals(rows), bounds, signed, **more)


def gold_fingerprint(texts: Sequence[tuple[int, str]]) -> str:
    """Of each position that has gold, with its tab-separated cells."""
    digest = hashlib.sha256()
    for position, text in texts:
        digest.update(f"{position}\t{text}\n".encode())
    return digest.hexdigest()


@dataclass
class Leaderboard:
    """`count` instances have gold, whose fingerprint is `gold`. `metric` orders and is tested."""

    measure: Measure
    metric: str
    entries: list[Entry]
    count: int
    gold: str
    standard: StandardSet | None = None

    def __post_init__(self) -> None:
        self.entries = self._ordered(self.entries)

    def _ordered(self, entries: Sequence[Entry]) -> list[Entry]:
        return sorted(entries, key=lambda entry: -entry.totals.get(self.metric, -np.inf))

    @cached_property
    def rows(self) -> list[Entry]:
        """Our entries and the published ones, best first."""
        figures = self.standard.figures if self.standard else {}
        return self._ordered([*self.entries, *(Entry(*item) for item in figures.items())])

    @property
    def tested(self) -> list[Entry]:
        return self.entries[: significance.MOST_SYSTEMS]

    @cached_property
    def p_values(self) -> dict[tuple[int, int], float]:
        """By indices into `tested`."""
        signed = [entry.signed_means for entry in self.tested if entry.signed_means is not None]
        return significance.all_pairs(self.measure, self.metric, signed)

    @property
    def test_note(self) -> Message:
        return Message(
            "Two-sided paired permutation tests, with Holm's correction over every pair of the "
            "first %(count)s systems. Significant means p < 0.05.",
            count=len(self.tested),
        )

    @property
    def signature(self) -> str:
        """What affects every score, besides the system's own signature."""
        return (
            f"gold:{self.gold[:12]}|n:{self.count}|ci:percentile-{intervals.RESAMPLES}"
            f"|test:permutation-{significance.SWAPS}-holm|seed:{intervals.SEED}|v:{__version__}"
        )
