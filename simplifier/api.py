"""The library in a few calls. docs/library.md has examples."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simplifier import formats, morphology, systems
from simplifier.evaluation.metrics import evaluate
from simplifier.instances import Instance
from simplifier.text import make_instance

if TYPE_CHECKING:
    from simplifier.pipeline.result import Result

__all__ = ["evaluate", "inflect", "read", "read_predictions", "simplify", "simplify_all", "warm_up"]


def read(path: str | PathLike[str]) -> list[Instance]:
    """A dataset in any layout. A bad row raises UserError, which names its line."""
    return formats.read_instances(Path(path).read_bytes(), Path(path).name).strict()


def read_predictions(
    path: str | PathLike[str], instances: Sequence[Instance]
) -> formats.Predictions:
    return formats.read_predictions(Path(path).read_bytes(), instances, Path(path).name)


def simplify(
    sentence: str,
    target: str,
    system: str = systems.DEFAULT,
    settings: Mapping[str, Any] | None = None,
    start: int | None = None,
) -> "Result":
    return next(simplify_all([make_instance(sentence, target, start)], system, settings))


def simplify_all(
    instances: Iterable[Instance],
    system: str = systems.DEFAULT,
    settings: Mapping[str, Any] | None = None,
) -> Iterator["Result"]:
    return systems.load(system, settings).simplify(instances)


def inflect(lemma: str, upos: str, features: str) -> str:
    """`features` are as in Universal Dependencies: "Gender=Fem|Number=Plur"."""
    return morphology.inflect(lemma, upos, morphology.parse_features(features))


def warm_up() -> None:
    """Load the default system now, so that the first real call is fast."""
    simplify("Fue una tarea hardua.", "hardua")  # A misspelling opens the dictionary too.
