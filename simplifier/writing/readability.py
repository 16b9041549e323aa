"""Szigriszt-Pazos's index on the INFLESZ scale, and the share of hard words."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from simplifier.messages import Message
from simplifier.morphology.spelling import peaks
from simplifier.writing.audience import Audience
from simplifier.writing.hardness import THRESHOLD
from simplifier.writing.passages import REMOVED, Passage, is_code, sentence_spans

_WORD = re.compile(r"[^\W\d_]+")
_BANDS = (
    (80, Message("very easy")),
    (65, Message("fairly easy")),
    (55, Message("normal")),
    (40, Message("somewhat difficult")),
    (float("-inf"), Message("very difficult")),
)


@dataclass
class Figures:
    words: int = 0
    syllables: int = 0
    sentences: int = 0
    hard: int = 0

    @property
    def index(self) -> float | None:
        if not self.words:
            return None
        return 206.835 - 62.3 * self.syllables / self.words - self.words / self.sentences

    @property
    def band(self) -> Message | None:
        index = self.index
        return None if index is None else next(name for least, name in _BANDS if index >= least)

    @property
    def hard_share(self) -> float | None:
        return self.hard / self.words if self.words else None

    def add(self, text: str) -> None:
        words, syllables, sentences = _counts(text)
        self.words += words
        self.syllables += syllables
        self.sentences += sentences


@lru_cache(maxsize=10_000)
def _counts(text: str) -> tuple[int, int, int]:
    """A heading or a list item counts as a sentence. Figures are not words."""
    text = "" if is_code(text) else unicodedata.normalize("NFC", text).replace("\u00ad", "")
    words = _WORD.findall(text.lower())
    sentences = sum(bool(_WORD.search(text, *span)) for span in sentence_spans(text))
    return len(words), sum(len(peaks(word)) or 1 for word in words), sentences


def compare(passages: Iterable[Passage], audience: Audience) -> tuple[Figures, Figures]:
    """The original's figures, and the present text's. A word with a gloss is still hard."""
    before, after = Figures(), Figures()
    for passage in passages:
        before.add(passage.original)
        after.add(passage.text)
        for mark in audience.considered(passage):
            hard = audience.hardness(mark.word, mark.lemma, mark.odds) >= THRESHOLD
            before.hard += hard and mark.key < len(passage.original)
            if mark.new_lemma:
                word = passage.text[mark.start : mark.end]
                hard = audience.hardness(word, mark.new_lemma, mark.new_odds) >= THRESHOLD
            after.hard += hard and mark.state != REMOVED
    return before, after
