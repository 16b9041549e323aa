"""Superlatives, -mente adverbs, diminutives and augmentatives."""

import re
from collections.abc import Iterator

from simplifier.morphology import tables
from simplifier.morphology.nominals import FULL_FORMS, feminine_adjective
from simplifier.morphology.spelling import (
    before_back_vowel,
    before_front_vowel,
    match_case,
    peaks,
    stress,
    stressed_at,
    unaccented,
)

_SUFFIXES = (
    ("superlative", re.compile("(.{2,}?)(c?)ísim([oa])s?")),
    ("diminutive", re.compile("(.{2,}?)(ec|c|)(?:it|ill|ic|uel)([oa])s?")),
    ("augmentative", re.compile("(.{2,})()(?:az|ot|on|uch)([oae])s?")),
    ("augmentative", re.compile("(.{2,})()()ón")),
)


def superlative(adjective: str) -> str:
    """The masculine singular in -ísimo."""
    if irregular := tables.pairs("superlatives").get(adjective):
        return irregular
    if adjective.endswith(("ísimo", "érrimo")):
        return adjective
    stem = unaccented(FULL_FORMS.get(adjective, adjective))
    if stem.endswith("ble"):
        return stem[:-3] + "bilísimo"
    if stem.endswith(("or", "on")):
        return stem + "císimo"
    if stem.endswith("e"):
        return stem[:-1] + "ísimo"
    stem = re.sub("[oa]$" if adjective.endswith("ío") else "i?[oa]$", "", stem)
    return before_front_vowel(stem) + "ísimo"


def adverb_of(adjective: str) -> str:
    """Rápido gives rápidamente: the adjective keeps its accent."""
    word = adjective.lower()
    return match_case(adjective, feminine_adjective(FULL_FORMS.get(word, word)) + "mente")


def masculines(word: str) -> list[str]:
    """The words whose regular feminine this could be, and the word itself."""
    if not word.endswith("a"):
        return [word]
    stem = word[:-1]
    return [stem + "o", stressed_at(stem, stress(word)), word, stem + "e"]


def base_forms(word: str) -> list[tuple[str, str]]:
    """Singular words that this one may be built on, likeliest first; most will not exist.

    The kinds are "diminutive", "augmentative", "superlative" and "adverb".
    """
    word = word.lower()
    found = []
    if word.endswith("mente") and len(word) > 7:
        found += [(base, "adverb") for base in masculines(word.removesuffix("mente"))]
    if base := tables.inverse("superlatives").get(re.sub("[oa]s?$", "o", word)):
        found.append((base, "superlative"))
    for kind, pattern in _SUFFIXES:
        if match := pattern.fullmatch(word):
            stem, link, vowel = match.groups()
            vowel = "a" if vowel == "a" else "o"
            vowels = ("o", "e", "", "a") if kind == "superlative" else (vowel, "e", "", "a", "o")
            found += [(base, kind) for base in _bases(stem, link, vowels, kind != "augmentative")]
    return list(dict.fromkeys(found))


def _bases(stem: str, link: str, vowels: tuple[str, ...], front: bool) -> Iterator[str]:
    stems = [stem, stem + "e", stem + link] if link == "ec" else [stem, stem + link]
    if link and not stem.endswith(("n", "r", "e")) and link == "c":
        stems = [stem + link]
    plain = []
    for start in dict.fromkeys(stems):
        if start.endswith("bil"):
            plain.append(start[:-3] + "ble")
        back = before_back_vowel(start) if front and not start.endswith("g") else start
        if link and start == stem:
            plain.append(start)
        plain += [(start if vowel == "e" else back) + vowel for vowel in vowels]
        plain.append(back + "i" + vowels[0])
    yield from plain
    # The suffix took the stress, so the base may have had an accent anywhere: árbol, café.
    for base in plain:
        yield from (stressed_at(base, position) for position in peaks(base)[-3:])
        if base.endswith(("io", "ia")):
            yield stressed_at(base, len(base) - 2)
