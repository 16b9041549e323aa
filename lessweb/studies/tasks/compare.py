from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lessweb.studies.models import Unit
from lessweb.studies.tasks.base import Answer, TaskType
from simplifier.messages import UserError


class Compare(TaskType):
    purpose = _("People choose the better of two systems' sentences, or neither.")
    question = _("Which new sentence is better?")
    measure_name = _("Krippendorff's alpha (nominal)")
    fewest_words = 2
    score_names = {
        "better": _("Chosen as better"),
        "neither": _("Neither is better"),
        "points": _("Chosen, with ties as half"),
    }

    def from_form(self, data: QueryDict, shown: Sequence[str]) -> Answer:
        choices = {"1": shown[0], "2": shown[1], "neither": None}
        chosen = data.get("better", "")
        return {"better": choices[chosen]} if chosen in choices else {}

    def form(self, answer: Answer, shown: Sequence[str]) -> dict[str, Any]:
        words = [(word, answer.get("better") == word) for word in shown]
        return {"words": words, "neither": answer == {"better": None}}

    def clean(self, answer: Answer, words: Sequence[str], target: str) -> Answer:
        if answer.get("better", "") not in (*words, None):
            raise UserError("Choose one answer.")
        return {"better": answer["better"]}

    def describe(self, answer: Answer) -> list[str]:
        return [answer["better"] or gettext("Neither is better")]

    def values(self, answer: Answer, unit: Unit) -> Mapping[Any, Any]:
        """The number of the system chosen, so that a value means the same on every item."""
        return {"": unit.words.index(answer["better"]) if answer["better"] else -1}

    def scores(self, answers: Sequence[Answer], unit: Unit, own: Sequence[str]) -> dict[str, float]:
        better = fmean(answer["better"] in own for answer in answers)
        neither = fmean(answer["better"] is None for answer in answers)
        return {"better": better, "neither": neither, "points": better + neither / 2}
