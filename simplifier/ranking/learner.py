"""The pairwise linear learner behind every fitted ranker.

A row of `differences` is the features of the easier word of a pair minus those of the harder.
"""

from typing import Any, Literal

import numpy as np

Loss = Literal["logistic", "hinge"]


def sigmoid(margins: Any) -> Any:
    return 0.5 + 0.5 * np.tanh(margins / 2)


def fit(
    differences: Any,
    precision: float | np.ndarray,
    offsets: float | np.ndarray = 0.0,
    weights: float | np.ndarray = 1.0,
    loss: Loss = "logistic",
) -> tuple[np.ndarray, float]:
    """The coefficients, and the penalised loss that they reach. `differences` may be sparse.

    `offsets` are the margins that another ranker already gives, so the penalty `precision` draws
    the result toward that ranker. `weights` are the rows'. "hinge" is a linear SVM's squared hinge.
    """
    from scipy.optimize import minimize

    def objective(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        margins = differences @ coefficients + offsets
        if loss == "hinge":
            short = np.maximum(1 - margins, 0)
            losses, slopes = short**2, -2 * short
        else:
            losses, slopes = np.logaddexp(0, -margins), -sigmoid(-margins)
        pull = precision * coefficients
        value = np.sum(weights * losses) + pull @ coefficients / 2
        return value, differences.T @ (weights * slopes) + pull

    found = minimize(objective, np.zeros(differences.shape[1]), jac=True, method="L-BFGS-B")
    return found.x, float(found.fun)


def curvature(
    differences: np.ndarray, margins: np.ndarray, precision: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """The logistic loss's Hessian: how sure the data and the penalty are of each direction."""
    chance = sigmoid(margins)
    return (differences.T * (weights * chance * (1 - chance))) @ differences + np.diag(precision)
