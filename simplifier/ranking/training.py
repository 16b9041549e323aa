"""Fitting a ranker to rankings, and measuring it on those that it was not fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from simplifier.evaluation.kappa import kappa
from simplifier.ranking import learner


@dataclass(frozen=True)
class Example:
    """A row of `features` and a gold place for each word. A `family` is held out together."""

    family: str
    features: np.ndarray
    places: Sequence[float]

    def differences(self) -> np.ndarray:
        order = np.argsort(self.places, kind="stable")
        pairs = [(a, b) for a, b in combinations(order, 2) if self.places[a] < self.places[b]]
        return self.features[[a for a, _ in pairs]] - self.features[[b for _, b in pairs]]


def train(examples: Sequence[Example], penalty: float, loss: learner.Loss) -> np.ndarray:
    """The penalty is on standardised features, so that their units do not matter."""
    differences = np.concatenate([example.differences() for example in examples])
    return learner.fit(differences, penalty * (differences**2).mean(axis=0), loss=loss)[0]


def held_out_points(
    examples: Sequence[Example], penalty: float, loss: learner.Loss
) -> list[np.ndarray]:
    """Each example's points, by a model that saw nothing of its family."""
    models = {
        family: train([other for other in examples if other.family != family], penalty, loss)
        for family in {example.family for example in examples}
    }
    return [example.features @ models[example.family] for example in examples]


def groups(places: Sequence[float] | np.ndarray, margin: float = 1e-9) -> list[list[str]]:
    """The words' indexes as a ranking, lowest place first. Places within `margin` are tied."""
    found: list[list[str]] = []
    first = -np.inf
    for at in np.argsort(places):
        if places[at] - first > margin:
            found.append([])
            first = places[at]
        found[-1].append(str(at))
    return found


def agreement(
    examples: Sequence[Example], points: Sequence[np.ndarray], margin: float = 1e-9
) -> float:
    pairs = zip(points, examples, strict=True)
    return kappa((groups(-found, margin), groups(example.places)) for found, example in pairs)
