"""A reader profile: how one reader or group departs from the default ranker."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, TypeVar

from simplifier.messages import UserError
from simplifier.pipeline.scorers.wf import zipf
from simplifier.ranking import default
from simplifier.ranking.learner import sigmoid
from simplifier.ranking.traits import TRAITS, traits
from simplifier.resources.ngrams import fold
from simplifier.text import normalise

T = TypeVar("T")

HARD = 0.5  # A word is worth marking from this difficulty up.
UNKNOWN = -4.0  # Points for a word that the reader finds hard.
LISTED = 1.5  # Points for a word that they know or is listed as easy, and against a glossary term.
PER_ZIPF = 0.5  # Points for being ten times commoner in the project's corpus than elsewhere.
MOST_POINTS = 100


def key(word: str) -> str:
    """The spelling under which a profile holds a word."""
    return " ".join(fold(normalise(word)).split())


@dataclass(frozen=True)
class Profile:
    """`Profile(language)` is the default reader. Words are held by their `key`.

    Learned: `weights`, by trait; `words`, a word's own points. Told by the reader: `known` and
    `hard`. The project's: `easy`; `corpus`, Zipf frequencies; `glossary`, for each term its
    substitute and its definition. `id` is for whoever stores the profile.
    """

    language: str = "es"
    name: str = "default"
    version: int = 0
    id: int = 0
    weights: Mapping[str, float] = field(default_factory=dict)
    words: Mapping[str, float] = field(default_factory=dict)
    known: Sequence[str] = ()
    hard: Sequence[str] = ()
    easy: Sequence[str] = ()
    corpus: Mapping[str, float] = field(default_factory=dict)
    glossary: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Profile":
        """Checks all of it, since it may come from a file or a request."""
        for name, value in values.items():
            if name not in _CHECKS or not _CHECKS[name](value):
                raise UserError("The profile's “%(name)s” is unknown or not valid.", name=name)
        keyed = {
            name: {key(word): item for word, item in value.items()}
            if isinstance(value, dict)
            else tuple(map(key, value))
            for name, value in values.items()
            if isinstance(value, dict | list | tuple)
        }
        return cls(**{**values, **keyed})

    def to_dict(self) -> dict[str, Any]:
        """JSON data, for the `profile` setting."""
        return json.loads(json.dumps({f.name: getattr(self, f.name) for f in fields(self)}))

    @cached_property
    def signature(self) -> dict[str, Any]:
        digest = hashlib.sha256(json.dumps(self.to_dict(), sort_keys=True).encode()).hexdigest()
        return {"name": self.name, "version": self.version, "fingerprint": digest[:16]}

    def shift(self, word: str, lemma: str = "") -> float:
        """The points by which the word is easier for this reader than by default."""
        word, lemma = key(word), key(lemma)
        points = _find(self.words, word, lemma) or 0.0
        points += _find(self._told, word, lemma) or 0.0
        if self.weights:
            values = zip(TRAITS, traits(word, self.language), strict=True)
            points += sum(self.weights.get(name, 0.0) * value for name, value in values)
        if here := _find(self.corpus, word, lemma):
            general = zipf(word if word in self.corpus else lemma, self.language)
            points += PER_ZIPF * min(max(here - general, 0), 3)
        return points

    def simplicity(self, word: str, lemma: str = "") -> float:
        """Points for the word out of any sentence; more is easier."""
        return default.simplicity(word, self.language) + self.shift(word, lemma)

    def difficulty(self, word: str, lemma: str = "") -> float:
        """From 0 to 1; see HARD. What the reader or the project said of a word settles it."""
        if not word.strip():
            return 0.0
        if told := _find(self._told, key(word), key(lemma)):
            return float(told < 0)
        slope, intercept = default.fitted(self.language)["difficulty"]
        return float(sigmoid(slope * self.simplicity(word, lemma) + intercept))

    @cached_property
    def _told(self) -> dict[str, float]:
        """The reader's word overrules the glossary, and the glossary the easy-word list."""
        substitutes = (key(substitute) for substitute, _ in self.glossary.values() if substitute)
        return (
            dict.fromkeys([*self.easy, *substitutes], LISTED)
            | dict.fromkeys(self.glossary, -LISTED)
            | dict.fromkeys(self.known, LISTED)
            | dict.fromkeys(self.hard, UNKNOWN)
        )


def _find(table: Mapping[str, T], word: str, lemma: str) -> T | None:
    return table.get(word, table.get(lemma))


def _are_texts(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)


def _are_points(value: Any) -> bool:
    return isinstance(value, dict) and all(
        type(item) in (int, float) and abs(item) <= MOST_POINTS for item in value.values()
    )


_CHECKS = {
    "language": lambda value: value in default.LANGUAGES,
    "name": lambda value: isinstance(value, str),
    **dict.fromkeys(("version", "id"), lambda value: type(value) is int),
    "weights": lambda value: _are_points(value) and value.keys() <= TRAITS.keys(),
    **dict.fromkeys(("words", "corpus"), _are_points),
    **dict.fromkeys(("known", "hard", "easy"), _are_texts),
    "glossary": lambda value: (
        isinstance(value, dict)
        and all(_are_texts(entry) and len(entry) == 2 for entry in value.values())
    ),
}
