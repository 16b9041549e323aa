"""Inserting many rows. Building a model instance for each costs several times the insert."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, models


def insert(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """`columns` are database names, and the values are plain numbers and strings."""
    quote = connection.ops.quote_name
    table = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            # The driver's own, since Django's `executemany` keeps every row until the last is in.
            marks = ", ".join("?" * len(columns))
            connection.connection.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
