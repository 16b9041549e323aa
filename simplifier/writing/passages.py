"""A text as a list of short passages, each with its marks and the edits made to it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

LONGEST = 1500  # characters. An edit tags its whole passage again, so this bounds its cost.
OPEN, CHANGED, KEPT, GLOSSED, REMOVED = "open", "changed", "kept", "glossed", "removed"

# One line break before a small letter is only wrapping: the sentence goes on.
_BREAK = re.compile(r"(?:\r\n|[\n\r\f\u2029])\s*")
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)", re.MULTILINE)
_SENTENCE_END = re.compile(
    r"(?<!\bSr)(?<!\bDr)(?<!\b[SD]ra)(?<!\b[A-Z])[.!?…][\"»”)]?\s+(?=[^\sa-záéíóúñ\d])"
)
_PAUSES = (re.compile(r"[.!?…][\"»”)]?\s+"), re.compile(r"[;:]\s+"), re.compile(r"\s+"))


class Edit(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(slots=True)
class Mark:
    """A word or set phrase that was considered. `key` is where it began in the original passage.

    A word typed in later has a key past that passage's end.
    `odds` are the log odds that it is hard. `new_lemma` and `new_odds` describe its substitute.
    `note` is the definition that was shown when the choice was made.
    """

    key: int
    start: int
    end: int
    word: str
    lemma: str
    upos: str
    odds: float
    state: str = OPEN
    new_lemma: str = ""
    new_odds: float = 0.0
    note: str = ""

    @property
    def gloss(self) -> str:
        return f" ({self.note})" if self.state == GLOSSED else ""


@dataclass
class Passage:
    """Each of `edits` counts from the text that the ones before it left."""

    original: str
    text: str
    marks: list[Mark] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)

    def mark(self, key: int) -> Mark | None:
        return next((mark for mark in self.marks if mark.key == key), None)

    def glosses(self) -> list[tuple[int, int]]:
        return [(mark.end, mark.end + len(mark.gloss)) for mark in self.marks if mark.gloss]

    def apply(self, edits: Iterable[Edit]) -> None:
        """`edits` count from the present text, and do not overlap. Marks move with their words."""
        for edit in sorted(edits, reverse=True):
            start, end, new = edit
            self.text = self.text[:start] + new + self.text[end:]
            self.edits.append(edit)
            growth = len(new) - (end - start)
            for mark in self.marks:
                if mark.start >= end:
                    mark.start, mark.end = mark.start + growth, mark.end + growth
                elif mark.end > start:
                    mark.start = min(mark.start, start)
                    mark.end = max(mark.end, end) + growth

    def origins(self) -> list[int]:
        """For each character, the one in the original whose formatting it has."""
        found = list(range(len(self.original)))
        for start, end, new in self.edits:
            model = start if end > start else max(start - 1, 0)
            found[start:end] = (found[model : model + 1] or [0]) * len(new)
        return found

    def to_json(self) -> dict[str, Any]:
        """All but the original, which never changes."""
        marks = [[getattr(mark, name) for name in Mark.__slots__] for mark in self.marks]
        return {"text": self.text, "marks": marks, "edits": [list(edit) for edit in self.edits]}

    @classmethod
    def from_json(cls, original: str, data: dict[str, Any]) -> "Passage":
        marks, edits = [Mark(*m) for m in data["marks"]], [Edit(*e) for e in data["edits"]]
        return cls(original, data["text"], marks, edits)


def edited(text: str, edits: Iterable[Edit]) -> str:
    passage = Passage(text, text)
    passage.apply(edits)
    return passage.text


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """By punctuation alone, for counting and for export."""
    cuts = [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]
    return list(pairwise(cuts))


def is_code(text: str) -> bool:
    return bool(_FENCE.match(text))


def split(text: str) -> Iterator[str]:
    """Paragraphs, headings and list items, and whole blocks of code. Joined, they are `text`."""
    fences = [match.start() for match in _FENCE.finditer(text)]
    done = 0
    for opening, closing in zip(fences[::2], fences[1::2], strict=False):
        yield from _paragraphs(text[done:opening])
        done = text.find("\n", closing) + 1 or len(text)
        yield text[opening:done]
    yield from _paragraphs(text[done:])


def _paragraphs(text: str) -> Iterator[str]:
    start = 0
    for gap in _BREAK.finditer(text):
        wrapped = len(gap[0].strip(" \t").replace("\r\n", "\n")) == 1
        if not wrapped or not text[gap.end() : gap.end() + 1].islower():
            end = gap.start() + len(gap[0].rstrip(" \t"))  # An indent belongs to its own line.
            yield from _shortened(text, start, end)
            start = end
    yield from _shortened(text, start, len(text))


def _shortened(text: str, start: int, end: int) -> Iterator[str]:
    while end - start > LONGEST:
        window = text[start : start + LONGEST]
        cuts = (max((m.end() for m in pause.finditer(window)), default=0) for pause in _PAUSES)
        cut = next((cut for cut in cuts if cut > LONGEST // 5), LONGEST)
        yield window[:cut]
        start += cut
    if end > start:
        yield text[start:end]
