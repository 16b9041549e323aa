"""Reaching the database and bringing its tables up to date, from any number of processes."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from simplifier.messages import UserError

logger = logging.getLogger(__name__)
_LOCK = 0x4C655353  # Any number, as long as all processes agree.


def connect() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise UserError("Cannot reach the database: %(reason)s", reason=error) from None


@contextmanager
def changing_tables() -> Iterator[None]:
    """On PostgreSQL, one process at a time. SQLite has one `lessweb serve` anyway."""
    connect()
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK])
    try:
        yield
    finally:
        connection.close()  # The lock ends with the session.


def migrate() -> None:
    with changing_tables():
        call_command("migrate", verbosity=0)


def is_current() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def wait_until_current() -> None:
    """A worker may start before the database does, or before a web process has migrated it."""
    said = ""
    while True:
        try:
            if is_current():
                return
            reason = "`lessweb serve` has not migrated it yet"
        except OperationalError as error:
            reason = str(error)
            connection.close()
        if reason != said:
            logger.warning("Waiting for the database: %s", said := reason)
        time.sleep(1)
