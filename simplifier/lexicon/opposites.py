"""Telling whether two words are opposites."""

from functools import cache

from simplifier.lexicon.source import FOLDER

NEGATIVE_PREFIXES = ("in", "im", "ir", "i", "des", "anti", "dis")


def read_list(name: str) -> list[str]:
    lines = (FOLDER.parent / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@cache
def _pairs(name: str) -> frozenset[frozenset[str]]:
    return frozenset(frozenset(line.split()) for line in read_list(name))


def are_opposites(one: str, other: str) -> bool:
    """A listed pair, or a word and its negation (capaz, incapaz)."""
    pair = frozenset((one, other))
    short, long = sorted((one, other), key=len)
    negated = long.endswith(short) and long[: -len(short)] in NEGATIVE_PREFIXES
    return pair in _pairs("es-opposites.txt") or (
        negated and pair not in _pairs("es-not-opposites.txt")
    )
