"""Which layout a file has. Its content decides, because names and extensions are often wrong."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from simplifier.formats import (
    benchls,
    columns,
    delimited,
    easier,
    headings,
    jsonl,
    lexmturk,
    multils,
    tsar,
    xlsx,
)
from simplifier.formats.decoding import check_size, decode
from simplifier.formats.records import Row, Source, is_blank
from simplifier.messages import UserError


def open_file(data: bytes, name: str, column: headings.Column) -> Source | Iterator[Row]:
    """The records of JSON Lines, or the rows of any kind of table."""
    check_size(data)
    if xlsx.recognises(data):
        return xlsx.read(data, fit)
    text = decode(data)
    if jsonl.recognises(text, name):
        return jsonl.read(text, column)
    return delimited.read(text, fit)


def fit(head: list[Row]) -> int:
    """How much these rows look like instances; 0 for not at all."""
    if _header_index(head) is not None:
        return delimited.HEAD_ROWS + 1
    return sum(tsar.fits(cells) or multils.fits(cells) for _, cells in head)


def table_source(table: Iterable[Row], column: headings.Column, generic_name: str) -> Source:
    rows = (row for row in table if not is_blank(row[1]))
    head = list(islice(rows, delimited.HEAD_ROWS))
    index = _header_index(head)
    if index is not None:
        header = head[index][1]
        body = (row for row in chain(head[index + 1 :], rows) if row[1] != header)
        names = [headings.plain(name) for name in header]
        if lexmturk.recognises(names):
            return lexmturk.read(body)
        if easier.recognises(names):
            return easier.read(body)
        return columns.read(generic_name, header, body, column)
    if head and all(is_blank(cells[1:]) for _, cells in head):
        raise UserError(
            "No sentence and target columns were found. Each row needs a sentence, then its "
            "target word, separated by a tab, a semicolon or a comma."
        )
    for layout in (benchls, multils):
        if 2 * sum(layout.fits(cells) for _, cells in head) > len(head):
            return layout.read(chain(head, rows))
    return tsar.read(chain(head, rows))


def _header_index(head: list[Row]) -> int | None:
    """Rows above a header are a title. A header cannot come after the data has begun."""
    for index, (_, cells) in enumerate(head):
        if headings.is_header(cells) and (headings.role(cells[0]) or not tsar.fits(cells)):
            return index
        if tsar.fits(cells) or multils.fits(cells):
            break
    return None
