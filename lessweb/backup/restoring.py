"""Loading a backup, in one transaction: all of it arrives, or nothing changes."""

from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import IO, Any

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from lessweb.backup import archive, schema
from lessweb.core import bulk
from lessweb.jobs import queue
from lessweb.ops import database
from simplifier.messages import UserError

# An installation that was started and never used has rows in these.
NOT_DATA = {"auth_permission", "django_content_type", "jobs_worker", "ops_secret"}
DECODERS: dict[str, Callable[[Any], Any]] = {
    "BinaryField": b64decode,
    "DateTimeField": lambda text: connection.ops.adapt_datetimefield_value(
        datetime.fromisoformat(text)
    ),
}


def restore(file: IO[bytes], replace: bool = False) -> archive.Reader:
    """The tables are built as the backup's release had them, filled, and then migrated."""
    backup = archive.Reader(file)
    try:
        migrations = [(app, name) for app, name in backup.header["migrations"]]
    except (KeyError, TypeError, ValueError):
        raise archive.damaged() from None
    tables = schema.tables(migrations)
    with database.changing_tables():
        try:
            # SQLite can switch its checks off only outside a transaction.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _clear(replace)
                _build(migrations, tables)
                _fill(backup, tables)
        except DatabaseError as error:
            raise UserError(
                "The database refused the backup, and nothing was changed: %(reason)s",
                reason=error,
            ) from None
        call_command("migrate", verbosity=0)
    return backup


def _clear(replace: bool) -> None:
    """Drops this product's tables, and no others."""
    present = schema.tables(schema.applied())
    used = (model for name, model in present.items() if name not in NOT_DATA)
    if not replace and any(model._base_manager.exists() for model in used):
        raise UserError(
            "This installation holds data. Restore into an empty one, or add --replace to erase it."
        )
    if present and database.is_current() and queue.worker_alive():
        raise UserError("This installation is running. Stop its web and worker processes first.")
    cascade = " CASCADE" * (connection.vendor == "postgresql")
    with connection.cursor() as cursor:
        for name in present:
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)}{cascade}")
    if present:
        MigrationRecorder(connection).flush()


def _build(migrations: list[schema.Migration], tables: Iterable[str]) -> None:
    executor = MigrationExecutor(connection)
    steps = (step for target in migrations for step in executor.loader.graph.forwards_plan(target))
    plan = [(executor.loader.graph.nodes[step], False) for step in dict.fromkeys(steps)]
    executor.migrate(migrations, plan)
    with connection.cursor() as cursor:
        for name in tables:  # Some migrations add rows.
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")


def _fill(backup: archive.Reader, tables: dict[str, type[models.Model]]) -> None:
    waiting = dict(tables)
    for name, columns, rows in backup.tables():
        model = waiting.pop(name, None)
        if model is None or sorted(columns) != sorted(fields := schema.fields(model)):
            raise archive.damaged()
        bulk.insert(model, columns, _decoded(rows, [fields[column] for column in columns]))
    if waiting:
        raise archive.damaged()
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def _decoded(rows: Iterable[Any], fields: Sequence[models.Field]) -> Iterator[Sequence[Any]]:
    kinds = enumerate(field.get_internal_type() for field in fields)
    decoders = [(index, DECODERS[kind]) for index, kind in kinds if kind in DECODERS]
    for row in rows:
        try:
            for index, decode in decoders:
                row[index] = None if row[index] is None else decode(row[index])
        except (IndexError, TypeError, ValueError):
            raise archive.damaged() from None
        yield row
