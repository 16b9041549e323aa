"""How well each sense of the target suits its sentence."""

from functools import lru_cache

import numpy as np

from simplifier.lexicon.index import Lexicon, plain_verb
from simplifier.lexicon.source import Sense
from simplifier.morphology import readings
from simplifier.pipeline.parts import CONTENT_TAGS, Context
from simplifier.pipeline.scorers.wf import zipf
from simplifier.pipeline.space import Space

REACH = 30  # words on each side
TOO_COMMON = 6.0  # Zipf. Such a word says nothing about the subject.


class SenseFit:
    def __init__(self, space: Space, lexicon: Lexicon) -> None:
        self.space, self.lexicon = space, lexicon
        self.vector = lru_cache(maxsize=100_000)(self._vector)
        self.sense_vector = lru_cache(maxsize=20_000)(self._sense_vector)

    def _vector(self, word: str) -> np.ndarray | None:
        """The word's vector, scaled by how informative the word is."""
        lemma = word
        if word not in self.space.index:
            found = readings(word, self.lexicon.has)
            lemma = max((reading.lemma for reading in found), key=zipf, default=word)
        vector, weight = self.space.vector(word, lemma), min(TOO_COMMON - zipf(lemma), 2.0)
        return None if vector is None or weight <= 0 else weight * vector

    def _sum(self, words: list[str]) -> np.ndarray:
        total = np.zeros(self.space.matrix.shape[1], np.float32)
        for word in words:
            if (vector := self.vector(word)) is not None:
                total += vector
        return total / max(float(np.linalg.norm(total)), 1e-9)

    def _sense_vector(self, sense: Sense) -> np.ndarray:
        """Two rows: the definition's words, and the substitutes."""
        substitutes = [w for sub in sense.substitutes for w in plain_verb(sub.lemma).split()]
        definition = sense.definition.lower().replace(",", " ").split()
        return np.stack([self._sum(definition), self._sum(substitutes)])

    def fits(self, context: Context, senses: list[Sense]) -> np.ndarray:
        """A row for each sense: its likeness to the whole sentence, to the words nearby, and to
        the one most telling word. Each column is centred, so a lone sense gets zeros."""
        vectors, distances = [], []
        for side in (context.before[::-1], context.after):
            for distance, token in enumerate(side[:REACH]):
                word = token.lemma if token.lemma in self.space.index else token.text.lower()
                vector = self.vector(word) if token.upos in CONTENT_TAGS else None
                if vector is not None:
                    vectors.append(vector)
                    distances.append(distance)
        if len(senses) < 2 or not vectors:
            return np.zeros((len(senses), 3))
        likeness = (
            np.array([self.sense_vector(s) for s in senses]).mean(axis=1) @ np.array(vectors).T
        )
        likeness -= likeness.mean(axis=0)
        nearness = 0.7 ** np.array(distances)
        whole = likeness.sum(axis=1) / np.sqrt(len(vectors))
        columns = np.stack([whole, likeness @ nearness, likeness.max(axis=1)], axis=1)
        return columns - columns.mean(axis=0)
