"""The backup file: JSON Lines in gzip, the same from either database.

    {"format": "lessweb-backup", "version": 1, "migrations": [...], ...}
    {"table": "studies_judgment", "columns": ["id", ...]}
    [1, ...]                                  a line for each row, then the next table
    {"rows": {"studies_judgment": 1, ...}}    the last line

Bytes are in base64, dates in ISO 8601, and a JSON column is its text.
"""

import gzip
import io
import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from typing import IO, Any

from simplifier.messages import UserError

FORMAT, VERSION = "lessweb-backup", 1
Table = tuple[str, Sequence[str], Iterable[Sequence[Any]]]  # Its name, columns and rows.


def write(file: IO[bytes], header: dict[str, Any], tables: Iterable[Table]) -> dict[str, int]:
    """Returns the number of rows in each table."""
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode
    counts: dict[str, int] = {}
    packed = gzip.GzipFile(filename="", mode="wb", fileobj=file, compresslevel=3)
    with io.TextIOWrapper(packed, "utf-8", newline="\n") as out:
        print(encode({"format": FORMAT, "version": VERSION, **header}), file=out)
        for name, columns, rows in tables:
            print(encode({"table": name, "columns": columns}), file=out)
            counts[name] = 0
            for row in rows:
                print(encode(row), file=out)
                counts[name] += 1
        print(encode({"rows": counts}), file=out)
    return counts


def _as_text(value: Any) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, datetime):  # SQLite's have no zone, and are in UTC.
        return (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)).isoformat()
    if isinstance(value, date):
        return value.isoformat()
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


def damaged() -> UserError:
    return UserError("This is not a whole backup of LeSS Web. Nothing was changed.")


class Reader:
    """One pass over a backup. `tables` ends without an error only if the file is whole."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = gzip.GzipFile(mode="rb", fileobj=file)
        self.counts: dict[str, int] = {}
        self.header = self._next()
        if not isinstance(self.header, dict) or self.header.get("format") != FORMAT:
            raise damaged()
        if self.header.get("version") != VERSION:
            raise too_new()
        self._line = self._next()

    def tables(self) -> Iterator[Table]:
        while isinstance(line := self._line, dict) and line.keys() == {"table", "columns"}:
            yield line["table"], line["columns"], self._rows(line["table"])
        # Reading past the end makes gzip compare its checksum.
        if self._line != {"rows": self.counts} or self._next() is not None:
            raise damaged()

    def _rows(self, table: str) -> Iterator[list[Any]]:
        self.counts[table] = 0
        while isinstance(line := self._next(), list):
            self.counts[table] += 1
            yield line
        self._line = line

    def _next(self) -> Any:
        try:
            return json.loads(self._file.readline() or "null")
        except (gzip.BadGzipFile, EOFError, ValueError, zlib.error):
            raise damaged() from None


def too_new() -> UserError:
    return UserError("This comes from a newer release of LeSS Web. Install that release first.")
