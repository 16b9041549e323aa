"""Each worker process says that it is alive, and looks for work that no message announced."""

import logging
import os
import secrets
import socket
import threading
from datetime import timedelta
from functools import cache
from itertools import count

from django.db import connection
from django.dispatch import Signal
from django.utils import timezone

from lessweb.jobs import queue
from lessweb.jobs.models import Job, Worker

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


@cache
def _start(pid: int) -> str:
    worker = f"{socket.gethostname()}:{pid}:{secrets.token_hex(3)}"
    Worker.objects.filter(seen_at__lt=timezone.now() - timedelta(days=1)).delete()
    _beat(worker)
    threading.Thread(target=_keep_beating, args=[worker], daemon=True).start()
    return worker


def _beat(worker: str) -> None:
    Worker.objects.update_or_create(name=worker, defaults={"seen_at": timezone.now()})


def _keep_beating(worker: str) -> None:
    beats = count()
    while not _stopping.wait(INTERVAL):
        try:
            _beat(worker)
            if next(beats) % HOUSEKEEPING_BEATS == 0:
                housekeeping.send(None)
            if not busy.is_set() and Job.objects.claimable().exists():
                queue.wake()
        except Exception as error:  # The database may be restarting. The next beat reconnects.
            logger.warning("Missed a heartbeat: %s", error)
            connection.close()
