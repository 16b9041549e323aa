"""Writing every table as it was at one moment, while people go on working."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import IO, Any

from django.db import connection, models
from django.utils import timezone

from lessweb.backup import archive, schema
from simplifier import __version__
from simplifier.messages import UserError
from simplifier.resources import store


def save(file: IO[bytes]) -> dict[str, int]:
    """Returns the number of rows in each table."""
    with _snapshot():
        if not (migrations := schema.applied()):
            raise UserError(
                "There is no installation to back up. Check LESSWEB_DATA_DIR and DATABASE_URL."
            )
        header = {
            "release": __version__,
            "made": timezone.now(),
            "migrations": migrations,
            "resources": [resource.name for resource in store.installed()],
        }
        with closing(_tables(schema.tables(migrations))) as tables:
            return archive.write(file, header, tables)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Not `atomic`, which on SQLite would take the write lock, and stop everyone else."""
    level = " ISOLATION LEVEL REPEATABLE READ READ ONLY" * (connection.vendor == "postgresql")
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{level}")
    try:
        yield
    finally:
        connection.close()


def _tables(found: dict[str, type[models.Model]]) -> Generator[archive.Table, None, None]:
    quote = connection.ops.quote_name
    for name, model in sorted(found.items()):
        columns = list(schema.fields(model))
        order = quote(str(model._meta.pk.column))
        query = f"SELECT {', '.join(map(quote, columns))} FROM {quote(name)} ORDER BY {order}"
        with closing(_rows(query)) as rows:
            yield name, columns, rows


def _rows(query: str) -> Generator[Sequence[Any], None, None]:
    """One at a time, since a row may hold a whole upload."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            yield from cursor.stream(query)
        else:
            cursor.execute(query)
            yield from cursor
