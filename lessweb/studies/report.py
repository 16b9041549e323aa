"""A study's agreement and its systems' human scores."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db.models import F, Sum

from lessweb.core import wording
from lessweb.jobs import queue
from lessweb.studies import judgments
from lessweb.studies.models import Report, Study
from lessweb.studies.places import locked
from lessweb.studies.tasks import TASKS
from simplifier.evaluation import agreement, intervals
from simplifier.evaluation.measures import Measure
from simplifier.messages import Message

MATRIX_PEOPLE = 30
INLINE_PAIRS = 20_000
Z = 1.959964


def compute(study: Study) -> dict[str, Any]:
    """As JSON. An agreement is {"value", "reason"}, and one of the two is None.

    `overall` and `parts` are agreements. `matrix` is {participant id: {participant id: agreement}}
    for the busiest people. `systems` has each one's `name`, `items` and `scores`, which are
    {key: [mean, low, high]}. Every item weighs the same, however many people judged it.
    """
    task, shared = TASKS[study.task], 0
    questions: dict[tuple[int, Any], list[Any]] = defaultdict(list)
    people: dict[int, dict[Any, Any]] = defaultdict(dict)
    rows: list[list[list[float]]] = [[] for _ in study.systems]
    for block in judgments.by_unit(study):
        for unit, answers in block:
            shared += len(answers) > 1
            for person, answer in answers.items():
                for question, value in task.values(answer, unit).items():
                    questions[unit.pk, question].append(value)
                    people[person][unit.pk, question] = value
            for found, own in zip(rows, unit.sources, strict=bool(task.score_names)):
                if scores := task.scores([*answers.values()], unit, [unit.words[n] for n in own]):
                    found.append([scores[key] for key in task.score_names])
    busiest = sorted(sorted(people, key=lambda person: -len(people[person]))[:MATRIX_PEOPLE])
    matrix: dict[str, dict[str, Any]] = {str(person): {} for person in busiest}
    for a, b, value in agreement.between_people({p: people[p] for p in busiest}, task.measure):
        matrix[str(a)][str(b)] = matrix[str(b)][str(a)] = _json(value)
    return {
        "shared": shared,
        "overall": _json(task.measure(questions.values())),
        "parts": {
            part: _json(task.measure(v for (_, asked), v in questions.items() if asked[0] == part))
            for part in task.parts
        },
        "matrix": matrix,
        "people": len(people),
        "systems": [
            {"name": name, "items": len(found), "scores": _scores([*task.score_names], found)}
            for name, found in zip(study.systems, rows, strict=True)
            if task.score_names
        ],
    }


def latest(study: Study) -> tuple[dict[str, Any] | None, bool]:
    """The report and whether it is current. A large study's is made by a worker, and until then
    the previous one, if any, is returned."""
    stored = Report.objects.filter(study=study).first()
    if stored and stored.revision == study.revision:
        return stored.data, True
    pairs = study.units.filter(answered__gt=0).aggregate(n=Sum(F("answered") * F("answered")))["n"]
    if (pairs or 0) <= INLINE_PAIRS:
        return compute(study), True
    if not queue.pending(group := f"report:{study.pk}"):
        queue.enqueue(Reporting, group, [{"study": study.pk}])
    return stored.data if stored else None, False


class Reporting(queue.Handler):
    def __init__(self, study: int) -> None:
        self.study_id = study

    def compute(self) -> dict[str, Any]:
        study = Study.objects.get(pk=self.study_id)
        return {"revision": study.revision, "data": compute(study)}

    def store(self, result: dict[str, Any]) -> None:
        with locked(self.study_id, changes_answers=False) as study:
            named = result["data"]["matrix"]
            if study.participants.filter(pk__in=list(named)).count() == len(named):  # None erased.
                Report.objects.update_or_create(study=study, defaults=result)

    def fail(self, reason: Message) -> None:
        """The next visit asks for it again."""


def _json(found: agreement.Agreement) -> dict[str, Any]:
    return {"value": found.value, "reason": found.reason and wording.to_json(found.reason)}


def _scores(keys: Sequence[str], rows: list[list[float]]) -> dict[str, list[float]]:
    if not rows:
        return {}
    table = np.array(rows)
    measure = Measure(dict.fromkeys(keys, ""), (), len(keys), lambda *_: ())
    means, bounds = measure.totals(table), intervals.bootstrap(measure, table)
    for key, column in zip(keys, table.T, strict=True):
        if np.ptp(column) == 0:  # Resampling equal items would claim certainty.
            bounds[key] = _wilson(means[key], len(rows))
    return {key: [means[key], *bounds[key]] for key in keys}


def _wilson(share: float, count: int) -> tuple[float, float]:
    centre, scale = share + Z**2 / (2 * count), 1 + Z**2 / count
    half = Z * (share * (1 - share) / count + Z**2 / (4 * count**2)) ** 0.5
    return max(0.0, (centre - half) / scale), min(1.0, (centre + half) / scale)
