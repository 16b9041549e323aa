"""The Celery app. Its one task tells a worker to look at the queue in the database."""

import logging
import os
from typing import Any

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lessweb.settings")
app = Celery("lessweb")
app.config_from_object("django.conf:settings", namespace="CELERY")
logger = logging.getLogger(__name__)
SHIFT_SECONDS = 10


@app.task(name="lessweb.work")
def work() -> None:
    """Works in shifts, so that Celery can shut down or mind its connection in between."""
    from django.db import InterfaceError, OperationalError

    from lessweb.jobs import heartbeat, queue

    heartbeat.busy.set()
    try:
        if queue.drain(heartbeat.name(), SHIFT_SECONDS):
            queue.wake()
    except (InterfaceError, OperationalError) as error:  # A heartbeat wakes it once that is back.
        logger.warning("Lost the database: %s", error)
    finally:
        heartbeat.busy.clear()


@signals.worker_init.connect
def _poll_often(**_: Any) -> None:
    """The embedded broker is polled once a second. Its transport hands every option to
    SQLAlchemy, so the usual `polling_interval` option cannot be used."""
    if app.conf.broker_url.startswith("sqla+"):
        from kombu.transport.sqlalchemy import Transport

        Transport.polling_interval = 0.05


@signals.worker_ready.connect
def _get_ready(**_: Any) -> None:
    from lessweb.jobs import heartbeat, queue
    from simplifier import api
    from simplifier.messages import UserError

    heartbeat.name()
    try:
        api.warm_up()
    except UserError as error:
        logger.warning("The default system is not ready: %s", error)
    queue.wake()


@signals.worker_shutting_down.connect
def _end_the_shift(**_: Any) -> None:
    from lessweb.jobs import queue

    queue.stopping.set()


@signals.worker_shutdown.connect
def _leave(**_: Any) -> None:
    from lessweb.jobs import heartbeat

    heartbeat.stop()
