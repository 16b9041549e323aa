"""Excel workbooks, as rows."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from simplifier import limits
from simplifier.formats import packed
from simplifier.formats.decoding import check_rows, unreadable
from simplifier.formats.delimited import HEAD_ROWS
from simplifier.formats.records import Row, is_blank
from simplifier.formats.spreadsheet import unguard
from simplifier.messages import UserError

# Roughly the bytes that a row and a cell take in memory.
_ROW_COST = 100
_CELL_COST = 8


def recognises(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read(data: bytes, fit: Callable[[list[Row]], int]) -> Iterator[Row]:
    """The rows of the one visible sheet that `fit`s, else of the first that has any."""
    try:
        sheets = _sheets(data)
    except UserError:
        raise
    except Exception as error:  # A damaged workbook fails in zip, XML or openpyxl, in many ways.
        raise unreadable() from error
    fitting = [
        title
        for title, rows in sheets.items()
        if fit([row for row in rows if not is_blank(row[1])][:HEAD_ROWS])
    ]
    if len(fitting) > 1:
        raise UserError(
            "The workbook has data on several sheets (%(sheets)s). Save each as its own file.",
            sheets=", ".join(fitting),
        )
    return iter(sheets[fitting[0]] if fitting else next(filter(None, sheets.values()), []))


def _sheets(data: bytes) -> dict[str, list[Row]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_unpacked(sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            _glance(packed.blocks(archive, member))
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # About styles and extensions, not cells.
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        return {s.title: _rows(s) for s in book.worksheets if s.sheet_state == "visible"}


def _glance(blocks: Iterator[bytes]) -> None:
    """Finds in a second the excess that openpyxl would take a minute, or all memory, to reach.
    It holds a sheet one row at a time, and any other part whole."""
    filled = held = 0
    for block in blocks:
        *rows, rest = block.split(b"row>")
        filled += sum(b"v>" in row or b"is>" in row for row in rows)
        check_rows(filled)
        held = packed.add_markup(0 if rows else held, rest)


def _rows(sheet: Any) -> list[Row]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some programs declare a wrong size, which would cut rows off.
    rows: list[Row] = []
    size = 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        # Empty cells and repeated texts take no room in the archive, so they are counted here.
        size += len(values) + _ROW_COST
        if values.count(None) < len(values):
            check_rows(line)
            cells = ["" if value is None else unguard(unescape(str(value))) for value in values]
            size += sum(map(len, cells)) + _CELL_COST * len(cells)
            rows.extend((empty, []) for empty in range(len(rows) + 1, line))
            rows.append((line, cells))
        _check_unpacked(size)
    return rows


def _check_unpacked(size: int) -> None:
    if size > limits.MAX_UNPACKED_BYTES:
        raise UserError(
            "The workbook unpacks to more than %(limit)s MB. Save it as CSV UTF-8.",
            limit=limits.MAX_UNPACKED_BYTES // limits.MEGABYTE,
        )
