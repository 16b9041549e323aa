"""What rank-plus knows of a word in its place. Each function gives one module's features."""

import json
import math
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from simplifier.lexicon import index
from simplifier.pipeline.scorers.wf import zipf
from simplifier.ranking import english, levels, tables
from simplifier.ranking.slot import Slot

DATA = Path(__file__).parent.parent / "data" / "ranking"
Features = dict[str, float]

_SYLLABLE = {
    "en": re.compile(r"(?!(?<=[^aeiouy])e\b)[aeiouy]+"),
    "es": re.compile(r"[iuü]*[aeoáéíóú][iu]*|[iuü]+"),
}
_RARE_WORD = 10_000  # About the least count of a word in the web counts,
_RARE_BIGRAM = 50_000  # and half that of a bigram.


def parts(word: str) -> list[str]:
    return word.replace("-", " ").split() or [word]


def syllables(word: str, language: str) -> int:
    return sum(max(1, len(_SYLLABLE[language].findall(part))) for part in parts(word))


def rating_features(word: str) -> list[float]:
    return [1.0, zipf(word, "en"), len(word), syllables(word, "en")]


@cache
def ratings() -> dict[str, Any]:
    """A model of people's ratings: a line through `rating_features`, and words' own offsets."""
    return json.loads((DATA / "en-ratings.json").read_bytes())


def _rating(word: str) -> float:
    line = sum(w * x for w, x in zip(ratings()["line"], rating_features(word), strict=True))
    return line + ratings()["offsets"].get(word, 0.0)


def _frequency(word: str, slot: Slot, language: str) -> Features:
    found = {"zipf": zipf(word, language)}
    if language == "en":
        found["inflected_zipf"] = zipf(english.inflect(word, slot.form), language)
    return found


def _shape(word: str, slot: Slot, language: str) -> Features:
    return {"extra_words": len(parts(word)) - 1, "syllables": syllables(word, language)}


def _rated(word: str, slot: Slot, language: str) -> Features:
    rarest = min(parts(word), key=lambda part: zipf(part, "en"))
    level = levels.level(rarest, "" if " " in word else slot.word_class)
    return {"rating": max(map(_rating, parts(word))), "level": level}


def _context(word: str, slot: Slot, language: str) -> Features:
    """Whether the word keeps this company more often than by chance, which tells its sense."""
    found = {"association": 0.0, "bigrams_seen": 0.0}
    before, middle, after = slot.fill(word, 1, 1)
    for pair in (before + middle[:1], middle[-1:] + after):
        if len(pair) == 2:
            web = tables.web()
            chance = math.prod(web.count(one) + _RARE_WORD for one in pair) / web.total
            seen = web.count(*pair)
            found["association"] += math.log10((seen or min(_RARE_BIGRAM, chance)) / chance)
            found["bigrams_seen"] += bool(seen)
    return found


def _original(word: str, slot: Slot, language: str) -> Features:
    return {"is_target": word == slot.lemma}


def _family(word: str, slot: Slot, language: str) -> Features:
    """A rare form of a common word is easier than its own frequency says."""
    from simplifier import morphology

    hardest = min(parts(word), key=zipf)
    lemmas = {reading.lemma for reading in morphology.readings(hardest, index.shipped().has)}
    return {"lemma_zipf": max(map(zipf, lemmas | {hardest}))}


MODULES: dict[str, dict[str, Callable[[str, Slot, str], Features]]] = {
    "en": {
        "frequency": _frequency,
        "shape": _shape,
        "rated": _rated,
        "context": _context,
        "original": _original,
    },
    "es": {"frequency": _frequency, "shape": _shape, "family": _family},
}


def all_features(word: str, slot: Slot, language: str) -> Features:
    """`word` is folded, as `ngrams.fold` does it."""
    groups = (module(word, slot, language) for module in MODULES[language].values())
    return {name: float(value) for group in groups for name, value in group.items()}
