"""The lexicon's text format, which docs/lexicon-guide.md describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "data" / "lexicon" / "es"
UPOS = {
    **dict.fromkeys(("nm", "nf", "nv", "nc", "nmp", "nfp"), "NOUN"),
    "v": "VERB",
    "adj": "ADJ",
    "adv": "ADV",
    "link": "ADP",
}
MAX_DEFINITION_WORDS = 12
MAX_SUBSTITUTES = 8

_WORDS = r"[a-záéíóúüñ]+(?:[ -][a-záéíóúüñ]+)*"
_MARK = r"\+[a-zú]+|@(?:es|am|col|vulg)\b"
_SUBSTITUTE = re.compile(rf"(~?)({_WORDS})((?: ?(?:{_MARK}))*)")
_SENSE = re.compile(rf"((?:(?:{_MARK}) ?)*)([^:@+~]+):(.*)")


@dataclass(frozen=True, slots=True)
class Substitute:
    lemma: str
    general: bool = False
    preposition: str = ""
    tags: tuple[str, ...] = ()

    def __str__(self) -> str:
        preposition = f" +{self.preposition}" if self.preposition else ""
        return "~" * self.general + self.lemma + preposition + "".join(f"@{t}" for t in self.tags)


@dataclass(frozen=True, slots=True)
class Sense:
    definition: str
    substitutes: tuple[Substitute, ...]
    preposition: str = ""
    tags: tuple[str, ...] = ()

    def __str__(self) -> str:
        marks = [f"@{tag}" for tag in self.tags] + [f"+{self.preposition}"] * bool(self.preposition)
        head = " ".join([*marks, self.definition])
        return f"{head}: {', '.join(map(str, self.substitutes))}".rstrip()


@dataclass(frozen=True, slots=True)
class Entry:
    headword: str
    word_class: str
    senses: tuple[Sense, ...] = ()

    @property
    def upos(self) -> str:
        return UPOS[self.word_class]

    def __str__(self) -> str:
        return " | ".join([self.headword, self.word_class, *map(str, self.senses)])


def parse(line: str) -> Entry:
    """Read one line. Raises ValueError, saying what is wrong with it."""
    headword, *rest = (part.strip() for part in line.split("|"))
    if not re.fullmatch(_WORDS, headword):
        raise ValueError(f"the headword {headword!r} is not lower-case Spanish")
    if not rest or rest[0] not in UPOS:
        raise ValueError(f"the class must be one of {', '.join(UPOS)}")
    return Entry(headword, rest[0], tuple(_sense(text) for text in rest[1:]))


def read_all(folder: Path = FOLDER) -> Iterator[Entry]:
    for path in sorted(folder.glob("*.txt")):
        yield from map(parse, filter(None, path.read_text(encoding="utf-8").splitlines()))


def _sense(text: str) -> Sense:
    match = _SENSE.fullmatch(text)
    if not match:
        raise ValueError(f"{text!r} is not 'definition: substitutes'")
    substitutes = tuple(_substitute(part.strip()) for part in match[3].split(",") if part.strip())
    return Sense(match[2].strip(), substitutes, *_marks(match[1]))


@cache
def _substitute(text: str) -> Substitute:
    match = _SUBSTITUTE.fullmatch(text)
    if not match:
        raise ValueError(f"{text!r} is not a well-formed substitute")
    return Substitute(match[2], bool(match[1]), *_marks(match[3]))


def _marks(text: str) -> tuple[str, tuple[str, ...]]:
    marks = re.findall(_MARK, text)
    preposition = next((mark[1:] for mark in marks if mark[0] == "+"), "")
    return preposition, tuple(mark[1:] for mark in marks if mark[0] == "@")
