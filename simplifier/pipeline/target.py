"""What the target is: its lemma and features.

The tagger is often wrong about rare words, which targets are. So every analysis that the lexicon
allows is kept, and the tagger and the words around only put them in order.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from simplifier import morphology
from simplifier.lexicon.index import Lexicon
from simplifier.morphology import Reading
from simplifier.pipeline import surroundings
from simplifier.pipeline.parts import Context
from simplifier.pipeline.scorers.wf import zipf

_LETTERS = "abcdefghijlmnopqrstuvxyzáéíóúñ"
_SOUND_ALIKE = [("b", "v"), ("s", "z"), ("s", "c"), ("c", "z"), ("g", "j"), ("ll", "y"), ("n", "ñ")]
_SOUND_ALIKE += [(plain, marked) for plain, marked in zip("aeiouu", "áéíóúü", strict=True)]
_KEYS = "qwertyuiop asdfghjklñ zxcvbnm"
# Other endings make words of their own as often as not: bombilla, pañuelo, sillón.
_PLAIN_DERIVATION = re.compile("(?:it[oa]s?|im[oa]s?|mente)$")
_COMPARED = ("Mood", "Tense", "Person", "Number", "Gender", "VerbForm")
LONGEST_WORD = 30


def read_target(context: Context, lexicon: Lexicon) -> tuple[list[Reading], bool]:
    """The readings, likeliest first, and whether they come from the lexicon."""
    words = context.word.lower().split()
    if len(words) > 1:
        found = list(phrase_readings(words, lexicon))
    else:
        word = words[0]
        found = word_readings(word, lexicon) or _derived(word, lexicon) or _respelt(word, lexicon)
    best: dict[tuple[str, str], Reading] = {}
    for reading in sorted(found or [_from_tagger(context)], key=lambda r: -_rank(context, r)):
        best.setdefault((reading.lemma, reading.upos), reading)
    return [_with_gender(context, reading, lexicon) for reading in best.values()], bool(found)


def word_readings(word: str, lexicon: Lexicon) -> list[Reading]:
    found = morphology.readings(word, lexicon.has)
    return found + [Reading(word, "ADP", {})] * lexicon.has(word, "ADP")


def phrase_readings(words: list[str], lexicon: Lexicon) -> Iterator[Reading]:
    """A set phrase is confirmed by inflecting it like its first word."""
    text = " ".join(words)
    yield from (Reading(text, upos, {}) for upos in ("ADV", "ADP") if lexicon.has(text, upos))
    if lexicon.has(text, "ADJ") and not word_readings(words[0], lexicon):
        yield Reading(text, "ADJ", {})
    pronouns = words[:1] if words[0] in surroundings.REFLEXIVES else []
    first = words[len(pronouns)]
    for head in word_readings(first, lexicon) or [Reading(first, "NOUN", {})]:
        clitics = (*pronouns, *head.clitics)
        keys = lexicon.phrases_from(head.lemma) + lexicon.phrases_from(first)
        for lemma, upos in keys + [(head.lemma, "VERB")] * len(pronouns):
            inflects = (upos == "VERB") == (head.upos == "VERB") and upos not in ("ADV", "ADP")
            if inflects and morphology.inflect(lemma, upos, head.features, clitics) == text:
                yield Reading(lemma, upos, head.features, clitics)


def _derived(word: str, lexicon: Lexicon) -> list[Reading]:
    """Diminutives, superlatives and -mente adverbs, read as the word they are built on."""
    number = "Plur" if word.endswith("s") else "Sing"
    for base, kind in morphology.base_forms(word):
        tags = ("ADJ",) if kind in ("adverb", "superlative") else ("NOUN", "ADJ", "ADV")
        if found := [r for r in word_readings(base, lexicon) if r.upos in tags]:
            extra = {"Number": number, "Derived": kind}
            if not _PLAIN_DERIVATION.search(word):
                extra["Guess"] = "Yes"
            return [replace(reading, features=reading.features | extra) for reading in found]
    return []


def _respelt(word: str, lexicon: Lexicon) -> list[Reading]:
    """A usual slip first (an accent, b for v). A typing error only for a long word that is never
    seen in print, as a rare but real word is often one letter from another."""
    if len(word) > LONGEST_WORD or not word.isalpha():
        return []
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    slips = {"h" + word, word.removeprefix("h")}
    for pair in _SOUND_ALIKE:
        for old, new in (pair, pair[::-1]):
            slips |= {
                left + new + right[len(old) :] for left, right in cuts if right.startswith(old)
            }
    edits: set[str] = set()
    if len(word) > 6 and not zipf(word):
        for left, right in cuts:
            edits |= {left + right[1:], left + right[1:2] + right[:1] + right[2:]}
            edits |= {left + new + right for new in _LETTERS}
            if right and (key := _KEYS.find(right[0])) >= 0:
                edits |= {left + new + right[1:] for new in _KEYS[max(key - 1, 0) : key + 2]}
    for spellings in (slips, edits):
        seen = _seen(spellings - {word})
        for spelling in sorted(seen, key=lambda spelling: (-zipf(spelling), spelling)):
            if (found := word_readings(spelling, lexicon)) and not _in_dictionary(word):
                return [replace(r, features=r.features | {"Typo": "Yes"}) for r in found]
    return []


def _in_dictionary(word: str) -> bool:
    """Asked last, as the dictionary takes half a second to open."""
    import simplemma

    return simplemma.is_known(word, "es", low_memory=True)


def _seen(spellings: set[str]) -> set[str]:
    import wordfreq

    return spellings & wordfreq.get_frequency_dict("es", "best").keys()


def _from_tagger(context: Context) -> Reading:
    head = context.tokens[0]
    lemma = head.lemma if head.text == context.word else context.word.lower()
    return Reading(lemma, head.upos, morphology.parse_features(head.features))


def _rank(context: Context, reading: Reading) -> float:
    tagged = morphology.parse_features(context.tokens[0].features)
    features = reading.features
    same = sum(features[name] == tagged.get(name) for name in _COMPARED if name in features)
    usual = (features.get("Person", "3") == "3") + (features.get("Mood", "Ind") == "Ind")
    fit = surroundings.class_fit(context, reading)
    return 10 * fit + 0.3 * same + 0.2 * usual + 0.5 * zipf(reading.lemma)


def _with_gender(context: Context, reading: Reading, lexicon: Lexicon) -> Reading:
    """Grande and testigo do not show their gender, but their substitutes may."""
    if "Gender" in reading.features or reading.upos not in ("ADJ", "NOUN"):
        return reading
    return replace(reading, features=surroundings.agreement(context, reading, lexicon))
