from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any

from django.http import QueryDict

from lessweb.studies.models import Unit
from simplifier.evaluation import agreement

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Answer = dict[str, Any]
PASS_MARK = 0.8


class TaskType:
    """Its form is templates/studies/tasks/NAME.html. Words reach it in the person's own order."""

    purpose: "StrOrPromise"
    question: "StrOrPromise"
    measure_name: "StrOrPromise"
    dataset_tasks: tuple[str, ...] = ("substitute",)
    fewest_words = 0
    makes_gold = False
    word_actions: tuple[str, ...] = ()  # What a reviewer may decide about a word.
    parts: Mapping[str, "StrOrPromise"] = {}  # Questions whose agreement is also given alone.

    def from_form(self, data: QueryDict, shown: Sequence[str]) -> Answer:
        """What the form holds, complete or not. `clean` checks it."""
        raise NotImplementedError

    def form(self, answer: Answer, shown: Sequence[str]) -> dict[str, Any]:
        """The template's context, filled in with an answer that may be empty or incomplete."""
        raise NotImplementedError

    def clean(self, answer: Answer, words: Sequence[str], target: str) -> Answer:
        """The one way to write this answer, or a UserError in plain words."""
        raise NotImplementedError

    def describe(self, answer: Answer) -> list[str]:
        """Lines for a person to read."""
        raise NotImplementedError

    def values(self, answer: Answer, unit: Unit) -> Mapping[Any, Any]:
        """The answer as values that `measure` compares, one for each question in it."""
        raise NotImplementedError

    def measure(self, items: Iterable[Sequence[Any]]) -> agreement.Agreement:
        return agreement.alpha(items)

    def disagreement(self, answers: Sequence[Answer], unit: Unit) -> float:
        """From 0 to 1, for two answers or more."""
        return mean_split(self.values(answer, unit) for answer in answers)

    def passes(self, answer: Answer, known: Answer) -> bool:
        """Whether an answer to a check item is close enough to the known one."""
        return answer == known

    def gold(self, answers: Sequence[Answer], unit: Unit, target: str) -> Sequence[str]:
        """The item's gold cells, after the reviewer's decisions."""
        return ()

    def scores(self, answers: Sequence[Answer], unit: Unit, own: Sequence[str]) -> dict[str, float]:
        """From 0 to 1, for the system that gave the words in `own`, by key of `score_names`."""
        return {}

    score_names: Mapping[str, "StrOrPromise"] = {}


def mean_split(answers: Iterable[Mapping[Any, Hashable]]) -> float:
    by_question = defaultdict(list)
    for answer in answers:
        for question, value in answer.items():
            by_question[question].append(value)
    return fmean(map(agreement.split, by_question.values())) if by_question else 0.0


def whole_number(text: object) -> int | None:
    return int(text) if isinstance(text, str) and text.isdecimal() and len(text) < 6 else None
