from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from lessweb.studies.models import Unit
from lessweb.studies.tasks.base import Answer, TaskType, whole_number
from simplifier.evaluation import agreement
from simplifier.messages import UserError

STEPS = {
    1: pgettext_lazy("a word", "Very easy"),
    2: pgettext_lazy("a word", "Easy"),
    3: pgettext_lazy("a word", "Not easy, not hard"),
    4: pgettext_lazy("a word", "Hard"),
    5: pgettext_lazy("a word", "Very hard"),
}


class Rate(TaskType):
    purpose = _("People say how hard the target is for them, in five steps.")
    question = _("How hard is the marked word for you?")
    measure_name = _("Krippendorff's alpha (ordinal)")
    dataset_tasks = ("substitute", "rank")

    def from_form(self, data: QueryDict, shown: Sequence[str]) -> Answer:
        return {"difficulty": whole_number(data.get("difficulty"))}

    def form(self, answer: Answer, shown: Sequence[str]) -> dict[str, Any]:
        return {"steps": STEPS.items(), "chosen": answer.get("difficulty")}

    def clean(self, answer: Answer, words: Sequence[str], target: str) -> Answer:
        step = answer.get("difficulty")
        if type(step) is not int or step not in STEPS:
            raise UserError("Choose one answer.")
        return {"difficulty": step}

    def describe(self, answer: Answer) -> list[str]:
        return [f"{answer['difficulty']} · {STEPS[answer['difficulty']]}"]

    def values(self, answer: Answer, unit: Unit) -> Mapping[Any, Any]:
        return {"": answer["difficulty"]}

    def measure(self, items: Iterable[Sequence[Any]]) -> agreement.Agreement:
        return agreement.alpha(items, "ordinal")

    def disagreement(self, answers: Sequence[Answer], unit: Unit) -> float:
        steps = [answer["difficulty"] for answer in answers]
        return fmean(abs(a - b) for a, b in combinations(steps, 2)) / (len(STEPS) - 1)

    def passes(self, answer: Answer, known: Answer) -> bool:
        return abs(answer["difficulty"] - known["difficulty"]) <= 1
