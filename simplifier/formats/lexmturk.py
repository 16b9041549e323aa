"""LexMTurk: TSAR's columns under a header, with quotes around many of the sentences."""

from collections.abc import Iterable

from simplifier.formats.records import Record, Row, Source, cell, records


def recognises(header: list[str]) -> bool:
    return header[1:3] == ["word", "mturk labels"]


def read(rows: Iterable[Row]) -> Source:
    return Source("LexMTurk", records(rows, _record))


def _record(cells: list[str]) -> Record:
    return Record(_unwrap(cells[0]), cell(cells, 1), None, [_unwrap(c) for c in cells[2:]])


def _unwrap(text: str) -> str:
    """Inner quotes are not doubled in this file, so a CSV reader cannot do this."""
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text
