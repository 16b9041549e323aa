"""Guesses which verbs a word could be a form of. Generation confirms the guesses."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from simplifier.morphology.features import CELLS, Cell
from simplifier.morphology.spelling import before_back_vowel, before_front_vowel, unaccented
from simplifier.morphology.verb_classes import models, verb_class
from simplifier.morphology.verbs import PARTICIPLE_ENDINGS, conjugate

# Between them these show every regular ending and its respellings.
_SAMPLES = ("cantar", "temer", "partir", "leer", "huir", "bruñir", "tañer")
_LONGEST_ENDING = 12
_LAST_VOWEL = re.compile("(hue|üe|ue|ie|ye|i|u)([^aeiou]*|[^aeiou]*[gq]u)$")
_UNCHANGED = {"hue": "o", "üe": "o", "ue": "ou", "ie": "ei", "ye": "e", "i": "e", "u": "o"}
Index = dict[str, dict[str, list[Cell]]]


def spellings(verb: str, cell: Cell) -> list[str]:
    """The generated form, then any other correct participle."""
    others = verb_class(verb).participles[1:] if cell[0] == "Part" else []
    return [conjugate(verb, cell), *(form[:-1] + PARTICIPLE_ENDINGS[cell[1]] for form in others)]


def _index(samples: list[tuple[str, str]]) -> Index:
    """The unaccented end of a form -> the end of its infinitive -> cells."""
    index: Index = defaultdict(dict)
    for verb, stem in samples:
        for cell in CELLS:
            for form in spellings(verb, cell):
                cells = index[unaccented(form)[len(stem) :]].setdefault(verb[len(stem) :], [])
                if cell not in cells:
                    cells.append(cell)
    return dict(index)


@cache
def _regular() -> Index:
    return _index([(verb, verb[:-2]) for verb in _SAMPLES])


@cache
def _irregular() -> Index:
    listed = {**models("participles"), **models("irregular_verbs")}
    return _index([(verb, "") for verb in sorted({model.verb for model in listed.values()})])


def _stems(stem: str, conjugation: str) -> list[str]:
    """The stem as the infinitive might spell it."""
    stems = [stem]
    if conjugation == "ar":
        if stem.endswith(("c", "qu", "gu", "gü")):
            stems.append(before_back_vowel(stem))
    elif stem.endswith("zc"):
        stems.append(stem[:-2] + "c")
    elif stem.endswith("j"):
        stems.append(stem[:-1] + "g")
    elif stem.endswith(("c", "g", "z", "gu")):
        stems.append(before_front_vowel(stem))
    for spelled in stems[:]:
        if match := _LAST_VOWEL.search(spelled):
            vowel, rest = match.groups()
            if len(vowel) > 1 or conjugation == "ir":
                start = spelled[: match.start()]
                starts = (start, start + "h") if vowel == "hue" else (start,)
                stems += [head + old + rest for head in starts for old in _UNCHANGED[vowel]]
    return stems


def guesses(word: str) -> Iterator[tuple[str, list[Cell]]]:
    """Infinitives, each with the cells that the word might fill."""
    plain = unaccented(word)
    regular, irregular = _regular(), _irregular()
    for cut in range(max(0, len(plain) - _LONGEST_ENDING), len(plain)):
        start, end = plain[:cut], plain[cut:]
        if end in irregular:
            for verb, cells in irregular[end].items():
                yield start + verb, cells
        if start and end in regular:
            for conjugation, cells in regular[end].items():
                for stem in _stems(start, conjugation):
                    hiatus = conjugation == "ir" and stem[-1] in "aeo"
                    yield stem + ("ír" if hiatus else conjugation), cells
