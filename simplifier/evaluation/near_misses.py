"""How a word that is not in gold relates to one that is: its pronoun, form, suffix or spelling."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache

from simplifier import morphology
from simplifier.lexicon import index
from simplifier.morphology import Reading, clitics, strip_accents
from simplifier.pipeline.scorers.wf import zipf
from simplifier.pipeline.surroundings import REFLEXIVES

_CACHED = 200_000
_SOUNDS = [("v", "b"), ("z|c(?=[eiéí])", "s"), ("ll", "y"), ("g(?=[eiéí])", "j"), ("(?<!c)h", "")]
_SHORTEST_TYPO = 6


@cache
def _has_frequencies(language: str) -> bool:
    import wordfreq

    return language in wordfreq.available_languages()


def frequency(word: str, language: str) -> float | None:
    """Zipf frequency, or None in a language that wordfreq lacks."""
    return zipf(word, language) if _has_frequencies(language) else None


@lru_cache(maxsize=_CACHED)
def readings(word: str, language: str) -> tuple[Reading, ...]:
    """Of one lower-case word. Only Spanish has a lexicon."""
    return tuple(morphology.readings(word, index.shipped().has)) if language == "es" else ()


def _parts(text: str, language: str) -> tuple[int, str, str]:
    """ "se dio cuenta" has one pronoun before "dio", and the rest is " cuenta"."""
    first, *rest = text.lower().split() or [""]
    before = int(language == "es" and first in REFLEXIVES and bool(rest))
    head = rest.pop(0) if before else first
    return before, head, "".join(f" {word}" for word in rest)


@lru_cache(maxsize=_CACHED)
def lemmas(text: str, language: str) -> frozenset[tuple[str, str]]:
    """Each lemma with its UPOS, which is empty for a word that the lexicon lacks."""
    _, head, rest = _parts(text, language)
    if found := readings(head, language):
        return frozenset((reading.lemma + rest, reading.upos) for reading in found)
    import simplemma

    try:
        lemma = simplemma.lemmatize(head, language).lower()
    except ValueError:  # An empty word, or a language that it lacks.
        lemma = head
    return frozenset({((index.plain_verb(lemma) if language == "es" else lemma) + rest, "")})


@lru_cache(maxsize=_CACHED)
def _pronouns(text: str) -> tuple[str, int]:
    """A Spanish verb without its pronouns, and how many it had."""
    before, head, rest = _parts(text, "es")
    verbs = [reading for reading in readings(head, "es") if reading.upos == "VERB"]
    if verbs and all(verb.clitics for verb in verbs):
        host = morphology.inflect(verbs[0].lemma, "VERB", verbs[0].features)
        return host + rest, before + len(verbs[0].clitics)
    if not readings(head, "es"):
        for host, attached in clitics.splits(head):
            if strip_accents(host).endswith(("ar", "er", "ir", "ndo")):
                return strip_accents(host) + rest, before + len(attached)
    return head + rest, before


@lru_cache(maxsize=_CACHED)
def _bases(text: str) -> frozenset[str]:
    """What a Spanish diminutive is built on. Bonito and bolsillo are words of their own."""
    word = text.lower()
    if strip_accents(word) != word.replace("ü", "u"):  # The suffix takes the stress: not cántico.
        return frozenset()
    found = {base for base, kind in morphology.base_forms(word) if kind == "diminutive"}
    if found and not re.search("it[oa]s?$", word) and readings(word, "es"):
        return frozenset()
    if any(reading.upos == "ADJ" for reading in readings(word, "es")):
        return frozenset()
    return frozenset(found)


@lru_cache(maxsize=_CACHED)
def _letters(text: str) -> str:
    return re.sub(r"[\s.-]", "", strip_accents(text.casefold()))


@lru_cache(maxsize=_CACHED)
def _sounds(text: str) -> str:
    text = _letters(text)
    for spelling, sound in _SOUNDS:
        text = re.sub(spelling, sound, text)
    return text


def _one_slip(first: str, second: str) -> bool:
    """One letter added, lost or changed, or two swapped."""
    if abs(len(first) - len(second)) > 1:
        return False
    at = next((i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), None)
    if at is None:
        return True
    a, b = first[at:], second[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b


class Relations:
    """`classes` are the parts of speech that the target may have; empty if unknown."""

    def __init__(self, language: str, classes: Collection[str]) -> None:
        self.language, self.classes, self.spanish = language, classes, language == "es"

    def nearest(self, word: str, gold: Sequence[str]) -> tuple[str, str] | None:
        """The closest relation to any gold word, as a category, with that word."""
        checks: list[tuple[str, Callable[[str, str], bool]]] = [
            ("spelling", lambda a, b: a.casefold() == b.casefold()),
            ("missing-pronoun", self._lacks_pronoun),
            ("extra-pronoun", lambda a, b: self._lacks_pronoun(b, a)),
            ("spelling", self._accent_slip),
            ("diminutive", lambda a, b: self._diminutive(a, b) or self._diminutive(b, a)),
            ("wrong-form", self.same_lemma),
            ("spelling", self._respelt),
        ]
        found = ((kind, other) for kind, check in checks for other in gold if check(word, other))
        return next(found, None)

    def same_lemma(self, word: str, other: str) -> bool:
        """In a class that the target may have: for a noun, "casas" is no form of "casar"."""
        return any(
            lemma == second
            and (not tag or not second_tag or tag == second_tag)
            and self.fits(tag or second_tag)
            for lemma, tag in lemmas(word, self.language)
            for second, second_tag in lemmas(other, self.language)
        )

    def fits(self, upos: str) -> bool:
        return not upos or not self.classes or upos in self.classes

    def _known(self, *words: str) -> bool:
        return all(readings(word.lower(), self.language) for word in words)

    def _lacks_pronoun(self, word: str, other: str) -> bool:
        if not self.spanish or not self.fits("VERB"):
            return False
        (verb, count), (other_verb, other_count) = _pronouns(word), _pronouns(other)
        return count < other_count and _letters(verb) == _letters(other_verb)

    def _accent_slip(self, word: str, other: str) -> bool:
        """Not "canto" for "cantó", which are both words."""
        return _letters(word) == _letters(other) and not self._known(word, other)

    def _diminutive(self, small: str, other: str) -> bool:
        if not self.spanish or not (bases := _bases(small)):
            return False
        own = {lemma for lemma, upos in lemmas(other, "es") if upos != "VERB"}
        return not bases.isdisjoint(own or {other}) and any(map(self.fits, ("NOUN", "ADJ", "ADV")))

    def _respelt(self, word: str, other: str) -> bool:
        """Two words that both exist (casa, caza) are variants only if just an accent differs."""
        if _letters(word) == _letters(other):
            return True
        if self.spanish and _sounds(word) == _sounds(other):
            return not self._known(word, other)
        long = min(len(word), len(other)) >= _SHORTEST_TYPO
        if not long or not _one_slip(word.lower(), other.lower()):
            return False
        return any(
            frequency(text, self.language) == 0 and not self._known(text) for text in (word, other)
        )
