"""Turn texts, word-count lists and Google Books exports into batches for the table builder."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from simplifier.messages import UserError
from simplifier.resources import mediawiki
from simplifier.resources.files import read_lines
from simplifier.resources.ngram_builder import Batch
from simplifier.resources.ngrams import MAX_ORDER, fold

FIRST_YEAR, LAST_YEAR = 1990, 2019
_BATCH_SIZE = 500_000
_PASSAGE_CHARACTERS = 100_000
_SAMPLE_LINES = 50
_TITLE_LINES = 3

_WORD = r"[^\W\d_]++(?:['-][^\W\d_]++)*+"
_GRAM = re.compile(rf"{_WORD}(?: {_WORD})*+")
# A word, or else whatever parts two words besides spaces: that matches with an empty group.
_TOKEN = re.compile(rf"({_WORD})(?!\d)|[^\W_]++|[\S\n]")
_GOOGLE_ROW = re.compile(r"[^\t]++(?:\t\d{1,4},\d{1,15},\d++)++\s*+")
_SEPARATORS = " \t,;"
_COUNT_LAST = re.compile(r'(?P<gram>.*[ \t,;])"?(?P<count>\d{1,15})"?')
_COUNT_FIRST = re.compile(r'"?(?P<count>\d{1,15})"?(?P<gram>[ \t,;].*)')
_ODD_COUNT = re.compile(r'[^ \t,;]++[ \t,;]++"?-?\d[\d.,e+-]*+"?')


def from_texts(texts: Iterable[str], order: int = MAX_ORDER) -> Iterator[Batch]:
    """N-grams of 1 to `order` words. None crosses punctuation, a number or a line break."""
    batch: Counter[str] = Counter()
    for text in texts:
        tokens = (token[1] for token in _TOKEN.finditer(fold(text)))
        overlap: list[str] = []
        while fresh := list(islice(tokens, _BATCH_SIZE)):
            words = overlap + fresh
            for n in range(1, order + 1):
                first = max(len(overlap) - n + 1, 0)
                runs = zip(*(words[first + step :] for step in range(n)), strict=False)
                batch.update(map(" ".join, filter(all, runs)))
            overlap = words[-order:]
            if len(batch) >= _BATCH_SIZE:
                yield batch
                batch = Counter()
    yield batch


def from_counts(rows: Iterable[tuple[str, int]], order: int = MAX_ORDER) -> Iterator[Batch]:
    """N-grams that are already counted. Those with digits, punctuation or tags are left out."""
    batch: Counter[str] = Counter()
    for gram, count in rows:
        gram = fold(gram)
        if count and gram.count(" ") < order and _GRAM.fullmatch(gram):
            batch[gram] += count
            if len(batch) >= _BATCH_SIZE:
                yield batch
                batch = Counter()
    yield batch


def from_paths(
    paths: Sequence[Path], order: int = MAX_ORDER, layout: str | None = None
) -> Iterator[Batch]:
    """Files and folders. `layout` is "text", "counts", "google-books" or "mediawiki".

    With None, each file's first lines tell.
    """
    for path in _files(paths):
        rest = enumerate(read_lines(path), 1)
        sample = list(islice(rest, _SAMPLE_LINES))
        filled = [_trim(line) for _, line in sample if _trim(line)]
        lines = chain(sample, rest)
        chosen = layout or _recognise(filled)
        if chosen == "google-books":
            yield from from_counts(_google_rows(path, lines), order)
        elif chosen == "mediawiki":
            yield from from_texts(mediawiki.articles(path, (line for _, line in lines)), order)
        elif chosen == "counts":
            row = max(_COUNT_LAST, _COUNT_FIRST, key=lambda row: _matches(row, filled))
            yield from from_counts(_count_rows(path, lines, row), order)
        else:
            yield from from_texts(_passages(line for _, line in lines), order)


def _files(paths: Sequence[Path]) -> list[Path]:
    """Each file once, so that naming a folder and a file in it does not count that file twice."""
    files: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise UserError("There is no file or folder at %(path)s.", path=path)
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
            if file.is_file() and not hidden:
                files.setdefault(file.resolve(), file)
    return list(files.values())


def _trim(line: str) -> str:
    return line.strip().strip(_SEPARATORS)


def _matches(row: re.Pattern[str], lines: list[str]) -> int:
    return sum(1 for line in lines if row.fullmatch(line))


def _recognise(lines: list[str]) -> str:
    if mediawiki.recognises(lines):
        return "mediawiki"
    if _matches(_GOOGLE_ROW, lines) > len(lines) / 2:
        return "google-books"
    short = [line for line in lines if len(line.split()) <= MAX_ORDER + 1]
    counted = max(_matches(_COUNT_LAST, short), _matches(_COUNT_FIRST, short))
    return "counts" if lines and counted >= len(lines) / 2 else "text"


def _passages(lines: Iterable[str]) -> Iterator[str]:
    """Undo hard wrapping: a line that starts in lower case goes on from the one above."""
    passage: list[str] = []
    size = 0
    for line in lines:
        goes_on = line.lstrip()[:1].islower()
        if size > _PASSAGE_CHARACTERS * (100 if goes_on else 1):
            yield "".join(passage)
            passage, size = [], 0
        passage += [" " if goes_on and passage and passage[-1].strip() else "\n", line]
        size += len(line) + 1
    yield "".join(passage)


def _google_rows(path: Path, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[str, int]]:
    """Rows of the 2020 export: the n-gram, then "year,occurrences,books" for each year."""
    for number, line in lines:
        if not line.strip():
            continue
        if not _GOOGLE_ROW.fullmatch(line):
            raise UserError(
                "Line %(line)s of %(path)s is not a row of a Google Books 2020 export.",
                line=number,
                path=path,
            )
        gram, _, years = line.partition("\t")
        if "_" not in gram:  # tagged rows, such as "casa_NOUN", are most of an export
            cells = (cell.split(",") for cell in years.split())
            yield gram, sum(int(n) for year, n, _ in cells if FIRST_YEAR <= int(year) <= LAST_YEAR)


def _count_rows(
    path: Path, lines: Iterable[tuple[int, str]], row: re.Pattern[str]
) -> Iterator[tuple[str, int]]:
    titles_left = _TITLE_LINES
    for number, line in lines:
        if not (line := _trim(line)):
            continue
        match = row.fullmatch(line)
        cells = re.split(r'[\s,;"]++', match["gram"].strip(_SEPARATORS + '"')) if match else []
        # A second number, as in "casa 1,200" or "1 casa 200", leaves the count in doubt.
        in_doubt = any(map(str.isdecimal, cells)) and len(cells) > 1
        if match and not in_doubt:
            titles_left = 0
            yield " ".join(cells), int(match["count"])
        elif titles_left and not match and not _ODD_COUNT.fullmatch(line):
            titles_left -= 1
        else:
            raise UserError(
                "Line %(line)s of %(path)s is not a word with its count as a plain whole number.",
                line=number,
                path=path,
            )
