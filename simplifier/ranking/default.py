"""The default ranker: rank-plus's features with their shipped weights.

Its points are log odds: a word with one point more is judged the easier 73% of the time.
"""

import hashlib
import json
from functools import cache, lru_cache
from importlib.metadata import version
from typing import Any

from simplifier.lexicon import index
from simplifier.ranking import features
from simplifier.ranking.slot import Slot
from simplifier.resources.ngrams import fold

LANGUAGES = tuple(features.MODULES)
NO_SENTENCE = Slot()


@cache
def fitted(name: str) -> dict[str, Any]:
    """One of the files that scripts/fit_rankers.py writes."""
    return json.loads((features.DATA / f"{name}.json").read_bytes())


def points(found: features.Features, language: str) -> float:
    weights = fitted(language)["weights"]
    return sum(weights[name] * value for name, value in found.items())


@lru_cache(maxsize=100_000)
def simplicity(word: str, language: str, slot: Slot = NO_SENTENCE) -> float:
    return points(features.all_features(fold(word), slot, language), language)


def fingerprints(language: str) -> dict[str, str]:
    """For a signature: all that the points depend on."""
    files = sorted(features.DATA.glob(f"{language}*.json"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    found = {"ranking-weights": digest[:16], "wordfreq": version("wordfreq")}
    if language == "es":
        return found | {"lexicon": index.shipped().fingerprint[:16]}
    return found | {name: version(name) for name in ("lemminflect", "wordsegment")}
