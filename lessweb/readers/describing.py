"""What a profile learned, in plain words."""

from collections.abc import Sequence
from typing import Any

from lessweb.core import wording
from simplifier.ranking import calibration
from simplifier.ranking.profile import Profile
from simplifier.ranking.traits import TRAITS

NOTICEABLE, STRONG = 0.2, 1.0
SHOWN_WORDS, EXAMPLES = 40, 5


def findings(profile: Profile) -> list[tuple[str, bool]]:
    """A sentence for each trait that matters, the strongest first, and whether it is strong."""
    weights = sorted(profile.weights.items(), key=lambda item: -abs(item[1]))
    return [
        (wording.say(TRAITS[name][weight < 0]), abs(weight) >= STRONG)
        for name, weight in weights
        if abs(weight) >= NOTICEABLE
    ]


def own_words(profile: Profile) -> dict[str, dict[str, Any]]:
    learned = sorted(profile.words, key=lambda word: -abs(profile.words[word]))
    easy = [*profile.known, *(word for word in learned if profile.words[word] > 0)]
    hard = [*profile.hard, *(word for word in learned if profile.words[word] < 0)]
    lists = {
        "easy": [word for word in dict.fromkeys(easy) if word not in profile.hard],
        "hard": [word for word in dict.fromkeys(hard) if word not in profile.known],
    }
    return {
        kind: {"shown": words[:SHOWN_WORDS], "more": len(words[SHOWN_WORDS:])}
        for kind, words in lists.items()
    }


def order(profile: Profile, words: Sequence[str]) -> list[str]:
    return sorted(words, key=lambda word: -profile.simplicity(word))


def reversals(profile: Profile) -> list[list[str]]:
    """Pairs that the profile and the default order differently, the profile's way."""
    usual = Profile(profile.language)
    questions = calibration.pool(profile.language)[0][:300]
    pairs = [order(profile, pair) for pair in questions]
    changed = [[a, b] for a, b in pairs if usual.simplicity(a) < usual.simplicity(b)]
    changed.sort(key=lambda pair: profile.simplicity(pair[1]) - profile.simplicity(pair[0]))
    return changed[:EXAMPLES]
