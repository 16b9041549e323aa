"""BenchLS and NNSeval: sentence, target, the target's token index, then `rank:word` cells.

The ranks are not vote counts, so each word is one vote, in the file's order.
"""

import re
from collections.abc import Iterable

from simplifier.formats import tsar
from simplifier.formats.records import Record, Row, Source, cell, records
from simplifier.messages import UserError
from simplifier.text import normalise

_INDEX = re.compile(r"\s*(\d{1,6})(?:[.,]0+)?\s*")
_RANK = re.compile(r"^\s*\d+:")


def fits(cells: list[str]) -> bool:
    ranked = not cell(cells, 3).strip() or _RANK.match(cells[3])
    return bool(ranked and _INDEX.fullmatch(cell(cells, 2))) and tsar.fits(cells)


def read(rows: Iterable[Row]) -> Source:
    return Source("BenchLS", records(rows, _record))


def _record(cells: list[str]) -> Record:
    sentence, target = normalise(cells[0]), normalise(cell(cells, 1))
    index = _INDEX.fullmatch(cell(cells, 2))
    if not index:
        raise UserError("The third column must be the target's position, as a number.")
    rest = sentence.split(maxsplit=int(index[1]))[-1:]
    # An index that misses the target is left out, and the target is searched for.
    on_target = rest and f"{rest[0]} ".lower().startswith(f"{target} ".lower())
    start = len(sentence) - len(rest[0]) if on_target else None
    return Record(sentence, target, start, [_RANK.sub("", word) for word in cells[3:]])
