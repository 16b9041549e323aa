"""Fit the rankers' shipped weights, and print their held-out figures.

    python -m scripts.fit_rankers DATA

DATA has semeval2012/trial/, english/word_complexity.tsv and cwi2018/es_{train,dev}.tsv.
The table en-simplewiki is installed if it is absent.
"""

import argparse
import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from simplifier import systems
from simplifier.evaluation.kappa import places
from simplifier.formats import semeval
from simplifier.instances import Instance
from simplifier.ranking import default, features, learner, parts, scorers, training
from simplifier.ranking.slot import Slot
from simplifier.ranking.training import Example
from simplifier.rankings import to_groups
from simplifier.recipes.ranking import svm_inputs

PENALTY = 30.0
SVM_PENALTY = 1.0
KEPT_OF_OFFSET = 0.8  # A mean of a few ratings is noisy, so a word's offset is drawn toward 0.
LEAST_OFFSET = 0.1
HARD_RATING = (
    3.0  # On a scale of 1 to 6, where 3 is "moderately simple" and 4 "moderately complex".
)
RATINGS = "Maddela and Xu 2018 (MIT)"
TRIAL = "the SemEval-2012 Task 1 trial set, Specia et al. 2012"


def write(name: str, fitted_on: str, **content: Any) -> None:
    text = json.dumps({"fitted_on": fitted_on, **content}, ensure_ascii=False, indent=0)
    (features.DATA / f"{name}.json").write_text(text + "\n", encoding="utf-8")


def rounded(numbers: np.ndarray) -> list[float]:
    return np.round(numbers, 4).tolist()


def fit_ratings(data: Path) -> dict[str, float]:
    lines = (data / "english/word_complexity.tsv").read_text(encoding="utf-8").splitlines()
    cells = (line.split("\t") for line in lines if "\t" in line)
    rated = {word: float(rating) for word, rating in sorted(cells) if word.islower()}
    rows, values = np.array([features.rating_features(w) for w in rated]), list(rated.values())
    line = np.linalg.lstsq(rows, values)[0]
    offsets = zip(rated, np.round(KEPT_OF_OFFSET * (values - rows @ line), 1).tolist(), strict=True)
    kept = {word: offset for word, offset in offsets if abs(offset) > LEAST_OFFSET}
    write("en-ratings", RATINGS, line=rounded(line), offsets=kept)
    return rated


def rows_of(words: list[str], slot: Slot, language: str) -> np.ndarray:
    return np.array(
        [list(features.all_features(w.lower(), slot, language).values()) for w in words]
    )


def fit_default(
    language: str,
    source: str,
    examples: list[Example],
    labels: list[tuple[str, bool]],
    **borrowed: float,
) -> np.ndarray:
    """`labels` say which words are hard, to turn points into a difficulty.

    `borrowed` are the weights of features that never vary in the examples.
    """
    names = features.all_features("a", Slot(), language)
    weights = training.train(examples, PENALTY, "logistic")
    weights += [borrowed.get(name, 0.0) for name in names]
    points = rows_of([word for word, _ in labels], Slot(), language) @ weights
    signs = np.array([[1 if hard else -1] for _, hard in labels])
    difficulty, _ = learner.fit(signs * np.column_stack([points, np.ones(len(points))]), 0.01)
    named = dict(zip(names, rounded(weights), strict=True))
    write(language, source, weights=named, difficulty=rounded(difficulty))
    return weights


def trial(data: Path) -> list[tuple[str, Instance, list[int]]]:
    """Each instance with its lexical item and its options' gold places."""
    names = ("contexts.xml", "substitutions", "substitutions.gold-rankings")
    files = [(data / "semeval2012/trial" / name).read_bytes() for name in names]
    blocks = re.findall(r'<lexelt item="(\w+)(.*?)</lexelt>', files[0].decode(), re.DOTALL)
    items = [item for item, block in blocks for _ in range(block.count("<instance"))]
    return [
        (item, instance, [places(to_groups(instance.gold))[word] for word in instance.options])
        for item, instance in zip(items, semeval.read(*files).strict(), strict=True)
    ]


def fit_english(data: Path) -> None:
    rated = fit_ratings(data)
    examples = [
        Example(item, rows_of(list(instance.options), Slot.of(instance, "en"), "en"), gold)
        for item, instance, gold in trial(data)
    ]
    labels = [(word, rating > HARD_RATING) for word, rating in rated.items()]
    fit_default("en", f"{TRIAL}; {RATINGS}", examples, labels)
    points = training.held_out_points(examples, PENALTY, "logistic")
    for margin in (1e-9, 0.05, 0.1, 0.2):
        value = training.agreement(examples, points, margin)
        print(f"rank-plus, en, trial, by held-out item, ties within {margin:.2f}: {value:.3f}")


def fit_svm(data: Path) -> None:
    inputs, _ = svm_inputs(systems.settings_for("annlor-svm"))
    examples = []
    for item, instance, gold in trial(data):
        context = parts.NoTagger("en").context(instance, [])
        words = parts.Given().generate(context, [])
        columns = [scorers.scale(scorer.score(context, words)) for scorer in inputs]
        examples.append(Example(item, np.array(columns).T, gold))
    weights = rounded(training.train(examples, SVM_PENALTY, "hinge"))
    write("en-svm", TRIAL, weights=dict(zip((s.name for s in inputs), weights, strict=True)))
    value = training.agreement(examples, training.held_out_points(examples, SVM_PENALTY, "hinge"))
    print(f"annlor-svm, trial, by held-out item: {value:.3f}")


def cwi(path: Path) -> tuple[list[Example], list[tuple[str, bool]]]:
    """A sentence's words, ordered by how many people marked them. Names are left out.

    So are phrases: people seldom mark the same span, which makes every phrase look easy.
    """
    sentences: dict[str, dict[str, float]] = defaultdict(dict)
    for line in path.read_text(encoding="utf-8").splitlines():
        cells = line.split("\t")
        if cells[4].islower() and cells[4].isalpha():
            sentences[cells[1]][cells[4]] = float(cells[-1])
    examples = [
        Example(sentence, rows_of(list(words), Slot(), "es"), list(words.values()))
        for sentence, words in sentences.items()
    ]
    shares = (item for words in sentences.values() for item in words.items())
    return examples, [(word, share > 0) for word, share in shares]


def fit_spanish(data: Path) -> None:
    source = "the CWI 2018 Spanish training set, Yimam et al. 2018; phrases as in English"
    phrase = default.fitted("en")["weights"]["extra_words"]
    weights = fit_default("es", source, *cwi(data / "cwi2018/es_train.tsv"), extra_words=phrase)
    examples, labels = cwi(data / "cwi2018/es_dev.tsv")
    pairs = np.concatenate([example.differences() for example in examples])
    for name, margins in (("rank-plus", pairs @ weights), ("frequency", pairs[:, 0])):
        print(
            f"{name}, es, CWI dev, untied pairs in order: {np.mean(np.sign(margins) + 1) / 2:.3f}"
        )
    slope, intercept = default.fitted("es")["difficulty"]
    right = [(slope * default.simplicity(w, "es") + intercept > 0) == hard for w, hard in labels]
    easy = 1 - np.mean([hard for _, hard in labels])
    print(f"difficulty, es, CWI dev, words right: {np.mean(right):.3f} (all as easy: {easy:.3f})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    for fit in (fit_english, fit_svm, fit_spanish):
        fit(folder)
