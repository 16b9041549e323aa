"""Each worker process says that it is alive, and looks for work that no message announced."""

import logging
import os
import secrets
import socket
import threading
from datetime import timedelta
from functools import cache
from itertools import count

import psutil
from django.db import connection
from django.db.models.functions import Now
from django.dispatch import Signal

from lessweb.jobs import queue
from lessweb.jobs.models import Job, Worker, WorkerSet

logger = logging.getLogger(__name__)
INTERVAL = 3
HOUSEKEEPING_BEATS = 200
housekeeping = Signal()  # Sent every ten minutes. A receiver only queues work.
busy = threading.Event()
_stopping = threading.Event()


def name() -> str:
    """This process's name as a worker. The first call starts its heartbeat."""
    return _start(os.getpid())


def stop() -> None:
    """Free this process's jobs now, rather than once its silence is noticed."""
    _stopping.set()
    Worker.objects.filter(name=name()).delete()


def on_this_machine() -> WorkerSet:
    return Worker.objects.filter(name__startswith=f"{socket.gethostname()}:")


def _has_ended(pid: int) -> bool:
    """In a container that was restarted, the new worker has the old one's number."""
    try:
        return pid == os.getpid() or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return isinstance(error, psutil.NoSuchProcess)


@cache
def _start(pid: int) -> str:
    worker = f"{socket.gethostname()}:{pid}:{secrets.token_hex(3)}"
    Worker.objects.filter(seen_at__lt=Now() - timedelta(days=1)).delete()
    for (
        other
    ) in on_this_machine():  # The jobs of one that was killed need not wait for its silence.
        if _has_ended(int(other.name.split(":")[-2])):
            other.delete()
    _beat(worker)
    threading.Thread(target=_keep_beating, args=[worker], daemon=True).start()
    return worker


def _beat(worker: str) -> None:
    if not Worker.objects.filter(name=worker).update(seen_at=Now()):
        Worker.objects.create(name=worker, seen_at=Now())


def _keep_beating(worker: str) -> None:
    beats = count()
    while not _stopping.wait(INTERVAL):
        try:
            _beat(worker)
            if next(beats) % HOUSEKEEPING_BEATS == 0:
                housekeeping.send(None)
            if not busy.is_set() and Job.objects.claimable(worker).exists():
                queue.wake()
        except Exception as error:  # The database may be restarting. The next beat reconnects.
            logger.warning("Missed a heartbeat: %s", error)
            connection.close()
