"""How hard an English word is for a learner in each word class, from 1 to 9. Model-labelled.

Frequency counts all of a word's classes together, so it takes "to table" for as easy as "a table".
"""

import json
from collections.abc import Collection
from functools import cache
from pathlib import Path
from statistics import fmean

from simplifier.pipeline.scorers.wf import zipf

FILE = Path(__file__).parent.parent / "data" / "ranking" / "en-levels.json"
HARDEST = 9
AT_ZIPF_ZERO, PER_ZIPF = 13.75, -1.9  # The line through the labels, for a word that has none.


@cache
def _levels() -> dict[str, dict[str, int]]:
    return json.loads(FILE.read_bytes())


def likeliest_class(words: Collection[str]) -> str:
    """The class in which most of these synonyms are in use, and easiest."""

    def support(name: str) -> float:
        return sum((HARDEST + 1 - _levels()[name].get(word, HARDEST + 1)) ** 0.5 for word in words)

    return max(_levels(), key=support)


def level(word: str, word_class: str) -> float:
    """With no label in that class, the mean of its others."""
    found = {name: table[word] for name, table in _levels().items() if word in table}
    if not found:
        return min(HARDEST, AT_ZIPF_ZERO + PER_ZIPF * zipf(word, "en"))
    return found.get(word_class) or fmean(found.values())
