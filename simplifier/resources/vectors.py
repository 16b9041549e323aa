"""Word vectors, converted once to unit rows of float32 and then memory-mapped."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from simplifier.messages import UserError
from simplifier.resources import store
from simplifier.resources.files import read_lines

_WORDS = "words.json"
_MATRIX = "matrix.f32"


class Vectors:
    def __init__(self, words: list[str], matrix: np.ndarray) -> None:
        """`matrix` has one row of length 1 for each word."""
        self.words = words
        self.matrix = matrix

    @classmethod
    def load(cls, name: str) -> "Vectors":
        folder = store.get(name, "vectors").path
        words = json.loads((folder / _WORDS).read_bytes())
        # A plain view of the map, because indexing np.memmap itself is several times slower.
        matrix = np.asarray(np.memmap(folder / _MATRIX, "<f4", "r"))
        return cls(words, matrix.reshape(len(words), -1))

    @staticmethod
    def save(folder: Path, words: Sequence[str], matrix: np.ndarray) -> None:
        """Rows are scaled to length 1. Zero rows, and repeats of a word, are left out."""
        if not _write(folder, zip(words, matrix, strict=True)):
            raise ValueError("there are no vectors to save")

    @cached_property
    def key_to_index(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    def get(self, word: str) -> np.ndarray | None:
        index = self.key_to_index.get(word)
        return None if index is None else self.matrix[index]

    def neighbours(self, word: str, n: int) -> list[tuple[str, float]]:
        """The `n` nearest other words with their cosines; none for an unknown word."""
        if word not in self.key_to_index or n < 1:
            return []
        cosines = self._keyed_vectors.most_similar(word, topn=None)
        cosines[self.key_to_index[word]] = -np.inf
        n = min(n, len(cosines) - 1)
        # Chosen here because gensim breaks ties arbitrarily; the earlier word wins.
        nearest = np.flatnonzero(cosines >= np.partition(cosines, -n)[-n])
        ordered = nearest[np.argsort(-cosines[nearest], kind="stable")[:n]]
        return [(self.words[index], float(cosines[index])) for index in ordered]

    @cached_property
    def _keyed_vectors(self) -> Any:
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.matrix.shape[1])
        keyed.index_to_key, keyed.key_to_index = self.words, self.key_to_index
        keyed.vectors = self.matrix
        keyed.norms = np.ones(len(self.words), np.float32)
        return keyed


save = Vectors.save


def convert(source: Path, folder: Path) -> None:
    """Stream a .vec file, with or without its "words dimensions" header, into `folder`."""
    from tqdm import tqdm

    with tqdm(_read(source), desc=source.name, unit=" words", unit_scale=True, delay=1) as rows:
        if not _write(folder, rows):
            raise UserError("%(path)s holds no word vectors.", path=source)


def _write(folder: Path, rows: Iterable[tuple[str, np.ndarray]]) -> int:
    words: dict[str, None] = {}
    with (folder / _MATRIX).open("wb") as out:
        for word, row in rows:
            wide = np.asarray(row, np.float64)
            length = np.sqrt(wide @ wide)
            if 0 < length < np.inf and word not in words:
                words[word] = None
                out.write((wide / length).astype("<f4").tobytes())
    (folder / _WORDS).write_text(json.dumps(list(words), ensure_ascii=False), encoding="utf-8")
    return len(words)


def _read(source: Path) -> Iterator[tuple[str, np.ndarray]]:
    promised: int | None = None
    dimensions = found = 0
    for number, line in enumerate(read_lines(source), 1):
        # Not str.split(): FastText has words that are, or contain, a no-break space.
        cells = list(filter(None, line.replace("\t", " ").split(" ")))
        if not cells:
            continue
        if not dimensions:
            if len(cells) == 2 and all(map(str.isdecimal, cells)):
                promised, dimensions = map(int, cells)
                continue
            dimensions = len(cells) - 1
        try:
            row = np.array(cells[1:], np.float64)
        except ValueError:
            row = np.empty(0)
        if not 0 < len(row) == dimensions or not np.isfinite(row).all():
            raise UserError(
                "Line %(line)s of %(path)s is not a word followed by its vector. Each line of a "
                ".vec file has one word and the same amount of numbers.",
                line=number,
                path=source,
            )
        found += 1
        yield cells[0], row
    if promised is not None and found < promised:
        raise UserError(
            "%(path)s is cut short: it has %(found)s of its %(promised)s words.",
            path=source,
            found=found,
            promised=promised,
        )
