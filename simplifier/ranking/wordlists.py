"""Reading the word lists that a profile can hold: easy words, a corpus and a glossary."""

import math
import re
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import NamedTuple

from simplifier.formats import delimited, headings, xlsx
from simplifier.formats.decoding import check_size, decode, unreadable
from simplifier.formats.records import Problem, Row, cell, is_blank, refuse
from simplifier.limits import MAX_TARGET_LENGTH
from simplifier.messages import UserError
from simplifier.pipeline.scorers.wf import zipf
from simplifier.ranking.profile import key
from simplifier.resources import ngram_sources
from simplifier.text import check_characters, normalise

MAX_EASY_WORDS = 50_000
MAX_TERMS = 5_000
MAX_DEFINITION = 500
CORPUS_WORDS = 20_000
LEAST_COUNT = 2
PADDING_WORDS = 20_000  # Added to a corpus's size, so that a tiny one makes few words frequent.

_BETWEEN_WORDS = re.compile(r"[,;|\t\n]")
_COLUMNS = [
    re.compile(r"(terms?|terminos?|(hard |difficult )?words?|palabras?( dificil(es)?)?)"),
    re.compile(
        r"su[b]?stitu\w+|easier.*|easy.*|palabra.* facil\w*|sinonimos?|synonyms?|alternat\w+"
    ),
    re.compile(r"defini\w+|meanings?|significados?|explica\w+|explanations?|descrip\w+"),
]


class Entry(NamedTuple):
    term: str
    substitute: str = ""
    definition: str = ""


def _rows(data: bytes) -> list[Row]:
    def width(head: list[Row]) -> int:
        """A header tells the separator best; failing that, rows of two or three cells do."""
        cells = [row for _, row in head if len(row) > 1]
        return 1000 * any(map(_columns, cells)) + sum(len(row) <= 3 for row in cells)

    check_size(data)
    rows = xlsx.read(data, width) if xlsx.recognises(data) else delimited.read(decode(data), width)
    return [row for row in rows if not is_blank(row[1])]


def _columns(cells: list[str]) -> list[int | None] | None:
    """Where a header has the term, the substitute and the definition; None if it is no header."""
    names = [headings.plain(name) for name in cells]
    found = [next((at for at, n in enumerate(names) if c.fullmatch(n)), None) for c in _COLUMNS]
    alone = is_blank(cells[1:])
    return found if found[0] is not None and (alone or found[1:] != [None, None]) else None


def easy_words(texts: Iterable[str]) -> list[str]:
    """Words or phrases, parted by lines, commas or semicolons. Numbers are left out."""
    words = {key(word) for text in texts for word in _BETWEEN_WORDS.split(text)}
    kept = sorted(word for word in words if any(map(str.isalpha, word)))
    check_characters("".join(kept))
    if len(kept) > MAX_EASY_WORDS:
        raise UserError("An easy-word list holds at most %(limit)s words.", limit=MAX_EASY_WORDS)
    if any(len(word) > MAX_TARGET_LENGTH for word in kept):
        raise UserError("Write each word on its own line, or put commas between the words.")
    return kept


def read_easy_words(data: bytes) -> list[str]:
    """Under a header, only the column of words is read."""
    rows = [cells for _, cells in _rows(data)]
    for at, cells in enumerate(rows[:3]):
        named = [n for n, name in enumerate(cells) if _COLUMNS[0].fullmatch(headings.plain(name))]
        if named and (len(cells) > 1 or at == 0) and len(cells) <= 5 and len(rows) > at + 1:
            return easy_words(cell(row, named[0]) for row in rows[at + 1 :])
    return easy_words(text for cells in rows for text in cells)


def entry(term: str, substitute: str = "", definition: str = "") -> Entry:
    found = Entry(key(term), " ".join(normalise(substitute).split()), normalise(definition))
    check_characters("".join(found))
    if not found.term or not (found.substitute or found.definition):
        raise UserError("An entry needs a term, and an easier word or a definition.")
    if key(found.substitute) == found.term:
        raise UserError("The easier word is the same as the term.")
    if max(map(len, found[:2])) > MAX_TARGET_LENGTH or len(found.definition) > MAX_DEFINITION:
        raise UserError(
            "A word has at most %(word)s characters, and a definition %(definition)s.",
            word=MAX_TARGET_LENGTH,
            definition=MAX_DEFINITION,
        )
    return found


def read_glossary(data: bytes) -> list[Entry]:
    """Term, substitute and definition: in that order, or in any under a header."""
    rows, entries, problems = _rows(data), [], []
    columns: list[int | None] = [0, 1, 2]
    for at, (_, cells) in enumerate(rows[: delimited.HEAD_ROWS]):
        if not is_blank(cells[1:]):
            if named := _columns(cells):
                columns, rows = named, rows[at + 1 :]
            break
    for line, cells in rows:
        try:
            entries.append(entry(*("" if at is None else cell(cells, at) for at in columns)))
        except UserError as error:
            problems.append(Problem(line, error.message))
    refuse(problems)
    if not entries:
        raise UserError("The file has no terms.")
    return entries


def read_corpus(data: bytes, name: str, language: str) -> tuple[dict[str, float], int]:
    """From text or word counts to a profile's `corpus`, and the corpus's size in words."""
    if data.startswith((b"%PDF-", b"PK\x03\x04")) or PurePath(name).suffix in (
        ".gz",
        ".bz2",
        ".xz",
    ):
        raise UserError("Save the corpus as plain text (.txt), or as word counts (.csv).")
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "corpus"
        path.write_bytes(data)
        try:
            for batch in ngram_sources.from_paths([path], order=1):
                counts.update(batch)
        except UserError as error:
            values = error.message.values | {"path": name}
            raise UserError(error.message.template, **values) from None
    if not counts:
        raise unreadable()
    size = counts.total()
    found = {
        word: round(math.log10(1e9 * count / (size + PADDING_WORDS)), 2)
        for word, count in counts.most_common(CORPUS_WORDS)
        if count >= LEAST_COUNT
    }
    return {word: here for word, here in found.items() if here > zipf(word, language)}, size
