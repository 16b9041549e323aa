"""What the hardness model knows of a word or phrase in its sentence. None of it is the lexicon."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from math import log, log1p

import numpy as np

from simplifier.morphology.spelling import peaks
from simplifier.pipeline.parts import Token
from simplifier.pipeline.scorers.wf import zipf
from simplifier.resources.ngrams import NgramTable, fold

_FOREIGN = re.compile(r"[kw]|[^a-záéíóúüñ]|[tsp]h|([bdfgmpst])\1|[^aeiouáéíóúlrnsdzy]$")
_ENDINGS = ("mente", "ción", "ciones", "dad", "ismo", "ista", "ico", "ica", "ente", "ble", "ndo")
_TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
_OWN = (
    *("frequency", "lemma frequency", "unseen", "in English", "in novels", "lemma in novels"),
    *("letters", "syllables", "accent", "foreign spelling", "plural"),
    *(f"-{ending}" for ending in _ENDINGS),
)
GROUPS = {
    "word": _OWN,
    "phrase": ("phrase", "words", "characters", "commonest word"),
    "case": ("capital", "all capitals", "opens", "capital before", "capital after"),
    "tag": (*_TAGS, "participle"),
    "neighbours": ("frequency before", "frequency after", "mark before", "mark after", "modified"),
    "sentence": ("sentence length", "place", "rarer words", "share of capitals", "repeated"),
}
NAMES = tuple(name for group in GROUPS.values() for name in group)


@cache
def _novels() -> NgramTable:
    return NgramTable.load("es-conha19")


@lru_cache(maxsize=100_000)
def _own(word: str, lemma: str) -> tuple[float, ...]:
    counts = _novels().counts([(word,), (lemma,)]).tolist()
    return (
        *(zipf(word), max(zipf(lemma), zipf(word)), not zipf(word), zipf(word, "en")),
        *(log1p(counts[0]), log1p(max(counts))),
        *(min(len(word), 20), min(len(peaks(word)), 8), bool(re.search("[áéíóú]", word))),
        *(bool(_FOREIGN.search(word)), word.endswith("s")),
        *map(word.endswith, _ENDINGS),
    )


def clues(sentence: Sequence[Token], spans: Sequence[tuple[int, int]]) -> np.ndarray:
    """A row of NAMES for each span of characters. A phrase is described by its rarest word."""
    words = [fold(token.text) for token in sentence]
    eases = [zipf(word) if word[0].isalpha() else 8.0 for word in words]
    ordered = sorted(eases)
    capitals = [token.text[0].isupper() for token in sentence]
    share = sum(capitals) / max(len(sentence), 1)
    firsts = {word: at for at, word in reversed(list(enumerate(words)))}
    starts = [token.start for token in sentence]
    rows = np.zeros((len(spans), len(NAMES)))
    for number, (start, end) in enumerate(spans):
        first = max(bisect_right(starts, start) - 1, 0)
        stop = max(bisect_left(starts, end), first + 1)
        at = min(range(first, stop), key=eases.__getitem__)
        head = sentence[at]
        before, after = first > 0, stop < len(sentence)
        rows[number] = (
            *_own(words[at], head.lemma or words[at]),
            *(stop - first > 1, log(stop - first), log1p(end - start), max(eases[first:stop])),
            *(capitals[at], len(head.text) > 1 and head.text.isupper(), not before),
            *(first > 1 and capitals[first - 1], after and capitals[stop]),
            *(head.upos == tag for tag in _TAGS),
            "VerbForm=Part" in head.features,
            *(eases[first - 1] if before else 8, eases[stop] if after else 8),
            *(before and not words[first - 1][0].isalnum(), after and not words[stop][0].isalnum()),
            after and sentence[stop].upos == "ADJ",
            *(log(min(len(sentence), 100)), first / len(sentence)),
            *(log1p(min(bisect_left(ordered, eases[at]), 30)), share, firsts[words[at]] < at),
        )
    return rows
