"""A dataset's leaderboard, and the instances on which its runs differ."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from lessweb.analysis import work
from lessweb.analysis.models import Estimate
from lessweb.datasets import storage
from lessweb.datasets.models import Dataset, GoldVersion
from lessweb.runs.models import Run
from simplifier.evaluation import published
from simplifier.evaluation.leaderboard import Entry, Leaderboard
from simplifier.evaluation.measures import MEASURES

WANTS = {"right": Estimate.RIGHT, "wrong": Estimate.WRONG}


def standard_set(gold: GoldVersion) -> published.StandardSet | None:
    """The file's SHA-256 vouches only for the gold that came in the file."""
    dataset = gold.dataset
    from_file = gold.number == 1 and not gold.name
    sha256 = dataset.file_sha256 if from_file else ""
    return published.recognise(dataset.size, sha256, partial(storage.all_instances, dataset, gold))


def credit(dataset: Dataset, gold: GoldVersion, known: published.StandardSet | None) -> str:
    parts = [f"{dataset} ({gold})", dataset.credit or (known.credit if known else "")]
    return ". ".join(filter(None, parts))


def leaderboard(
    gold: GoldVersion, runs: Sequence[Run], metric: str = ""
) -> tuple[Leaderboard, list[Estimate]]:
    """Of the finished runs whose intervals are ready. Also returns the estimates that are not."""
    measure = MEASURES[gold.dataset.task]
    runs = sorted((run for run in runs if run.status == Run.Status.DONE), key=lambda run: run.pk)
    estimates = work.estimates(runs, gold)
    scores = {s.run_id: s for s in gold.scores.filter(run__in=runs).defer("packed_rows")}
    entries = [
        Entry(
            run.name,
            scores[run.pk].totals,
            estimates[run.pk].intervals,
            signature=run.signature,
            missing=scores[run.pk].missing,
            seconds=run.seconds,
            memory=run.memory,
            source=run,
        )
        for run in runs
        if estimates[run.pk].ready
    ]
    metric = metric or measure.headline[0]
    board = Leaderboard(measure, metric, entries, gold.size, gold.fingerprint, standard_set(gold))
    tested = {entry.source.pk: entry for entry in board.tested}
    for estimate in Estimate.objects.filter(gold=gold, run__in=tested).only("run", "packed_means"):
        tested[estimate.run_id].signed_means = estimate.signed_means(measure.width)
    return board, [estimate for estimate in estimates.values() if not estimate.ready]


def outcomes(gold: GoldVersion, runs: Sequence[Run], metric: str) -> dict[int, np.ndarray]:
    """Each run's outcome at each position. Their estimates must be ready."""
    column = list(MEASURES[gold.dataset.task].labels).index(metric)
    found = Estimate.objects.filter(gold=gold, run__in=runs).only("run", "packed_outcomes")
    return {estimate.run_id: estimate.outcomes(gold.dataset.size)[column] for estimate in found}


def matching(found: Mapping[int, np.ndarray], wants: Mapping[int, str], differ: bool) -> np.ndarray:
    """A mask of positions. `wants` has "right" or "wrong" by run; `differ` asks for both."""
    table = np.stack(list(found.values()))
    mask = (table != table[0]).any(axis=0) if differ else np.ones(table.shape[1], bool)
    for run, want in wants.items():
        mask &= found[run] == WANTS[want]
    return mask
