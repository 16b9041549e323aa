"""Conjugates one verb."""

import re
from functools import lru_cache

from simplifier.morphology import tables
from simplifier.morphology.features import Cell
from simplifier.morphology.spelling import (
    CACHE_SIZE,
    before_back_vowel,
    before_front_vowel,
    prefixed,
    stress,
    stressed_at,
)
from simplifier.morphology.verb_classes import verb_class

PARTICIPLE_ENDINGS = ("o", "a", "os", "as")
_SHARED = {
    "Imp": "ía ías ía íamos íais ían",
    "Past": "í iste ió imos isteis ieron",
    "SubPres": "a as a amos áis an",
    "Ger": "iendo",
    "Part": "ido",
}
_REGULAR = {
    "a": {
        "Pres": "o as a amos áis an",
        "Imp": "aba abas aba ábamos abais aban",
        "Past": "é aste ó amos asteis aron",
        "SubPres": "e es e emos éis en",
        "Ger": "ando",
        "Part": "ado",
    },
    "e": {"Pres": "o es e emos éis en", **_SHARED},
    "i": {"Pres": "o es e imos ís en", **_SHARED},
}
_ENDINGS = {(v, tense): row.split() for v, rows in _REGULAR.items() for tense, row in rows.items()}
_STRONG_PAST = ("e", "iste", "o", "imos", "isteis", "ieron")
_ON_INFINITIVE = {
    "Fut": ("é", "ás", "á", "emos", "éis", "án"),
    "Cnd": ("ía", "ías", "ía", "íamos", "íais", "ían"),
}
_ON_PRETERITE = {"SubRa": "ra", "SubSe": "se", "SubFut": "re"}
_PERSONS = ("", "s", "", "mos", "is", "n")
_STRESSED_STEM = (0, 1, 2, 5)
_SOUNDED_VOWEL = re.compile("(?:[aeiíoúü]|(?<![gq])u)$")


@lru_cache(CACHE_SIZE)
def conjugate(lemma: str, cell: Cell) -> str:
    """One form of a lower-case infinitive without pronouns."""
    tense, slot = cell
    if tense == "Inf":
        return lemma
    _, prefix, parts, participles = verb_class(lemma)
    if tense == "Part":
        masculine = participles[0] if participles else _from_stem(lemma, "Part", 0)
        return masculine[:-1] + PARTICIPLE_ENDINGS[slot]
    if tense == "Command":
        return _command(lemma, slot)
    if tense in parts:
        return prefixed(prefix, parts[tense][slot])
    if tense in _ON_INFINITIVE:
        stem = prefix + parts["future"][0] if "future" in parts else lemma.replace("ír", "ir")
        return stem + _ON_INFINITIVE[tense][slot]
    if tense in _ON_PRETERITE:
        stem = conjugate(lemma, ("Past", 5)).removesuffix("ron")
        return stressed_at(stem + _ON_PRETERITE[tense] + _PERSONS[slot], len(stem) - 1)
    if tense == "Past" and "strong" in parts:
        return prefixed(prefix, _strong_past(parts["strong"][0], slot))
    own_stem = parts.get("sub", parts.get("yo"))
    if own_stem and (tense == "SubPres" or cell == ("Pres", 0)):
        return prefix + own_stem[0] + _ENDINGS["e", tense][slot]
    return _from_stem(lemma, tense, slot)


def _command(lemma: str, slot: int) -> str:
    _, prefix, parts, _ = verb_class(lemma)
    if slot == 1:
        own = parts.get("Command")
        return prefixed(prefix, own[0]) if own else conjugate(lemma, ("Pres", 2))
    if slot == 4:
        return lemma[:-1] + "d"
    return "vamos" if (lemma, slot) == ("ir", 3) else conjugate(lemma, ("SubPres", slot))


def _strong_past(stem: str, slot: int) -> str:
    ending = _STRONG_PAST[slot]
    if ending == "o":
        return before_back_vowel(stem) + ending
    return stem + ("eron" if stem.endswith("j") and slot == 5 else ending)


def _from_stem(lemma: str, tense: str, slot: int) -> str:
    stem, vowel = lemma[:-2], lemma[-2].replace("í", "i")
    ending = _ENDINGS[vowel, tense][slot]
    change = verb_class(lemma).change
    if tense in ("Pres", "SubPres") and slot in _STRESSED_STEM:
        stem = _stressed_stem(stem, change)
    elif vowel == "i" and change in ("ie", "ue", "i") and ending.startswith(("a", "á", "ie", "ió")):
        stem = _raised_stem(stem)
    if vowel == "a":
        form = (before_front_vowel(stem) if ending[0] in "eé" else stem) + ending
    else:
        form = _join(lemma, stem, ending)
    # Monosyllables lose the ending's accent: fie, rio, huis.
    return stressed_at(form, stress(form)) if len(stem) < 5 else form


def _swap_last(stem: str, vowels: str, new: str) -> str:
    at = max(stem.rfind(vowel) for vowel in vowels)
    return stem if at < 0 else stem[:at] + new + stem[at + 1 :]


def _stressed_stem(stem: str, change: str) -> str:
    if change in ("ie", "ie-only"):
        return re.sub("^ie", "ye", _swap_last(stem, "ei", "ie"))
    if change == "ue":
        stem = _swap_last(stem, "o" if "o" in stem else "u", "UE")
        return re.sub("^UE|(?<=^des)UE(?=s)", "hue", stem).replace("gUE", "güe").lower()
    if change == "i":
        return _swap_last(stem, "e", "í" if stem.endswith("e") else "i")
    if change in ("í", "ú"):
        return _swap_last(stem, "i" if change == "í" else "u", change)
    return stem


def _raised_stem(stem: str) -> str:
    """The stem of sintió and durmamos."""
    at = max(stem.rfind(vowel) for vowel in "eio")
    return stem[:at] + ("u" if stem[at] == "o" else "i") + stem[at + 1 :]


def _join(lemma: str, stem: str, ending: str) -> str:
    """Join the stem and ending of an -er or -ir verb."""
    after_vowel = _SOUNDED_VOWEL.search(stem)
    if ending.startswith(("ie", "ió")):
        if stem.endswith(("ñ", "ll", "i")):
            return stem + ending[1:]
        return stem.replace("gü", "gu") + "y" + ending[1:] if after_vowel else stem + ending
    if ending[0] in "ií":
        return stem + ("í" + ending[1:] if stem.endswith(("a", "e", "o")) else ending)
    if after_vowel and stem[-1] in "uúü":
        return stem.replace("gü", "gu") + "y" + ending
    if ending[0] in "eé":
        return stem + ending
    if re.search("[aeiou]c$", stem) and not tables.classify(lemma, "stem_changes", "z"):
        return stem[:-1] + "zc" + ending
    return before_back_vowel(stem) + ending
