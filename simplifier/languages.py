"""Telling which language some sentences are in."""

from collections.abc import Sequence
from functools import cache

COMMON_WORDS = 100
LEAST_SHARE = 0.15


@cache
def _common(language: str) -> frozenset[str]:
    import wordfreq

    return frozenset(wordfreq.top_n_list(language, COMMON_WORDS, wordlist="small"))


def guess_language(sentences: Sequence[str], languages: Sequence[str]) -> str:
    """The language whose commonest words cover most of the text, or "und". Ties go to the first."""
    words = " ".join(sentences).lower().split()
    hits = {code: sum(map(_common(code).__contains__, words)) for code in languages}
    best = max(hits, key=hits.__getitem__)
    return best if hits[best] >= LEAST_SHARE * len(words) else "und"
