"""Fit the hardness model to the Spanish training set of CWI 2018 (Yimam et al. 2018).

python -m simplifier.writing.fit es_train.tsv            cross-validates, and writes the weights
python -m simplifier.writing.fit es_train.tsv --ablate   scores it without each group of clues
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from simplifier.writing import cwi
from simplifier.writing.clues import GROUPS, NAMES
from simplifier.writing.hardness import THRESHOLD, WEIGHTS, Model, chance

UNITS = 16
PENALTY = 15.0
FOLDS = 5


def fit(rows: np.ndarray, labels: np.ndarray, names: Sequence[str] = NAMES) -> Model:
    chosen = rows[:, [NAMES.index(name) for name in names]]
    mean, scale = chosen.mean(axis=0).round(4), chosen.std(axis=0).round(4).clip(0.01)
    model = Model(np.array(names), mean, scale, np.zeros(0), np.zeros(0))
    inputs = model.inputs(rows)

    def layers(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return weights[:-UNITS].reshape(-1, UNITS), weights[-UNITS:]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        hidden, output = layers(weights)
        units = np.tanh(inputs @ hidden)
        odds = units @ output
        error = chance(odds) - labels
        value = np.logaddexp(0, odds).sum() - labels @ odds + PENALTY * weights @ weights
        inner = inputs.T @ (np.outer(error, output) * (1 - units**2))
        return value, np.r_[inner.ravel(), units.T @ error] + 2 * PENALTY * weights

    start = np.random.default_rng(0).normal(0, 0.1, (inputs.shape[1] + 1) * UNITS)
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    hidden, output = layers(best.round(4))
    return replace(model, hidden=hidden, output=output)


def cross_validate(rows: np.ndarray, labels: np.ndarray, names: Sequence[str] = NAMES) -> float:
    """Folds are runs of rows, so that an article is seldom on both sides."""
    folds = np.arange(len(rows)) * FOLDS // len(rows)
    chances = np.zeros(len(rows))
    for fold in range(FOLDS):
        held = folds == fold
        chances[held] = fit(rows[~held], labels[~held], names).chances(rows[held])
    return cwi.macro_f1(labels, chances >= THRESHOLD)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--ablate", action="store_true")
    args = parser.parse_args()
    read = cwi.read(args.file.read_bytes())
    rows, labels = cwi.clues_of(read), np.array([int(row.label) for row in read])
    print(f"{len(rows)} rows, cross-validated macro-F1 {cross_validate(rows, labels):.4f}")
    if not args.ablate:
        WEIGHTS.write_text(fit(rows, labels).to_json(), encoding="utf-8")
        return
    for group, left_out in GROUPS.items():
        names = [name for name in NAMES if name not in left_out]
        print(f"without {group}: {cross_validate(rows, labels, names):.4f}")


if __name__ == "__main__":
    main()
