"""Inflecting an English substitute like the target, from lemminflect's table of forms."""

import gzip
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from simplifier.ranking.packaged import packaged_file

Form = tuple[str, int]  # A word class, and a column of its forms.
PAST, PARTICIPLE = ("verb", 0), ("verb", 1)

_BE = ["was", "been", "being", "is"]
_AUXILIARIES = {*_BE, "be", "am", "are", "were", "have", "has", "had", "having", "'ve", "'re"}


@cache
def _forms() -> dict[tuple[str, str], list[list[str]]]:
    """Nouns have a plural; verbs a past, a participle, -ing and -s; the rest -er and -est."""
    table = {}
    with gzip.open(packaged_file("lemminflect", "resources/infl_lu.csv.gz"), "rb") as file:
        for line in file.read().decode().splitlines():
            lemma, word_class, *cells = line.split(",")
            if word_class == "verb":
                cells[1] = cells[1] or cells[0]
            table[lemma, word_class] = [cell.split("/") for cell in cells]
    return table | {("be", "verb"): [[form] for form in _BE]}


@cache
def _analyses() -> dict[str, list[tuple[str, Form]]]:
    found = defaultdict(list)
    for (lemma, word_class), columns in _forms().items():
        for column, spellings in enumerate(columns):
            for spelling in spellings:
                found[spelling].append((lemma, (word_class, column)))
    return dict(found)


def analyse(target: str, options: Sequence[str], before: Sequence[str]) -> tuple[str, Form | None]:
    """The target's lemma and form. With no tagger, the options and the words before decide."""
    found = [] if target in options else _analyses().get(target, [])
    found = [(lemma, form) for lemma, form in found if lemma in options] or found
    if not found or any(lemma == target for lemma, _ in found):
        return target, None
    unlikely = PAST if _AUXILIARIES.intersection(before[-3:]) else PARTICIPLE

    def support(analysis: tuple[str, Form]) -> tuple[int, bool]:
        form = analysis[1]
        return sum(_head(word.split(), form) is not None for word in options), form != unlikely

    return max(found, key=support)


def inflect(phrase: str, form: Form | None) -> str:
    """A word that is already inflected, or unknown, stays as it is."""
    words = phrase.split()
    if form is None or (at := _head(words, form)) is None:
        return phrase
    word_class, column = form
    inflected = _forms()[words[at], word_class][column][0]
    if not inflected and word_class in ("adj", "adv"):
        inflected = f"{('more', 'most')[column]} {words[at]}"
    words[at] = inflected or words[at]
    return " ".join(words)


def article_for(word: str) -> str:
    vowel = word.startswith((*"aeiou", "hour", "honest", "honor", "honour", "heir"))
    glide = word.startswith(("eu", "use", "usu", "uti", "unit", "univ", "uniq", "unif", "one"))
    return "an" if vowel and not glide else "a"


def _head(words: list[str], form: Form) -> int | None:
    if form[0] == "noun":
        at = words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1
    elif form[0] == "verb" or len(words) == 1:
        at = 0
    else:
        return None
    return at if words and (words[at], form[0]) in _forms() else None


def is_plain_lemma(word: str) -> bool:
    """A dictionary form that is not also a form of another word."""
    classes = ("noun", "verb", "adj", "adv")
    return word not in _analyses() and any((word, name) in _forms() for name in classes)
