"""What is irregular about a verb, looked up in the data files."""

from functools import cache, lru_cache
from typing import NamedTuple

from simplifier.morphology import tables
from simplifier.morphology.spelling import CACHE_SIZE

_CHANGES = ("ie", "ie-only", "ue", "i", "í", "ú", "regular")


class Model(NamedTuple):
    """A listed verb and the rest of its line."""

    verb: str
    fields: list[str]


class VerbClass(NamedTuple):
    change: str  # a section of stem_changes.txt
    prefix: str  # what the lemma has in front of the verb that `parts` describes
    parts: dict[str, list[str]]  # see irregular_verbs.txt
    participles: list[str]


@cache
def models(name: str) -> dict[str, Model]:
    """The entries of irregular_verbs.txt or participles.txt."""
    return {
        entry.replace("+", ""): Model(entry.lstrip("-").rpartition("+")[2], fields)
        for entries, *fields in tables.rows(name)
        for entry in entries.split(",")
    }


def _model(lemma: str, name: str) -> tuple[str, list[str]]:
    entry = tables.longest_match(lemma, models(name))
    if entry is None:
        return "", []
    verb, fields = models(name)[entry]
    return lemma.removesuffix(verb), fields


def _stem_change(lemma: str, depth: int = 2) -> str | None:
    if change := tables.classify(lemma, "stem_changes", *_CHANGES):
        return change
    for prefix in sorted(tables.sections("stem_changes")["prefixes"]) if depth else ():
        base = lemma.removeprefix(prefix)
        # A short base matches by chance: preciar is not pre + ciar.
        if 4 < len(base) < len(lemma) and (change := _stem_change(base, depth - 1)):
            return change
    return None


@lru_cache(CACHE_SIZE)
def verb_class(lemma: str) -> VerbClass:
    prefix, fields = _model(lemma, "irregular_verbs")
    parts = {name: forms.split(",") for name, forms in (field.split("=") for field in fields)}
    start, participles = _model(lemma, "participles")
    change = _stem_change(lemma) or "regular"
    return VerbClass(change, prefix, parts, [start + form for form in participles])
