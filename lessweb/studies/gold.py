"""Freezing a study's answers as a gold version."""

from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import Sum
from django.utils.translation import gettext

from lessweb.datasets import storage
from lessweb.datasets.models import Dataset, GoldVersion
from lessweb.jobs import queue
from lessweb.studies import judgments
from lessweb.studies.models import Participant, Study, Task
from lessweb.studies.places import locked
from lessweb.studies.tasks import TASKS
from simplifier.messages import Message, UserError

INLINE_JUDGMENTS = 20_000


@dataclass
class Draft:
    """Gold cells by position, or by unit index when they go to a ranking dataset of their own."""

    cells: dict[int, list[str]] = field(default_factory=dict)
    people: set[int] = field(default_factory=set)
    judgments: int = 0


def freeze(
    study: Study, name: str = "", reader_group: str = "", participant: Participant | None = None
) -> GoldVersion:
    """From everyone, one reader group or one person. Reviewers can read its name, so the default
    never names the group.

    Rankings of a substitute dataset go to a ranking dataset that the first freeze creates, so
    that they are never scored as votes.
    """
    job = Freezing(**_arguments(study, name, reader_group, participant))
    return job.save(job.compute())


def freeze_soon(
    study: Study, name: str = "", reader_group: str = "", participant: Participant | None = None
) -> GoldVersion | None:
    """Like `freeze`, but a large study goes to a worker, and None is returned."""
    arguments = _arguments(study, name, reader_group, participant)
    chosen = study.participants.filter(pk__in=arguments["people"])
    if (chosen.aggregate(n=Sum("answered"))["n"] or 0) <= INLINE_JUDGMENTS:
        return freeze(study, name, reader_group, participant)
    queue.enqueue(Freezing, job_group(study), [arguments])
    return None


def job_group(study: Study) -> str:
    return f"freeze:{study.pk}"


def _arguments(
    study: Study, name: str, reader_group: str, participant: Participant | None
) -> dict[str, Any]:
    if not TASKS[study.task].makes_gold:
        raise UserError("This task gives scores and not gold. Export its judgments instead.")
    people, source = study.participants.filter(excluded=False), gettext("everyone")
    if reader_group:
        members = judgments.participants_in(study.dataset.project).filter(reader_group=reader_group)
        people, source = people.filter(user__in=members.values("user")), gettext("one reader group")
    if participant:
        people, source = people.filter(pk=participant.pk), participant.pseudonym
    name = name or f"{study.name} ({source})"
    return {"study": study.pk, "name": name, "people": list(people.values_list("pk", flat=True))}


class Freezing(queue.Handler):
    def __init__(self, study: int, name: str, people: list[int]) -> None:
        self.study_id, self.name, self.people = study, name, people

    def compute(self) -> Draft:
        study, draft = Study.objects.get(pk=self.study_id), Draft()
        for block in judgments.by_unit(study, participant__in=self.people):
            instances = storage.instances_at(study.dataset, [unit.position for unit, _ in block])
            for unit, answers in block:
                target = instances[unit.position].target
                if cells := TASKS[study.task].gold(list(answers.values()), unit, target):
                    draft.cells[unit.index if _apart(study) else unit.position] = list(cells)
                    draft.people.update(answers)
                    draft.judgments += len(answers)
        if not draft.cells:
            raise UserError("There are no answers to make gold from.")
        return draft

    def save(self, draft: Draft) -> GoldVersion:
        with locked(self.study_id, changes_answers=False) as study:
            if study.participants.filter(pk__in=draft.people).count() != len(draft.people):
                raise UserError("Someone left the study just now. Freeze the gold again.")
            dataset = _ranking_dataset(study) if _apart(study) else study.dataset
            version = storage.freeze_gold(dataset, self.name, draft.cells)
            study.freezes.create(
                gold=version,
                people=len(draft.people),
                judgments=draft.judgments,
                sole_author_id=min(draft.people) if len(draft.people) == 1 else None,
            )
            return version

    def store(self, result: Draft) -> None:
        self.save(result)

    def fail(self, reason: Message) -> None:
        """No version appears, and the worker's log has the reason."""


def _apart(study: Study) -> bool:
    return study.task == Task.RANK and study.dataset.task != Dataset.Task.RANK


def _ranking_dataset(study: Study) -> Dataset:
    if study.ranking_dataset and not study.ranking_dataset.deleted_at:
        return study.ranking_dataset
    source, words = study.dataset, dict(study.units.values_list("position", "packed_words"))
    instances = [
        replace(instance, options=storage.cells(words[position]))
        for position, instance in enumerate(storage.all_instances(source))
        if position in words
    ]
    name = f"{source.name[:58]} · {study.name[:58]}"
    study.ranking_dataset = storage.create_dataset(
        source.project, instances, name=name, language=source.language, credit=source.credit
    )
    study.save(update_fields=["ranking_dataset"])
    return study.ranking_dataset
