"""The layout of the CWI 2018 shared task: id, sentence, start, end, target, then the labels."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from simplifier import limits
from simplifier.formats import decoding, delimited
from simplifier.formats.records import is_blank
from simplifier.lexicon import index
from simplifier.messages import UserError
from simplifier.pipeline.analyse import SpanishAnalyser
from simplifier.text import locate, normalise
from simplifier.writing import hardness
from simplifier.writing.clues import NAMES, clues

LABEL_COLUMN = 9


class Row(NamedTuple):
    sentence: str
    start: int
    end: int
    label: str = ""


def read(data: bytes) -> list[Row]:
    decoding.check_size(data)
    table = delimited.read(decoding.decode(data), lambda rows: sum(_fits(c) for _, c in rows))
    rows = [(line, cells) for line, cells in table if not is_blank(cells)]
    # A title or a header has no offsets at all. A row with one of the two is a broken row.
    first = next((at for at, (_, c) in enumerate(rows) if any(map(_is_number, c[1:4]))), None)
    if first is None:
        raise UserError("The file has no row with an id, a sentence, two offsets and a target.")
    return [_row(line, cells) for line, cells in rows[first:]]


def _is_number(cell: str) -> bool:
    return cell.strip().isdecimal() and len(cell) < 12


def _fits(cells: Sequence[str]) -> bool:
    return len(cells) >= 5 and _is_number(cells[2]) and _is_number(cells[3])


def _row(line: int, cells: Sequence[str]) -> Row:
    if not _fits(cells) or len(cells[1]) > limits.MAX_SENTENCE_LENGTH:
        raise UserError(
            "Line %(line)s needs an id, a sentence of at most %(limit)s characters, two offsets "
            "and a target.",
            line=line,
            limit=limits.MAX_SENTENCE_LENGTH,
        )
    sentence, target = normalise(cells[1]), normalise(cells[4])
    start, end = int(cells[2]), int(cells[3])
    # The published files cut some targets short ("notar" for notarse). Their offsets are right.
    if target not in sentence[start:end] and (found := locate(sentence, target)) is not None:
        start, end = found, found + len(target)
    if not sentence[start:end].strip():
        raise UserError("The offsets on line %(line)s are not in its sentence.", line=line)
    return Row(sentence, start, end, "".join(cells[LABEL_COLUMN : LABEL_COLUMN + 1]))


def clues_of(rows: Sequence[Row]) -> np.ndarray:
    analyser = SpanishAnalyser(index.shipped(), entities=False)
    found = [np.zeros((0, len(NAMES)))]
    for sentence, group in groupby(rows, key=lambda row: row.sentence):
        found.append(clues(analyser.tag([sentence])[0], [(row.start, row.end) for row in group]))
    return np.vstack(found)


def predict(rows: Sequence[Row]) -> np.ndarray:
    return hardness.shipped().chances(clues_of(rows)) >= hardness.THRESHOLD


def macro_f1(labels: np.ndarray, predicted: np.ndarray) -> float:
    """The mean of the F1 of hard words and the F1 of easy ones."""
    classes = [(labels == value, predicted == value) for value in (0, 1)]
    return float(np.mean([2 * (a & b).sum() / max(a.sum() + b.sum(), 1) for a, b in classes]))
