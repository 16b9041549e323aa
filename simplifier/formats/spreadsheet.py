"""CSV that a spreadsheet shows as it is, and never runs as a formula."""

import csv
import re
from collections.abc import Iterable, Iterator

# Apostrophes are included so that guarding can be undone: '=x is written as ''=x.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[-=+@＝＋－＠])")


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return "'" + text if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text


class _Echo:
    def write(self, line: str) -> str:
        return line


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """One string per row, to be encoded as UTF-8. Text is guarded; numbers stay numbers.

    The first string starts with a byte-order mark, without which Excel garbles accents.
    """
    writer = csv.writer(_Echo())
    mark = "\ufeff"
    for row in rows:
        yield mark + writer.writerow([guard(c) if isinstance(c, str) else c for c in row])
        mark = ""
