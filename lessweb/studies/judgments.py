"""Reading what people answered. `lessweb.studies.tasks` gives the shape of each answer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from lessweb.datasets import storage
from lessweb.projects.models import Project
from lessweb.studies.models import Assignment, Participant, Study, Task, Unit
from lessweb.studies.tasks import Answer
from lessweb.studies.tasks.judge import Verdict, verdict
from simplifier.instances import Instance
from simplifier.messages import UserError

BLOCK = 500


@dataclass(frozen=True)
class Answered:
    """A person's current judgment of one item. `words` were shown with it, in a shuffled order."""

    task: str
    answer: Answer
    instance: Instance
    words: tuple[str, ...]
    language: str
    user_id: int
    study_id: int
    dataset_id: int
    position: int


def unit_blocks(study: Study, rows: QuerySet[Assignment]) -> Iterator[QuerySet[Assignment]]:
    """The rows a few hundred units at a time, in order, so that memory stays flat."""
    for start in range(0, study.size, BLOCK):
        units = study.units.filter(index__gte=start, index__lt=start + BLOCK)
        yield rows.filter(unit__in=units.values("pk"))


def by_unit(study: Study, **where: Any) -> Iterator[list[tuple[Unit, dict[int, Answer]]]]:
    """In blocks: each unit that has counted answers, with those answers by participant id."""
    for block in unit_blocks(study, Assignment.objects.counted().filter(**where)):
        answers: dict[int, dict[int, Answer]] = defaultdict(dict)
        rows = block.order_by("participant").values_list("unit", "participant", "answer")
        for unit, participant, answer in rows:
            answers[unit][participant] = answer or {}
        if answers:
            units = Unit.objects.filter(pk__in=list(answers)).order_by("index")
            yield [(unit, answers[unit.pk]) for unit in units]


def verdicts(study: Study) -> dict[tuple[int, str], Verdict]:
    """A Judge study's verdict for each (position, word), after adjudication. Words that nobody
    has judged are absent. Excluded people, rejected answers, practice and checks do not count."""
    if study.task != Task.JUDGE:
        raise UserError("Only a Judge study has verdicts.")
    return {
        (unit.position, word): verdict(list(answers.values()), word, unit.decisions.get(word))
        for block in by_unit(study)
        for unit, answers in block
        for word in unit.words
    }


def participants_in(project: Project) -> QuerySet[Participant]:
    """One row for each person and study. Who they are, and their group, is for owners alone."""
    return Participant.objects.filter(
        study__dataset__project=project, study__dataset__deleted_at=None
    )


def current_judgments(
    project: Project, *, user: Any = None, reader_group: str = "", tasks: Iterable[str] = ()
) -> Iterator[Answered]:
    """The counted judgments, in all the project's studies, of one user (or user id), of everyone
    who named this `ReaderGroup` in any of them, or else of all. `tasks` narrows the task types."""
    people = participants_in(project)
    if reader_group:
        people = people.filter(user__in=people.filter(reader_group=reader_group).values("user"))
    if user is not None:
        people = people.filter(user=user)
    users = dict(people.values_list("pk", "user"))
    studies = Study.objects.filter(
        pk__in=people.values("study"), task__in=list(tasks) or list(Task)
    )
    for study in studies.select_related("dataset").order_by("pk"):
        dataset = study.dataset
        for block in by_unit(study, participant__in=list(users)):
            instances = storage.instances_at(dataset, [unit.position for unit, _ in block])
            for unit, answers in block:
                for person, answer in answers.items():
                    item = (instances[unit.position], unit.words, dataset.language)
                    where = (users[person], study.pk, dataset.pk, unit.position)
                    yield Answered(study.task, answer, *item, *where)
