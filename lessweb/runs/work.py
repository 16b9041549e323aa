"""What a worker does for a run."""

import time
from dataclasses import dataclass
from typing import Any

import psutil
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from lessweb.core import bulk, wording
from lessweb.datasets import storage
from lessweb.jobs import queue
from lessweb.runs import scoring
from lessweb.runs.models import Output, Run, Score
from simplifier import systems
from simplifier.messages import Message, UserError


@dataclass
class RunJob(queue.Handler):
    run: int

    def active(self) -> QuerySet[Run]:
        return Run.objects.filter(pk=self.run, status__in=Run.ACTIVE)

    def fail(self, reason: Message) -> None:
        self.active().update(status=Run.Status.FAILED, failure=wording.to_json(reason))


@dataclass
class Chunk(RunJob):
    start: int
    stop: int

    def compute(self) -> tuple[dict[str, Any], list[tuple[Any, ...]], float]:
        run = Run.objects.select_related("dataset").get(pk=self.run)
        if run.status == Run.Status.QUEUED:
            self.active().update(status=Run.Status.RUNNING)
        system = systems.load(run.system, run.settings)
        positions = range(self.start, self.stop)
        stored = scoring.candidates_at(run, positions)
        instances = storage.instances_at(run.dataset, positions)
        todo = {position: item for position, item in instances.items() if position not in stored}
        began = time.perf_counter()
        results = list(system.simplify(todo.values()))
        seconds = time.perf_counter() - began
        rows = [
            (run.pk, position, "\t".join(result.words), result.error, Output.pack(result.trace()))
            for position, result in zip(todo, results, strict=True)
        ]
        return system.signature, rows, seconds

    def store(self, result: tuple[dict[str, Any], list[tuple[Any, ...]], float]) -> None:
        signature, rows, seconds = result
        run = Run.objects.select_for_update(no_key=True).get(pk=self.run)
        if run.signature and run.signature != signature:
            raise UserError(
                "The system or its resources changed during the run, or differ between workers."
            )
        bulk.insert(Output, ["run_id", "position", "candidates", "error", "packed_trace"], rows)
        Run.objects.filter(pk=self.run).update(
            signature=signature,
            done=F("done") + len(rows),
            failed=F("failed") + sum(bool(row[3]) for row in rows),
            seconds=F("seconds") + seconds,
            memory=Greatest("memory", psutil.Process().memory_info().rss),
        )
        if run.done + len(rows) == run.dataset.size:
            queue.enqueue(Finish, run.job_group, [{"run": run.pk}])


class Finish(RunJob):
    """Scores the run, so that its page opens at once."""

    def compute(self) -> list[Score]:
        run = Run.objects.select_related("dataset").get(pk=self.run)
        return [scoring.compute(run, gold) for gold in run.dataset.golds.all()[:1]]

    def store(self, result: list[Score]) -> None:
        if self.active().update(status=Run.Status.DONE):
            Score.objects.bulk_create(result, ignore_conflicts=True)
