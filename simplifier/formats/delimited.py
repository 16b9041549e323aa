"""Text with tabs, semicolons, commas or bars between its cells, as rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from simplifier.formats.decoding import check_lines
from simplifier.formats.records import Row, is_blank
from simplifier.formats.spreadsheet import unguard
from simplifier.messages import UserError

SEPARATORS = "\t;,|"
HEAD_ROWS = 50

_HEAD_CHARACTERS = 100_000
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\t;,]*(?=\n)', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'"(?<![^\t\n]")((?:[^"\t]|"")*+)"(?![^\t\n])')
_NEEDS_QUOTES = re.compile('[",;\n]')


def read(text: str, fit: Callable[[list[Row]], int]) -> Iterator[Row]:
    """Split `text` with the separator whose first rows `fit` best. Empty rows are kept."""
    check_lines(text)
    if declared := _SEPARATOR_LINE.match(text):
        return split(text[declared.end() :], declared[1])
    sample = text[:_HEAD_CHARACTERS]

    def merit(separator: str) -> tuple[int, bool]:
        rows = (row for row in split(sample, separator, strict=False) if not is_blank(row[1]))
        return fit(list(islice(rows, HEAD_ROWS))), separator in sample

    return split(text, max(SEPARATORS, key=merit))


def split(text: str, separator: str, strict: bool = True) -> Iterator[Row]:
    if separator == "\t" and not _quoted_by_a_spreadsheet(text):
        lines = text.split("\n")
        if not lines[-1]:
            lines.pop()
        return ((number, line.split("\t")) for number, line in enumerate(lines, 1))
    return _split_quoted(text, separator, strict)


def _quoted_by_a_spreadsheet(text: str) -> bool:
    """In the research layouts a quote is only text, but Excel, R and pandas quote cells in TSV.

    Quotes are syntax if every one of them is well formed, and they are either needed or on more
    than the sentences.
    """
    if '"' not in text or '"' in _QUOTED_CELL.sub("", text):
        return False
    return '\t"' in text or any(_NEEDS_QUOTES.search(m[1]) for m in _QUOTED_CELL.finditer(text))


def _split_quoted(text: str, separator: str, strict: bool) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, strict=strict, skipinitialspace=separator != " "
    )
    guarded = separator != "\t" and "'" in text
    line = 1
    try:
        for cells in reader:
            yield line, [unguard(cell) for cell in cells] if guarded else cells
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            raise UserError(
                "Line %(line)s has a quotation mark that is not closed, or a cell that is too "
                "long. In CSV, put a cell with quotation marks inside quotes and double its own.",
                line=line,
            ) from None
