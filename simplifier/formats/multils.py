"""MultiLS (MLSP 2024): id, language, sentence, target, complexity, then one vote a cell.

Its other layout, without the first two columns and the complexity, is TSAR's.
"""

import re
from collections.abc import Iterable

from simplifier.formats import tsar
from simplifier.formats.records import Record, Row, Source, cell, records

_COMPLEXITY = re.compile(r"\s*[01]?(?:[.,]\d+)?\s*")


def fits(cells: list[str]) -> bool:
    is_id = any(map(str.isdigit, cell(cells, 0))) and " " not in cells[0].strip()
    return is_id and cell(cells, 1).strip().isalpha() and tsar.fits(cells[2:4])


def read(rows: Iterable[Row]) -> Source:
    return Source("MultiLS", records(rows, _record))


def _record(cells: list[str]) -> Record:
    first_vote = 5 if _COMPLEXITY.fullmatch(cell(cells, 4)) else 4
    return Record(cell(cells, 2), cell(cells, 3), None, cells[first_vote:])
