"""What a worker computes for a run and a gold version, and asking for it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import numpy as np
from django.db import transaction
from django.db.models import QuerySet

from lessweb.analysis.models import SORTED, Derived, Estimate, Sorting
from lessweb.core import wording
from lessweb.datasets import storage
from lessweb.datasets.models import GoldVersion
from lessweb.jobs import queue
from lessweb.runs import scoring
from lessweb.runs.models import Output, Run
from simplifier.evaluation import categories, intervals, significance, slices
from simplifier.messages import Message, UserError

D = TypeVar("D", bound=Derived)
AT_ONCE = 500  # Up to this many instances, intervals take less time than waking a worker.
CHUNK = 1000


def estimates(runs: Sequence[Run], gold: GoldVersion) -> dict[int, Estimate]:
    """By run, ready or not. Their large fields are deferred."""
    light = Estimate.objects.filter(gold=gold).defer("packed_means", "packed_outcomes")
    found = {estimate.run_id: estimate for estimate in light.filter(run__in=runs)}
    for run in (run for run in runs if run.pk not in found):
        if run.dataset.size <= AT_ONCE:
            fields = _estimate(run, gold)
            Estimate.objects.get_or_create(run=run, gold=gold, defaults=fields)
        else:
            _order(Estimate, run, gold, Resample, [{}])
        found[run.pk] = light.get(run=run)
    return found


def sorting(run: Run, gold: GoldVersion) -> Sorting:
    """Ready or not."""
    if found := Sorting.objects.filter(run=run, gold=gold).first():
        return found
    chunks = [{"start": b.start, "stop": b.stop} for b in storage.blocks(run.dataset, CHUNK)]
    return _order(Sorting, run, gold, Sort, chunks)


def forget_failures(runs: QuerySet[Run]) -> None:
    """What failed is ordered again when a page next needs it."""
    for model in (Estimate, Sorting):
        model.objects.filter(run__in=runs).exclude(failure={}).delete()


@transaction.atomic
def _order(
    model: type[D], run: Run, gold: GoldVersion, handler: type["Job"], parts: list[dict[str, int]]
) -> D:
    if run.status != Run.Status.DONE:
        raise UserError("The run has not finished.")
    record, created = model._default_manager.get_or_create(run=run, gold=gold)
    if created:
        queue.enqueue(handler, record.job_group, ({"pk": record.pk, **part} for part in parts))
    return record


def _score_rows(run: Run, gold: GoldVersion) -> np.ndarray:
    score = scoring.score_of(run, gold)
    if score is None:
        raise UserError("The run has not finished.")
    return score.rows


def _estimate(run: Run, gold: GoldVersion) -> dict[str, Any]:
    rows = _score_rows(run, gold)
    right = np.isclose(run.measure.finish(rows), 1)
    outcomes = np.where(right, Estimate.RIGHT, Estimate.WRONG).astype("u1")
    outcomes[np.isnan(rows[:, 0])] = Estimate.NO_GOLD
    return {
        "ready": True,
        "intervals": intervals.bootstrap(run.measure, rows),
        "packed_means": significance.signed_means(rows).tobytes(),
        "packed_outcomes": zlib.compress(outcomes.T.tobytes()),
    }


@dataclass
class Job(queue.Handler):
    """The record may have gone with its run, and then there is nothing to do."""

    model: ClassVar[type[Derived]]
    pk: int

    def record(self) -> QuerySet[Any]:
        return self.model._default_manager.filter(pk=self.pk)

    def work(self, record: Any) -> Any:
        raise NotImplementedError

    def compute(self) -> Any:
        record = self.record().select_related("run__dataset", "gold").first()
        return record and self.work(record)

    def store(self, result: Any) -> None:
        if result:
            self.record().update(**result)

    def fail(self, reason: Message) -> None:
        self.record().update(failure=wording.to_json(reason))


class Resample(Job):
    model = Estimate

    def work(self, record: Estimate) -> dict[str, Any]:
        return _estimate(record.run, record.gold)


@dataclass
class Sort(Job):
    model = Sorting
    start: int
    stop: int

    def work(self, record: Sorting) -> tuple[np.ndarray, list[str]]:
        """The rows, and their culprits by name: those get their numbers when stored."""
        from simplifier.evaluation.errors import Sorter

        run, positions = record.run, range(self.start, self.stop)
        language = run.dataset.language
        instances = storage.instances_at(run.dataset, positions, record.gold)
        outputs = {o.position: o for o in Output.objects.filter(run=run, **storage.at(positions))}
        traces = {position: output.trace for position, output in outputs.items()}
        classes = {p: slices.class_of(t["upos"], t["features"]) for p, t in traces.items() if t}
        unread = [p for p, item in instances.items() if item.gold and p not in classes]
        read = slices.word_classes([instances[position] for position in unread], language)
        classes.update(zip(unread, read, strict=True))

        sorter = Sorter(language, run.signature.get("settings", {}).get("weights", {}))
        names, causes = list(categories.AUTOMATIC), list(categories.CAUSES)
        rows, culprits = [], []
        for position, item in instances.items():
            output, upos = outputs.get(position) or Output(), classes.get(position, "")
            words = storage.cells(output.candidates)
            found = sorter.sort(item, words, upos, traces.get(position), bool(output.error))
            near, lost = map(("", *item.gold).index, (found.near, found.lost))
            finding = names.index(found.category), near, causes.index(found.cause), lost, 0
            rows.append((*finding, *slices.groups(item, upos, language)))
            culprits.append(found.culprit)
        return np.array(rows, SORTED), culprits

    def store(self, result: tuple[np.ndarray, list[str]] | None) -> None:
        record = self.record().select_for_update(no_key=True).first()
        if not result or not record:
            return
        part, culprits = result
        size = record.run.dataset.size
        record.culprits += sorted({*culprits} - {"", *record.culprits})
        part["culprit"] = list(map(["", *record.culprits].index, culprits))
        rows = record.rows(size)
        rows[self.start : self.stop] = part
        record.packed, record.done = zlib.compress(rows.tobytes(), 1), record.done + len(part)
        record.save()
        if record.done == size:
            queue.enqueue(Slice, record.job_group, [{"pk": record.pk}])


class Slice(Job):
    model = Sorting

    def work(self, record: Sorting) -> dict[str, Any]:
        run = record.run
        groups, rows = record.rows(run.dataset.size), _score_rows(run, record.gold)
        found = {name: slices.scores(run.measure, rows, groups[name]) for name in slices.SLICES}
        return {"ready": True, "slices": found}
