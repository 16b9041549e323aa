"""Reading a run's output, and scoring it."""

from collections.abc import Iterator, Sequence

import numpy as np

from lessweb.datasets import storage
from lessweb.datasets.models import GoldVersion
from lessweb.runs.models import Run, Score
from simplifier.instances import Instance

Pair = tuple[Instance, tuple[str, ...] | None]


def candidates_at(run: Run, positions: Sequence[int]) -> dict[int, tuple[str, ...]]:
    found = run.outputs.filter(**storage.at(positions)).values_list("position", "candidates")
    return {position: storage.cells(text) for position, text in found}


def pair_blocks(run: Run, gold: GoldVersion | None = None) -> Iterator[list[Pair]]:
    """Every instance with its candidates (None if it has no output), in order and in blocks."""
    for block in storage.blocks(run.dataset):
        found = candidates_at(run, block)
        instances = storage.instances_at(run.dataset, block, gold)
        yield [(instance, found.get(position)) for position, instance in instances.items()]


def compute(run: Run, gold: GoldVersion) -> Score:
    parts, missing = [], 0
    for pairs in pair_blocks(run, gold):
        parts.append(run.measure.rows(pairs))
        missing += sum(bool(instance.gold) and found is None for instance, found in pairs)
    rows = np.concatenate(parts)
    totals = run.measure.totals(rows)
    return Score(run=run, gold=gold, totals=totals, missing=missing, packed_rows=Score.pack(rows))


def score_of(run: Run, gold: GoldVersion | None) -> Score | None:
    """Computed on first use. A run that has not finished has no score."""
    if gold is None or run.status != Run.Status.DONE:
        return None
    score = run.scores.defer("packed_rows").filter(gold=gold).first()
    if score is None:
        Score.objects.bulk_create([compute(run, gold)], ignore_conflicts=True)
        score = run.scores.get(gold=gold)
    return score
