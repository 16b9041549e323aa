"""TSAR-2022 and ALEXSIS: sentence, target, then one vote or candidate a cell. No header."""

from collections.abc import Iterable

from simplifier.formats.records import Record, Row, Source, cell, records
from simplifier.text import locate, normalise


def fits(cells: list[str]) -> bool:
    sentence, target = normalise(cell(cells, 0)), normalise(cell(cells, 1))
    return len(sentence) > len(target) and locate(sentence, target) is not None


def read(rows: Iterable[Row]) -> Source:
    return Source("TSAR / ALEXSIS", records(rows, _record))


def _record(cells: list[str]) -> Record:
    return Record(cells[0], cell(cells, 1), None, cells[2:])
