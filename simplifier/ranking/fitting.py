"""From a reader's judgments to a profile, and how well it agrees with judgments it has not seen.

The reader's points are the default's, times how consistent the reader is, plus weighted traits.
Several accounts compete: that they are like the default, that they differ in one trait or two, or
in all. The profile averages the accounts by their evidence, and stays the default while that is
plausible.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from simplifier.instances import Instance
from simplifier.ranking import default, learner
from simplifier.ranking.profile import Profile, key
from simplifier.ranking.slot import Slot
from simplifier.ranking.traits import TRAITS, traits

TRAIT_SPREAD = 1.4  # The prior's standard deviations, in points: for one trait or two,
ALL_TRAITS_SPREAD = 0.8  # and for each of all of them.
CONSISTENCY_SPREAD = 0.6
WORD_SPREAD = 1.0
LIKE_DEFAULT = 0.5  # The prior probability of that account,
DOUBT = 0.15  # and how far it must fall before the profile departs from the default.
LEAST_CONSISTENCY = 0.4
LEAST_WORD_POINTS = 0.8  # One odd answer gives a word less than this.
FOLDS = 5
SIGNIFICANCE = 0.05

_COUNT = len(TRAITS)
_ACCOUNTS = [
    list(chosen) for size in (0, 1, 2, _COUNT) for chosen in combinations(range(_COUNT), size)
]
_SIZES = np.array([len(account) for account in _ACCOUNTS])
_PRIOR = np.where(_SIZES, (1 - LIKE_DEFAULT) / 3 / np.bincount(_SIZES)[_SIZES], LIKE_DEFAULT)


@dataclass(frozen=True)
class Judgment:
    """One answer, as its (easier, harder) pairs. `instance` is the sentence that was shown."""

    pairs: Sequence[tuple[str, str]]
    instance: Instance | None = None

    @classmethod
    def of_ranking(
        cls, groups: Sequence[Sequence[str]], instance: Instance | None = None
    ) -> "Judgment":
        steps = combinations(groups, 2)
        return cls([(a, b) for easy, hard in steps for a in easy for b in hard], instance)


@dataclass(frozen=True)
class Agreement:
    """The share of held-out pairs that the profile, and the default, order as the reader did."""

    judgments: int
    pairs: int
    profile: float
    default: float
    better: bool


@dataclass(frozen=True)
class Pairs:
    """A row for each pair. `rows` has the margin before learning, then the traits' differences."""

    rows: np.ndarray
    default: np.ndarray
    weights: np.ndarray
    judgment: np.ndarray
    words: np.ndarray
    vocabulary: list[str]

    @classmethod
    def of(cls, judgments: Sequence[Judgment], start: Profile) -> "Pairs":
        rows, language = [], start.language
        numbers: dict[str, int] = {}
        for number, judgment in enumerate(judgments):
            slot = Slot.of(judgment.instance, language) if judgment.instance else Slot()
            pairs = [(key(a), key(b)) for a, b in judgment.pairs]
            pairs = [(a, b) for a, b in pairs if a and b and a != b]
            words = dict.fromkeys(word for pair in pairs for word in pair)
            found = {word: describe(word, start, slot) for word in words}
            # The pairs of one ranking are not independent: n words say about n - 1 things.
            weight = min(1, (len(words) - 1) / max(len(pairs), 1))
            for pair in pairs:
                ids = [numbers.setdefault(word, len(numbers)) for word in pair]
                rows.append([weight, number, *ids, *(found[pair[0]] - found[pair[1]])])
        table = np.array(rows).reshape(-1, 6 + _COUNT)
        ids_of = table[:, 1:4].astype(int)
        return cls(table[:, 5:], table[:, 4], table[:, 0], ids_of[:, 0], ids_of[:, 1:], [*numbers])

    def where(self, kept: np.ndarray) -> "Pairs":
        columns = (self.rows, self.default, self.weights, self.judgment, self.words)
        return Pairs(*(column[kept] for column in columns), self.vocabulary)  # type: ignore[call-arg]


def describe(word: str, start: Profile, slot: Slot = default.NO_SENTENCE) -> np.ndarray:
    """The default's points, those with what `start` was told, and the traits."""
    points = default.simplicity(word, start.language, slot)
    return np.array([points, points + start.shift(word), *traits(word, start.language)])


