"""What an owner changes in a study that exists."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import F

from lessweb.projects.models import new_token
from lessweb.studies import people
from lessweb.studies.assigning import instance_of
from lessweb.studies.models import Participant, Study, Unit
from lessweb.studies.places import locked, recount
from lessweb.studies.tasks import TASKS, Answer
from simplifier.messages import UserError

SETTINGS = (
    "name",
    "per_item",
    "per_person",
    "min_seconds",
    "guidelines",
    "consent",
    "asks_background",
    "completion_code",
)


def check(study: Study) -> None:
    try:
        study.full_clean()
    except ValidationError as error:
        raise UserError("%(problem)s", problem=" ".join(error.messages)) from error


def update(study: Study, **settings: Any) -> Study:
    """Change any of SETTINGS, or `is_open`. A closed study still takes answers to items in hand."""
    with locked(study.pk, changes_answers="per_item" in settings) as study:
        before = study.per_item
        for name, value in settings.items():
            setattr(study, name, value)
        check(study)
        study.save(update_fields=list(settings))
        if study.per_item != before:
            study.units.update(free=F("free") + study.per_item - before)
            recount(study, study.assignments.filter(placed=False).values_list("unit", flat=True))
        return study


def set_guest_link(study: Study, enabled: bool) -> Study:
    """Each call ends the previous link. Guests who have joined go on."""
    return update(study, guest_token=new_token() if enabled else "")


def set_known(unit: Unit, kind: str, answer: Answer | None = None) -> None:
    """Make an item a practice or check item with this known answer, or an ordinary one again."""
    if kind not in Unit.Kind.values:
        raise UserError("Choose one answer.")
    task, known = TASKS[unit.study.task], None
    if kind != Unit.Kind.REAL:
        known = task.clean(answer or {}, unit.words, instance_of(unit.study, unit).target)
    with locked(unit.study_id) as study:
        unit.refresh_from_db(fields=["kind"])
        gained = (unit.kind == Unit.Kind.PRACTICE) - (kind == Unit.Kind.PRACTICE)
        unit.kind, unit.known = kind, known
        unit.save(update_fields=["kind", "known"])
        given = unit.assignments.given()
        people = Participant.objects.filter(pk__in=given.values("participant"))
        people.update(answered=F("answered") + gained)
        for each in given:
            checks = kind == Unit.Kind.CHECK
            each.passed = task.passes(each.answer or {}, known or {}) if checks else None
            each.save(update_fields=["passed"])
        recount(study, [unit.pk])


def delete(study: Study) -> None:
    """Only a study that holds no judgment: one made by mistake."""
    with locked(study.pk, changes_answers=False) as study:
        if study.assignments.given().exists():
            raise UserError("This study holds judgments, so it can be closed but not deleted.")
        for participant in study.participants.all():
            people.erase(participant)
        study.delete()
