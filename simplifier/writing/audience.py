"""Whom a text is for, and what their team has said about words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import tanh

from simplifier.lexicon.index import Lexicon
from simplifier.morphology import strip_accents
from simplifier.morphology.nominals import plural
from simplifier.ranking.profile import Profile, key
from simplifier.writing.hardness import THRESHOLD
from simplifier.writing.marking import overlaps
from simplifier.writing.passages import REMOVED, Mark, Passage
from simplifier.writing.prose import Span

# How many words to mark: the least hardness, by level.
LEVELS = {1: 0.8, 2: 0.6, 3: THRESHOLD, 4: 0.3, 5: 0.0}
USUAL_LEVEL = 3
_WORD = re.compile(r"[\w\u0300-\u036f\u00ad]+")


def degree(hardness: float) -> int:
    """3 for the hardest words, then 2 and 1. 0 for a word that is not hard."""
    return sum(hardness >= LEVELS[level] for level in (1, 2, 3))


def _plain(word: str) -> str:
    return strip_accents(word.lower()).replace("\u00ad", "").strip("_")


@dataclass
class Audience:
    """`protected` terms are never marked or changed. `overrides` are lines of the lexicon's
    format, which stand in for its entries."""

    profile: Profile = field(default_factory=Profile)
    protected: Sequence[str] = ()
    overrides: Sequence[str] = ()
    _shifts: dict[tuple[str, str], tuple[float, float]] = field(default_factory=dict, init=False)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon("\n".join(self.overrides))

    @cached_property
    def phrases(self) -> frozenset[str]:
        known = [*self.profile.glossary, *self.profile.hard, *(k[0] for k in self.lexicon.keys())]  # noqa: SIM118
        return frozenset(term for term in known if " " in term)

    def hardness(self, word: str, lemma: str, odds: float) -> float:
        """From 0 to 1: the model's view of the word in its sentence, moved by the profile."""
        if (word, lemma) not in self._shifts:
            shift = self.profile.shift(word, lemma)
            self._shifts[word, lemma] = (
                shift,
                self.profile.difficulty(word, lemma) if shift else 0.5,
            )
        shift, difficulty = self._shifts[word, lemma]
        return difficulty if difficulty in (0, 1) else (1 + tanh((odds - shift) / 2)) / 2

    def glossary_entry(self, word: str, lemma: str) -> Sequence[str]:
        """The team's substitute and definition."""
        glossary = self.profile.glossary
        return glossary.get(key(word)) or glossary.get(key(lemma)) or ("", "")

    @cached_property
    def _terms(self) -> dict[int, set[tuple[str, ...]]]:
        by_length: dict[int, set[tuple[str, ...]]] = {}
        for term in self.protected:
            if parts := tuple(map(_plain, _WORD.findall(term))):
                by_length.setdefault(len(parts), set()).add(parts)
            if len(parts) == 1:
                by_length[1].add((_plain(plural(term.lower().strip())),))
        return by_length

    def protected_spans(self, passage: Passage) -> list[Span]:
        """In any letter case, with or without accents. A single word is found in all its forms."""
        if not self._terms:
            return []
        found = list(_WORD.finditer(passage.text))
        said = tuple(_plain(match[0]) for match in found)
        spans = [
            (found[at].start(), found[at + length - 1].end())
            for length, terms in self._terms.items()
            for at in range(len(said) - length + 1)
            if said[at : at + length] in terms
        ]
        for mark in passage.marks:
            lemma = tuple(map(_plain, (mark.new_lemma or mark.lemma).split()))
            if lemma in self._terms.get(len(lemma), ()):
                spans.append((mark.start, mark.end))
        return spans

    def considered(self, passage: Passage) -> Iterable[Mark]:
        spans = self.protected_spans(passage)
        return (mark for mark in passage.marks if not overlaps(mark.start, mark.end, spans))

    def hard_words(self, passage: Passage, level: int = USUAL_LEVEL) -> list[tuple[Mark, float]]:
        scored = ((m, self.hardness(m.word, m.lemma, m.odds)) for m in self.considered(passage))
        return [
            (mark, hardness)
            for mark, hardness in scored
            if hardness >= LEVELS[level] and mark.state != REMOVED
        ]
