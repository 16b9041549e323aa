"""JSON Lines: an object a line, with `sentence`, `target`, and optionally `gold` and `start`."""

import json
import re
from functools import partial

from simplifier.formats import headings, wordlist
from simplifier.formats.decoding import check_lines
from simplifier.formats.records import Record, Source, position, records
from simplifier.messages import UserError

_OBJECT = re.compile(r"""\s*\{\s*["'}]""")
_ARRAY = re.compile(r'\s*\[\s*\{\s*"|\s*\{[ \t]*\n')


def recognises(text: str, name: str) -> bool:
    opens = _OBJECT.match(text) or _ARRAY.match(text)
    return bool(opens) or (name.lower().endswith((".jsonl", ".ndjson")) and "{" in text)


def read(text: str, column: headings.Column) -> Source:
    if _ARRAY.match(text):
        raise UserError("This is JSON, not JSON Lines. Write one whole object on each line.")
    check_lines(text)
    lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
    return Source("JSONL", records(lines, partial(_record, column=column)))


def _record(line: str, column: headings.Column) -> Record:
    try:
        value = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise UserError("The line is not a valid JSON object.")
    fields = {headings.role(key): item for key, item in value.items()} | value
    sentence, target = fields.get("sentence"), fields.get("target")
    if not isinstance(sentence, str) or not isinstance(target, str):
        raise UserError("The object needs “sentence” and “target”, both as text.")
    if column == "candidates" and column not in fields:
        raise UserError("The object needs “candidates”, a list of words.")
    words = fields.get(column)
    if words is None or isinstance(words, str):
        words = wordlist.split(words or "")
    if not isinstance(words, list) or not set(map(type, words)) <= {str}:
        raise UserError("“%(key)s” must be a list of words.", key=column)
    return Record(sentence, target, position(fields.get("start")), words)
