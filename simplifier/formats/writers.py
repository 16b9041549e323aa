"""Instances with their votes or candidates, as lines of a file."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from simplifier.formats import wordlist
from simplifier.formats.headings import Column
from simplifier.formats.spreadsheet import csv_lines
from simplifier.instances import Instance
from simplifier.messages import UserError
from simplifier.text import normalise

Rows = Iterable[tuple[Instance, Sequence[str]]]

# Each layout's name, which is also its file extension, and its media type.
LAYOUTS = {"tsv": "text/tab-separated-values", "csv": "text/csv", "jsonl": "application/jsonl"}


def write(layout: str, rows: Rows, column: Column = "gold") -> Iterator[str]:
    """Lines with their endings, one row at a time, to be encoded as UTF-8."""
    if layout == "tsv":
        return _tsv(rows)
    if layout == "csv":
        body = ((i.sentence, i.target, i.start, wordlist.join(words)) for i, words in rows)
        return csv_lines(chain([("sentence", "target", "start", column)], body))
    if layout == "jsonl":
        return _jsonl(rows, column)
    raise UserError("There is no export format called “%(layout)s”.", layout=layout)


def _tsv(rows: Rows) -> Iterator[str]:
    for instance, words in rows:
        cells = [instance.sentence, instance.target, *words]
        line = "\t".join(cells)
        if line.count("\t") >= len(cells) or "\n" in line or "\r" in line:
            line = "\t".join(map(normalise, cells))
        yield line + "\n"


def _jsonl(rows: Rows, column: Column) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for instance, words in rows:
        fields = {"sentence": instance.sentence, "target": instance.target, "start": instance.start}
        yield encode({**fields, column: list(words)}) + "\n"
