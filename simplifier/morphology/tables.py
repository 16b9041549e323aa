"""Reads the plain files in data/morphology, each on first use."""

from collections.abc import Container
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "data" / "morphology"


@cache
def rows(name: str) -> list[list[str]]:
    """The words of each line that is not blank or a comment."""
    lines = (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line.strip() and not line.startswith("#")]


@cache
def pairs(name: str) -> dict[str, str]:
    """The first column mapped to the second."""
    return {row[0]: row[1] for row in rows(name)}


@cache
def inverse(name: str) -> dict[str, str]:
    """Every later column mapped to the first."""
    return {form: row[0] for row in rows(name) for form in row[1:]}


@cache
def sections(name: str) -> dict[str, set[str]]:
    """The words under each [heading]."""
    found: dict[str, set[str]] = {}
    for row in rows(name):
        if row[0].startswith("["):
            current = found.setdefault(row[0].strip("[]"), set())
        else:
            current.update(row)
    return found


@cache
def _labels(name: str, headings: tuple[str, ...]) -> dict[str, str]:
    return {entry: heading for heading in headings for entry in sections(name)[heading]}


def longest_match(word: str, entries: Container[str]) -> str | None:
    """The word's own entry, or else the longest "-ending" that covers it."""
    if word in entries:
        return word
    for start in range(max(0, len(word) - 16), len(word)):
        if (ending := "-" + word[start:]) in entries:
            return ending
    return None


def classify(word: str, name: str, *headings: str) -> str | None:
    """Which of these sections of a file matches the word best."""
    labels = _labels(name, headings)
    entry = longest_match(word, labels)
    return labels[entry] if entry else None


def listed(word: str, heading: str) -> bool:
    """Whether a class of nominals.txt covers the word."""
    return classify(word, "nominals", heading) is not None
