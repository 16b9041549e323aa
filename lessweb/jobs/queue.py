"""The queue lives in the database, so a lost message or worker costs time and never data.

A handler is a subclass of `Handler`. `compute` does the slow work and writes nothing; `store`
writes its result, in the transaction that deletes the job. A job done twice is stored once.
"""

import logging
import time
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils.module_loading import import_string

from lessweb.jobs.models import Job, Worker
from simplifier.messages import Message, UserError

logger = logging.getLogger(__name__)
MAX_ATTEMPTS = 4
MAX_WAKE_CALLS = 8


class Handler:
    """It is made with the job's arguments as keywords."""

    def compute(self) -> Any:
        raise NotImplementedError

    def store(self, result: Any) -> None:
        raise NotImplementedError

    def fail(self, reason: Message) -> None:
        """Record that the job was given up. The rest of its group is cancelled with it."""
        raise NotImplementedError


def enqueue(handler: type[Handler], group: str, arguments: Iterable[dict[str, Any]]) -> None:
    """Add one job for each set of arguments, and wake workers once the transaction commits."""
    path = f"{handler.__module__}.{handler.__name__}"
    jobs = Job.objects.bulk_create(
        Job(handler=path, group=group, arguments=values, turn=turn)
        for turn, values in enumerate(arguments)
    )
    transaction.on_commit(lambda: wake(min(len(jobs), MAX_WAKE_CALLS)))


def cancel(group: str) -> None:
    Job.objects.filter(group=group).delete()


def pending(group: str) -> bool:
    return Job.objects.filter(group=group).exists()


def worker_alive() -> bool:
    return Worker.objects.alive().exists()


def wake(times: int = 1) -> None:
    from lessweb.jobs.celery import work

    try:
        for _ in range(times):
            work.apply_async(expires=10)
    except Exception as error:  # Workers look at the queue on each heartbeat, so nothing is lost.
        logger.warning("Could not reach the broker: %s", error)


def claim(worker: str) -> Job | None:
    """The update is conditional on `attempts`, so of two workers only one gets the job."""
    while job := Job.objects.claimable().first():
        unchanged = Job.objects.filter(pk=job.pk, attempts=job.attempts)
        if unchanged.update(worker=worker, attempts=job.attempts + 1):
            job.attempts += 1
            return job
    return None


def perform(job: Job) -> None:
    handler: Handler = import_string(job.handler)(**job.arguments)
    try:
        if job.attempts > MAX_ATTEMPTS:
            raise UserError("The worker stopped or failed on each try. Its log has the details.")
        result = handler.compute()
        with transaction.atomic():
            if Job.objects.filter(pk=job.pk).delete()[0]:
                handler.store(result)
    except UserError as error:
        logger.warning("Gave up %s: %s", job, error)
        with transaction.atomic():
            if Job.objects.filter(pk=job.pk).delete()[0]:
                cancel(job.group)
                handler.fail(error.message)
    except Exception:
        logger.exception("Job %s failed on try %s", job, job.attempts)
        Job.objects.filter(pk=job.pk, attempts=job.attempts).update(worker="")


def drain(worker: str = "inline", seconds: float = float("inf")) -> bool:
    """Do jobs until none is left or the time is up. Returns whether some may be left."""
    deadline = time.monotonic() + seconds
    while job := claim(worker):
        perform(job)
        if time.monotonic() > deadline:
            return True
    return False
