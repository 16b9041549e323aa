"""Gender and number of single lower-case nouns and adjectives."""

import re
from functools import lru_cache
from typing import Literal

from simplifier.morphology import tables
from simplifier.morphology.spelling import CACHE_SIZE, match_case, peaks, stress, stressed_at
from simplifier.morphology.tables import listed

FULL_FORMS = {
    "buen": "bueno",
    "mal": "malo",
    "gran": "grande",
    "primer": "primero",
    "tercer": "tercero",
    "postrer": "postrero",
    "algún": "alguno",
    "ningún": "ninguno",
    "cualquier": "cualquiera",
}
_SHORT_FORMS = {full: short for short, full in FULL_FORMS.items()}
_TAKES_ES = re.compile("[aeiouáéíóú][lrndzjy]$|[íú]$|[aeiou]ch$")
# Loans that keep their foreign spelling keep their plural too: brokers, amateurs.
_FOREIGN = re.compile(r"(?:[kw]|[pst]h|^s[^aeiouáéíóú]|([bdfgmpst])\1|ou).*[rdy]$|eur$")


@lru_cache(CACHE_SIZE)
def plural(word: str) -> str:
    if irregular := tables.pairs("plurals").get(word):
        return irregular
    kind = tables.classify(word, "nominals", "plural-s", "plural-es", "same-plural")
    vowels, position = peaks(word), stress(word)
    if kind == "same-plural" or not vowels or not word[-1].isalpha():
        return word
    if word[-1] in "sx" and not kind:
        if position != vowels[-1] or re.search("[^aeiouáéíóú]s$", word):
            return word
    elif kind == "plural-s" or (not kind and (_FOREIGN.search(word) or not _TAKES_ES.search(word))):
        return word + "s"
    if position in vowels[:-2]:
        return word  # Spanish has no stress four syllables from the end: los cárdigan.
    return stressed_at(re.sub("z$", "c", word) + "es", position)


@lru_cache(CACHE_SIZE)
def feminine_adjective(word: str) -> str:
    kind = tables.classify(word, "nominals", "same-feminine", "adds-a")
    if kind == "same-feminine":
        return word
    if word.endswith("o") or (kind and word.endswith("e")):
        return word[:-1] + "a"
    if kind or word.endswith(("or", "ón", "án", "ín", "és")):
        return stressed_at(word + "a", stress(word))
    return word


@lru_cache(CACHE_SIZE)
def feminine_noun(word: str) -> str:
    """The feminine of a noun for a person or animal; any other noun as it is."""
    if irregular := tables.pairs("feminines").get(word):
        return irregular
    if stress(word) in peaks(word)[:-2] and word.endswith("ero"):
        return word  # útero and polímero do not have the suffix of obrero
    is_person = tables.classify(word, "persons", "person", "thing") == "person"
    return feminine_adjective(word) if is_person and not is_common_gender(word) else word


def has_feminine(lemma: str) -> bool:
    """Whether the noun has a feminine form of its own: abogado and actor, but not puerto."""
    return feminine_noun(lemma.lower()) != lemma.lower()


@lru_cache(CACHE_SIZE)
def is_common_gender(lemma: str) -> bool:
    """Whether one form serves both sexes: el testigo, la testigo."""
    return tables.classify(lemma.lower(), "nominals", "common", "not-common") == "common"


def head_position(words: list[str]) -> int:
    """Where the noun is in a lower-case noun phrase: after "gran", "buena" and the like."""
    if len(words) > 1 and listed(words[0], "before-noun") and not listed(words[1], "link"):
        return 1
    return 0


@lru_cache(CACHE_SIZE)
def noun_gender(lemma: str) -> Literal["Masc", "Fem"]:
    """The gender of a noun or noun phrase. A noun of common gender counts as masculine."""
    words = lemma.lower().split() or [""]
    noun = words[head_position(words)]
    if is_common_gender(noun):
        return "Masc"
    kind = tables.classify(noun, "nominals", "feminine", "masculine")
    if kind is None and noun.endswith("s") and stress(noun) < len(noun) - 2:
        singular = (
            stressed_at(noun[:-2], stress(noun)) if noun.endswith(("ones", "des")) else noun[:-1]
        )
        kind = tables.classify(singular, "nominals", "feminine", "masculine")
    return "Fem" if kind == "feminine" else "Masc"


def decline(word: str, upos: str, feminine: bool, is_plural: bool) -> str:
    if upos == "ADJ" and (is_plural or (feminine and word not in ("gran", "cualquier"))):
        word = FULL_FORMS.get(word, word)
    if feminine:
        word = feminine_adjective(word) if upos == "ADJ" else feminine_noun(word)
    return plural(word) if is_plural else word


def apocope(adjective_form: str, gender: str | None, number: str | None) -> str:
    """The form that an adjective takes before its noun: buen, gran, primer."""
    word = adjective_form.lower()
    short = _SHORT_FORMS.get(word)
    if not short or number == "Plur" or (gender == "Fem" and word.endswith("o")):
        return adjective_form
    return match_case(adjective_form, short)
