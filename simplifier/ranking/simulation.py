"""Simulated readers, whose true preferences are known. No real person's data is involved."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from math import log

from simplifier.evaluation.kappa import kappa
from simplifier.lexicon import index
from simplifier.ranking import calibration, learner, training
from simplifier.ranking.fitting import Judgment
from simplifier.ranking.profile import Profile

READERS = {
    "like the default": {},
    "long words are hard": {"short": 2.0},
    "knows the other language": {"cognate": 2.0},
    "stumbles on consonants": {"clusters": -1.5, "short": 0.7},
    "avoids abstract endings, likes phrases": {"derived": -1.5, "phrase": 1.5},
    "differs a little in everything": {
        "frequent": -0.5,
        "short": 0.6,
        "phrase": -0.6,
        "cognate": 0.6,
        "clusters": -0.6,
        "derived": 0.6,
    },
}


@dataclass
class SimulatedReader:
    """Judges by the points of `truth` plus noise. With `noise` 1, as consistently as the people
    to whom the default was fitted: a word with one point more wins 73% of the time."""

    truth: Profile
    noise: float
    chance: random.Random

    def choose(self, first: str, second: str) -> Judgment:
        margin = self.truth.simplicity(first) - self.truth.simplicity(second)
        wins = self.chance.random() < learner.sigmoid(margin / self.noise)
        return Judgment([(first, second) if wins else (second, first)])

    def rank(self, words: Sequence[str]) -> Judgment:
        """With Gumbel noise, under which each pair comes out as in `choose`."""

        def felt(word: str) -> float:
            return self.truth.simplicity(word) - self.noise * log(self.chance.expovariate(1))

        return Judgment.of_ranking([[word] for word in sorted(words, key=felt, reverse=True)])

    def calibrate(self, count: int) -> list[Judgment]:
        answers: list[Judgment] = []
        while len(answers) < count and (
            question := calibration.next_question(answers, self.truth.language)
        ):
            answers.append(self.choose(*question))
        return answers


def true_kappa(profile: Profile, truth: Profile, sets: Sequence[Sequence[str]]) -> float:
    """The agreement with the reader's true ranker, which is free of noise."""

    def ranking(ranker: Profile, words: Sequence[str]) -> list[list[str]]:
        return training.groups([-ranker.simplicity(word) for word in words])

    return kappa((ranking(profile, words), ranking(truth, words)) for words in sets)


def synonym_sets(count: int, seed: int = 0) -> list[list[str]]:
    """Spanish words to rank: the lexicon's headwords, each with three or four substitutes."""
    lexicon = index.shipped()
    entries = (entry for key in sorted(lexicon.keys()) for entry in lexicon.entries(*key))
    sets = [
        [entry.headword, *(substitute.lemma for substitute in entry.senses[0].substitutes[:4])]
        for entry in entries
        if entry.senses and len(entry.senses[0].substitutes) >= 3
    ]
    return random.Random(seed).sample(sets, count)
