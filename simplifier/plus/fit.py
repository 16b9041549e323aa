"""Fit the weights of `less-plus` to the model-labelled instances in data/training.

    python -m simplifier.plus.fit            prints cross-validated scores, and writes the weights

Each line there is a sentence with its target in [brackets], then substitutes, best first.
"""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from simplifier import systems
from simplifier.evaluation import metrics
from simplifier.instances import Instance
from simplifier.plus.ranker import WEIGHTS, Learned
from simplifier.text import make_instance

FOLDER = WEIGHTS.with_name("training")
VOTES = (8, 4, 3, 2, 1, 1, 1, 1)
PENALTY = 0.3
FOLDS = 5


@dataclass
class Example:
    instance: Instance
    lemma: str
    words: list[str]
    rows: list[dict[tuple[str, str], float]]


def read_training() -> Iterator[Instance]:
    for path in sorted(FOLDER.glob("*.txt")):
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            text, _, answers = line.partition("|")
            before, _, rest = text.strip().partition("[")
            target, _, after = rest.partition("]")
            gold = [w for w, n in zip(answers.split(","), VOTES, strict=False) for _ in range(n)]
            yield make_instance(before + target + after, target, len(before), gold)


def examples() -> list[Example]:
    system = systems.load("less-plus")
    scorers = [scorer for scorer in system.scorers if isinstance(scorer, Learned)]
    made = []
    for context in system.contexts(list(read_training())):
        # Only the lexicon's, so that the weights do not depend on what else is installed.
        kept = [c for c in system.candidates(context) if not c.dropped and c.source == "lexicon"]
        rows: list[dict[tuple[str, str], float]] = [{} for _ in kept]
        for scorer in scorers if kept else ():
            for row, part in zip(rows, scorer.extract(context, kept), strict=True):
                row.update({(scorer.name, name): float(value) for name, value in part.items()})
        words = [context.as_written(candidate) for candidate in kept]
        made.append(Example(context.instance, context.reading.lemma, words, rows))
    return made


def fit(data: list[Example]) -> dict[tuple[str, str], float]:
    """A softmax over each instance's candidates is drawn toward the shares of the votes. A word
    that several senses offer has the sum of their probabilities."""
    data = [example for example in data if set(example.words) & set(example.instance.gold)]
    names = sorted({name for example in data for row in example.rows for name in row})
    matrix = np.array([[row.get(n, 0.0) for n in names] for e in data for row in e.rows])
    pairs = [(number, word) for number, example in enumerate(data) for word in example.words]
    numbers = {pair: number for number, pair in enumerate(dict.fromkeys(pairs))}
    instance, word = np.array([(pair[0], numbers[pair]) for pair in pairs]).T
    votes = np.array([data[number].instance.gold.count(text) for number, text in numbers], float)
    owner = np.array([number for number, _ in numbers])
    share = votes / np.bincount(owner, votes)[owner]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(matrix @ weights, -60, 60))
        chance = odds / np.bincount(instance, odds)[instance]
        of_word = np.bincount(word, chance)
        gradient = matrix.T @ (chance - share[word] * chance / of_word[word])
        value = -share @ np.log(of_word) + PENALTY * weights @ weights
        return value, gradient + 2 * PENALTY * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.round(3).tolist(), strict=True))


def predict(example: Example, weights: dict[tuple[str, str], float]) -> list[str]:
    scores = [sum(weights.get(n, 0) * value for n, value in row.items()) for row in example.rows]
    return [example.words[at] for at in np.argsort(np.negative(scores), kind="stable")]


def cross_validate(data: list[Example]) -> dict[str, float]:
    """Folds are split by the target's lemma."""
    folds = [zlib.crc32(example.lemma.encode()) % FOLDS for example in data]
    fitted = [fit([e for e, f in zip(data, folds, strict=True) if f != k]) for k in range(FOLDS)]
    found = [predict(example, fitted[fold]) for example, fold in zip(data, folds, strict=True)]
    return metrics.evaluate([example.instance for example in data], found).values


def main() -> None:
    data = examples()
    scores = ", ".join(f"{key} {value:.3f}" for key, value in cross_validate(data).items())
    print(f"{len(data)} instances, cross-validated: {scores}")
    modules: dict[str, dict[str, float]] = {}
    for (module, name), weight in fit(data).items():
        modules.setdefault(module, {})[name] = weight
    WEIGHTS.write_text(json.dumps(modules, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