def posterior(pairs: Pairs, account: Sequence[int]) -> tuple[np.ndarray, np.ndarray, float]:
    """One account's coefficients, their precision matrix, and its log evidence (by Laplace)."""
    columns = [0, *(trait + 1 for trait in account)]
    spread = ALL_TRAITS_SPREAD if len(account) == _COUNT else TRAIT_SPREAD
    precision = np.array([CONSISTENCY_SPREAD, *[spread] * len(account)]) ** -2.0
    rows, margins = pairs.rows[:, columns], pairs.rows[:, 0]
    found, loss = learner.fit(rows, precision, margins, pairs.weights)
    sureness = learner.curvature(rows, margins + rows @ found, precision, pairs.weights)
    evidence = -loss + (np.log(precision).sum() - np.linalg.slogdet(sureness)[1]) / 2
    return found, sureness, evidence


def _learn(pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    """The traits' weights and the words' own points, both on the default's scale."""
    from scipy.sparse import csr_array
    from scipy.special import softmax

    coefficients, evidence = np.zeros((len(_ACCOUNTS), 1 + _COUNT)), np.log(_PRIOR)
    for at, account in enumerate(_ACCOUNTS):
        found, _, log_evidence = posterior(pairs, account)
        coefficients[at, [0, *(trait + 1 for trait in account)]] = found
        evidence[at] += log_evidence
    belief = softmax(evidence)
    mean = belief @ coefficients if belief[0] < DOUBT else coefficients[0]

    count = len(pairs.rows)
    cells = np.tile([1.0, -1.0], count), (np.arange(count).repeat(2), pairs.words.ravel())
    appears = csr_array(cells, shape=(count, len(pairs.vocabulary)))
    margins = pairs.rows[:, 0] + pairs.rows @ mean
    own, _ = learner.fit(appears, WORD_SPREAD**-2, margins, pairs.weights)
    own[abs(own) < LEAST_WORD_POINTS] = 0
    consistency = max(1 + mean[0], LEAST_CONSISTENCY)
    return mean[1:] / consistency, own / consistency


def _agreement(pairs: Pairs) -> Agreement:
    """Better means by a one-sided sign test, over the judgments on which the two differ."""
    from scipy.special import bdtrc

    numbers, judgment = np.unique(pairs.judgment, return_inverse=True)
    margins = pairs.rows[:, 0].copy()
    for fold in range(FOLDS if len(numbers) > 1 else 0):
        held = judgment % FOLDS == fold
        weights, own = _learn(pairs.where(~held))
        margins[held] += pairs.rows[held, 1:] @ weights + own[pairs.words[held]] @ [1, -1]
    mine, usual = ((np.sign(found.round(9)) + 1) / 2 for found in (margins, pairs.default))
    gains = np.bincount(judgment, mine - usual)
    wins, losses = int(np.sum(gains > 0)), int(np.sum(gains < 0))
    better = wins and gains.sum() > 0 and bdtrc(wins - 1, wins + losses, 0.5) < SIGNIFICANCE
    return Agreement(len(numbers), len(mine), float(mine.mean()), float(usual.mean()), bool(better))


def _pairs(judgments: Sequence[Judgment], start: Profile) -> Pairs:
    # What the reader knows came with these same answers, so it must not help to predict them.
    return Pairs.of(judgments, replace(start, weights={}, words={}, known=(), hard=()))


def fit(judgments: Sequence[Judgment], start: Profile) -> Profile:
    """`start` with what the judgments teach. It gives the language and the word lists."""
    pairs = _pairs(judgments, start)
    if not len(pairs.rows):
        return replace(start, weights={}, words={})
    weights, own = (numbers.clip(-10, 10).round(2).tolist() for numbers in _learn(pairs))
    return replace(
        start,
        weights={name: weight for name, weight in zip(TRAITS, weights, strict=True) if weight},
        words={word: points for word, points in zip(pairs.vocabulary, own, strict=True) if points},
    )


def cross_validate(judgments: Sequence[Judgment], start: Profile) -> Agreement | None:
    """Whole judgments are held out. None if there is no pair to agree on."""
    pairs = _pairs(judgments, start)
    return _agreement(pairs) if len(pairs.rows) else None
