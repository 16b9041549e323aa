"""Several words in one cell."""

import json
import re
from collections.abc import Sequence

_SPECIAL = re.compile(r"[|;,\[\n]")
_PYTHON_ITEM = re.compile(r"""'([^']*)'|"([^"]*)\"""")


def join(words: Sequence[str]) -> str:
    """`a | b`, or a JSON list where a word would be taken for a separator."""
    if _SPECIAL.search("".join(words)):
        return json.dumps(list(words), ensure_ascii=False)
    return " | ".join(words)


def split(text: str) -> list[str]:
    """Undo `join`. People also use semicolons, commas or lines, and pandas a Python list."""
    text = text.strip()
    if text.startswith("[") and text.endswith("]"):
        try:
            return [str(word) for word in json.loads(text) if word is not None]
        except (ValueError, RecursionError):
            if items := _PYTHON_ITEM.findall(text):
                return [single or double for single, double in items]
            text = text[1:-1]
    return text.split(next((mark for mark in "|\t\n;" if mark in text), ","))
