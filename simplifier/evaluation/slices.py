"""Scores for parts of a dataset: by the target's class, frequency and length, and by agreement."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from simplifier.evaluation import intervals, metrics
from simplifier.evaluation.measures import Measure
from simplifier.evaluation.near_misses import frequency, readings
from simplifier.instances import Instance
from simplifier.messages import Message

_UNKNOWN = Message("Not known")
_TAGS = ("", "NOUN", "VERB", "ADJ", "ADV")
_SAME_CLASS = {"AUX": "VERB", "PROPN": "NOUN"}
_FEWEST_VOTES = 3

# Each way to slice, with its title and the names of its groups. Group 0 is for "not known".
SLICES: dict[str, tuple[Message, Sequence[Message]]] = {
    "class": (
        Message("Part of speech"),
        (
            *(_UNKNOWN, Message("Nouns"), Message("Verbs"), Message("Adjectives")),
            *(Message("Adverbs"), Message("Other classes")),
        ),
    ),
    "frequency": (
        Message("Frequency of the target"),
        (
            *(_UNKNOWN, Message("Very rare (Zipf under 2)"), Message("Rare (2 to 3)")),
            *(Message("Uncommon (3 to 4)"), Message("Common (4 or more)")),
        ),
    ),
    "length": (
        Message("Length of the target"),
        (
            *(_UNKNOWN, Message("Up to 6 letters"), Message("7 to 9 letters")),
            *(Message("10 letters or more"), Message("Several words")),
        ),
    ),
    "agreement": (
        Message("Share of votes for the top gold word"),
        (
            *(Message("Fewer than 3 votes"), Message("Under a quarter")),
            *(Message("A quarter to a half"), Message("Half or more")),
        ),
    ),
}


def class_of(upos: str, features: Mapping[str, str]) -> str:
    """The pipeline reads an adverb in -mente as the adjective that it is built on."""
    return "ADV" if features.get("Derived") == "adverb" else _SAME_CLASS.get(upos, upos)


def word_classes(instances: Sequence[Instance], language: str) -> list[str]:
    """Each target's UPOS, as the pipeline reads it; empty outside Spanish.

    The tagger is slow, so it only sees the targets that the lexicon leaves in doubt.
    """
    if language != "es":
        return [""] * len(instances)
    options = [{r.upos for r in readings(item.target.lower(), language)} for item in instances]
    found = [next(iter(tags)) if len(tags) == 1 else "" for tags in options]
    if doubtful := [at for at, tag in enumerate(found) if not tag]:
        from simplifier.lexicon import index
        from simplifier.pipeline.analyse import SpanishAnalyser

        analyser = SpanishAnalyser(index.shipped(), entities=False)
        tagged = analyser.tag(instances[at].sentence for at in doubtful)
        for at, tokens in zip(doubtful, tagged, strict=True):
            reading = analyser.context(instances[at], tokens).reading
            found[at] = class_of(reading.upos, reading.features)
    return found


def groups(instance: Instance, upos: str, language: str) -> tuple[int, int, int, int]:
    """The instance's group in each of SLICES."""
    upos, target = class_of(upos, {}), instance.target
    zipf = frequency(target, language)
    votes = metrics.gold_votes(target, instance.gold)
    cast = len(instance.gold)
    share = max(votes.values(), default=0) / max(cast, 1)
    return (
        _TAGS.index(upos) if upos in _TAGS else len(_TAGS),
        0 if zipf is None else 1 + bisect_right((2, 3, 4), zipf),
        4 if " " in target else 1 + bisect_right((7, 10), len(target)),
        0 if cast < _FEWEST_VOTES else 1 + bisect_right((0.25, 0.5), share),
    )


def scores(measure: Measure, rows: np.ndarray, group_of: np.ndarray) -> list[dict[str, Any]]:
    """For each group that has gold: its number, size, totals and intervals."""
    found = []
    for group in np.unique(group_of).tolist():
        own = intervals.scored(rows[group_of == group])
        if len(own):
            totals, bounds = measure.totals(own), intervals.bootstrap(measure, own)
            found.append({"group": group, "count": len(own), "totals": totals, "intervals": bounds})
    return found
