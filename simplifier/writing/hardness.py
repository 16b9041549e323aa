"""The chance that a reader finds a word hard: a small network over the clues."""

import json
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from simplifier.writing.clues import NAMES

WEIGHTS = Path(__file__).parents[1] / "data" / "hard-words.json"
THRESHOLD = 0.45  # The best macro-F1 in cross-validation.


@dataclass(frozen=True)
class Model:
    """One hidden layer, over the standardised clues that `names` lists."""

    names: np.ndarray
    mean: np.ndarray
    scale: np.ndarray
    hidden: np.ndarray
    output: np.ndarray

    def inputs(self, rows: np.ndarray) -> np.ndarray:
        chosen = rows[:, [NAMES.index(name) for name in self.names]]
        return np.c_[(chosen - self.mean) / self.scale, np.ones(len(rows))]

    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        return np.tanh(self.inputs(rows) @ self.hidden) @ self.output

    def chances(self, rows: np.ndarray) -> np.ndarray:
        return chance(self.log_odds(rows))

    def to_json(self) -> str:
        lines = (
            f'"{part.name}": {json.dumps(getattr(self, part.name).tolist(), ensure_ascii=False)}'
            for part in fields(self)
        )
        return "{\n" + ",\n".join(lines) + "\n}\n"


def chance(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2


@cache
def shipped() -> Model:
    return Model(**{name: np.array(v) for name, v in json.loads(WEIGHTS.read_bytes()).items()})
