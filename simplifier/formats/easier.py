"""EASIER: document_id, word_id, word, sentence, and synonyms between commas in one cell."""

from collections.abc import Iterable

from simplifier.formats.records import Record, Row, Source, cell, records


def recognises(header: list[str]) -> bool:
    return header[:4] == ["document id", "word id", "word", "sentence"] and not any(header[5:])


def read(rows: Iterable[Row]) -> Source:
    return Source("EASIER", records(rows, _record))


def _record(cells: list[str]) -> Record:
    return Record(cell(cells, 3), cell(cells, 2), None, ",".join(cells[4:]).split(","))
