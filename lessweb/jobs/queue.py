"""The queue lives in the database, so a lost message or worker costs time and never data.

A handler is a subclass of `Handler`. `compute` does the slow work and writes nothing; `store`
writes its result, in the transaction that deletes the job. A job done twice is stored once.
"""

import logging
import threading
import time
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils.module_loading import import_string

from lessweb.jobs.models import Job, Worker
from simplifier.messages import Message, UserError

logger = logging.getLogger(__name__)
activity = logging.getLogger("lessweb.activity")
stopping = threading.Event()  # Set when this process should take no more jobs.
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


def broker_alive() -> bool:
    return wake(0)


def wake(times: int = 1) -> bool:
    """Returns whether the broker answered. If not, nothing is lost: on each heartbeat, workers
    look at the queue."""
    from lessweb.jobs.celery import app, work

    try:
        # Not from Celery's pool, which goes on trying for seconds when the broker is down.
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            for _ in range(times):
                work.apply_async(connection=broker)
    except Exception as error:  # Each transport has its own kinds.
        logger.warning("Could not reach the broker: %s", error)
        return False
    return True


def claim(worker: str) -> Job | None:
    """The update is conditional on `attempts`, so of two workers only one gets the job."""
    while job := Job.objects.claimable(worker).first():
        unchanged = Job.objects.filter(pk=job.pk, attempts=job.attempts)
        if unchanged.update(worker=worker, attempts=job.attempts + 1):
            job.attempts += 1
            return job
    return None


def perform(job: Job) -> None:
    handler: Handler = import_string(job.handler)(**job.arguments)
    began = time.monotonic()
    try:
        if job.attempts > MAX_ATTEMPTS:
            raise UserError("The worker stopped or failed on each try. Its log has the details.")
        result = handler.compute()
        with transaction.atomic():
            if wanted := Job.objects.filter(pk=job.pk).delete()[0]:
                handler.store(result)
        outcome = "done" if wanted else "dropped, being cancelled or done by another worker,"
        activity.info("Job %s %s after %.1f s", job, outcome, time.monotonic() - began)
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
    while not stopping.is_set() and (job := claim(worker)):
        perform(job)
        if time.monotonic() > deadline:
            return True
    return False
