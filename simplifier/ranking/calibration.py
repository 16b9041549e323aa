"""Choosing the questions that teach a profile most: "Which of these two words is easier?"."""

import random
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import combinations

import numpy as np

from simplifier.lexicon import index
from simplifier.pipeline.scorers.wf import zipf
from simplifier.ranking import features, fitting, learner
from simplifier.ranking.fitting import Judgment, Pairs
from simplifier.ranking.profile import Profile
from simplifier.ranking.traits import TRAITS

QUESTIONS = 30
POOL = 1500
ENTRIES = 4000  # Enough to fill the pool.
ZIPF_RANGE = (2.7, 5.3)  # Rarer words nobody knows, and commoner ones everybody does.
Question = tuple[str, str]


def _spanish() -> Iterator[Question]:
    """Near synonyms, from the lexicon's senses that are neither regional nor coarse.

    Long phrases are left out: they differ from a word in too many ways to show which one matters.
    """
    lexicon = index.shipped()
    for lemma, upos in random.Random(0).sample(sorted(lexicon.keys()), ENTRIES):
        for entry in lexicon.entries(lemma, upos):
            for sense in entry.senses[:1]:
                words = [s.lemma for s in sense.substitutes if not s.general and not s.tags]
                words = [word for word in (entry.headword, *words[:3]) if word.count(" ") < 2]
                if not sense.tags:
                    yield from combinations(words, 2)


def _english() -> Iterator[Question]:
    """There is no English lexicon, so the pairs are of unrelated words."""
    from simplifier.ranking import english

    words = [word for word in features.ratings()["offsets"] if english.is_plain_lemma(word)]
    for seed in range(4):
        random.Random(seed).shuffle(words)
        yield from zip(words[::2], words[1::2], strict=False)


@cache
def pool(language: str) -> tuple[list[Question], np.ndarray]:
    """The questions to choose from, and their rows as in `Pairs`."""
    found = sorted(set(_spanish() if language == "es" else _english()))
    random.Random(0).shuffle(found)
    low, high = ZIPF_RANGE
    questions: list[Question] = []
    for pair in found:
        if len(questions) < POOL and all(low <= zipf(word, language) <= high for word in pair):
            questions += [pair] * (pair[0] != pair[1])
    return questions, Pairs.of([Judgment([pair]) for pair in questions], Profile(language)).rows


def next_question(
    answers: Sequence[Judgment], language: str, seen: Collection[str] = ()
) -> Question | None:
    """The pair whose answer is expected to say most about the reader's weights.

    That is one on which the reader may go either way, and whose traits are least known. No word
    comes twice, nor any in `seen`. The side on which a word stands is by chance, but repeatable.
    """
    questions, rows = pool(language)
    pairs = Pairs.of(answers, Profile(language))
    found, sureness, _ = fitting.posterior(pairs, range(len(TRAITS)))
    spread = np.einsum("ij,ij->i", rows @ np.linalg.inv(sureness), rows)
    chance = learner.sigmoid(rows[:, 0] + rows @ found)
    used = {*seen, *pairs.vocabulary}
    for at in np.argsort(-spread * chance * (1 - chance), kind="stable"):
        if used.isdisjoint(questions[at]):
            first, second = questions[at]
            return (first, second) if random.Random(int(at)).random() < 0.5 else (second, first)
    return None
