"""Word vectors as the pipeline reads them: by form or, for vectors of lemmas, by lemma."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from simplifier.pipeline.parts import Candidate, Token
from simplifier.resources import defaults
from simplifier.resources.vectors import Vectors


class Space:
    def __init__(self, vectors: Vectors, of_lemmas: bool = False) -> None:
        self.of_lemmas = of_lemmas
        self.vectors = vectors
        self.index = vectors.key_to_index
        self.matrix = vectors.matrix

    @classmethod
    def load(cls, name: str) -> "Space":
        return _load(name, defaults.ensure(name, "vectors").fingerprint)

    def key(self, word: str, lemma: str) -> str | None:
        for key in (lemma, word.lower()) if self.of_lemmas else (word.lower(), word, lemma):
            if key in self.index:
                return key
        return None

    def vector(self, word: str, lemma: str = "") -> np.ndarray | None:
        key = self.key(word, lemma)
        return None if key is None else self.matrix[self.index[key]]

    def mean(self, tokens: Iterable[Token]) -> np.ndarray | None:
        found = [self.vector(token.text, token.lemma) for token in tokens]
        known = [vector for vector in found if vector is not None]
        return np.mean(known, axis=0) if known else None

    def dots(self, candidates: Sequence[Candidate], other: np.ndarray | None) -> list[float | None]:
        vectors = [self.vector(candidate.word, candidate.lemma) for candidate in candidates]
        return [None if v is None or other is None else float(v @ other) for v in vectors]


@lru_cache(maxsize=2)
def _load(name: str, fingerprint: str) -> Space:
    return Space(Vectors.load(name), of_lemmas=name == defaults.VECTORS)
