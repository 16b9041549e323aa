"""Handing out items and saving answers: the one mechanism behind every task type."""

import math
import random
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from lessweb.datasets import storage
from lessweb.studies.models import Assignment, Participant, Study, Unit
from lessweb.studies.places import locked, recount
from lessweb.studies.tasks import TASKS
from simplifier.instances import Instance
from simplifier.messages import UserError
from simplifier.text import check_characters, normalise

CLAIM_TIME = timedelta(minutes=30)
WINDOW = 30
CHECK_EVERY = 8
MAX_COMMENT = 1000
State, Kind = Assignment.State, Unit.Kind


def shown_words(assignment: Assignment) -> list[str]:
    """The unit's words in this person's own order, which never changes."""
    words = list(assignment.unit.words)
    random.Random(f"{assignment.participant.seed}:{assignment.unit_id}").shuffle(words)
    return words


def instance_of(study: Study, unit: Unit) -> Instance:
    """Without its gold."""
    return storage.instances_at(study.dataset, [unit.position])[unit.position]


def next_assignment(participant: Participant) -> Assignment | None:
    """The item that the person holds, or else a new claim. None if there is nothing for them."""
    with locked(participant.study_id, changes_answers=False) as study:
        participant.refresh_from_db(fields=["excluded", "served", "answered", "floor"])
        enough = study.per_person is not None and participant.answered >= study.per_person
        if not study.is_open or participant.excluded or enough:
            return None
        now = timezone.now()
        _release_abandoned(study, now)
        mine = participant.assignments.select_related("unit")
        waiting = list(mine.filter(state__in=[State.CLAIMED, State.LAPSED]))
        found = next((each for each in waiting if each.state == State.CLAIMED), None)
        found = found or next((each for each in waiting if each.unit.free > 0), None)
        if found is None:
            unit = _choose(study, participant)
            if unit is None:
                return None
            participant.served += 1
            participant.save(update_fields=["served", "floor"])
            found = Assignment(study=study, unit=unit, participant=participant, claimed_at=now)
            found.number, found.state = participant.served, State.LAPSED
        if found.state != State.CLAIMED and found.unit.kind == Kind.REAL:
            Unit.objects.filter(pk=found.unit_id).update(free=F("free") - 1)
            found.placed = True
        found.state, found.expires_at = State.CLAIMED, now + CLAIM_TIME
        found.save()
        return found


def submit(
    assignment: Assignment, answer: Any, key: str = "", seconds: float | None = None
) -> Assignment:
    """Store an answer to the item that was shown, however late. A different answer to an answered
    item is a revision. Sending the current answer, or a `key` and answer again, changes nothing.
    A late answer counts only once the item has a free place for it.

    `seconds` is the time on screen. It cannot be more than the time since the claim.
    """
    task, words = TASKS[assignment.study.task], assignment.unit.words
    target = instance_of(assignment.study, assignment.unit).target
    answer = task.clean(answer if isinstance(answer, dict) else {}, words, target)
    key = "".join(filter(str.isalnum, key))[:64]
    with locked(assignment.study_id) as study:
        held = _afresh(assignment)
        sent = held.judgments.filter(key=key).values_list("answer", flat=True)
        if answer == held.answer or (key and held.revisions and answer in sent):
            return held
        if not study.is_open and held.state not in (State.CLAIMED, State.LAPSED):
            raise UserError("This study is closed, so answers can no longer be changed.")
        now, unit = timezone.now(), held.unit
        elapsed = (now - held.claimed_at).total_seconds()
        spent = elapsed if seconds is None or math.isnan(seconds) else min(seconds, elapsed)
        spent = round(max(spent, 0), 2)
        if held.state != State.ANSWERED:
            held.seconds = spent
            held.placed &= held.state == State.CLAIMED  # If not, `recount` looks for a place.
            held.late = held.state == State.LAPSED or (
                held.state == State.SKIPPED and unit.free < 1
            )
            if unit.kind != Kind.PRACTICE:
                Participant.objects.filter(pk=held.participant_id).update(
                    answered=F("answered") + 1
                )
        held.state, held.answer, held.answered_at = State.ANSWERED, answer, now
        held.passed = task.passes(answer, unit.known or {}) if unit.kind == Kind.CHECK else None
        held.revisions += 1
        held.save()
        held.judgments.create(revision=held.revisions, key=key, answer=answer, seconds=spent)
        if unit.reviewed:
            Unit.objects.filter(pk=unit.pk).update(reviewed=False)
        recount(study, [unit.pk])
        return held


def skip(assignment: Assignment) -> None:
    """Give the place back. The item is not offered to this person again. An answer stays."""
    with locked(assignment.study_id, changes_answers=False) as study:
        unanswered = Assignment.objects.filter(pk=assignment.pk).exclude(state=State.ANSWERED)
        if unanswered.update(state=State.SKIPPED):
            recount(study, [assignment.unit_id])


def flag(assignment: Assignment, comment: str) -> None:
    """Tell the reviewers that something is wrong with the item."""
    check_characters(comment)
    comment = normalise(comment)
    if not comment:
        raise UserError("Write what the problem is.")
    if len(comment) > MAX_COMMENT:
        raise UserError("That is too long. Write up to %(most)s letters.", most=MAX_COMMENT)
    with locked(assignment.study_id, changes_answers=False):
        Assignment.objects.filter(pk=assignment.pk).update(flag=comment)
        Unit.objects.filter(pk=assignment.unit_id).update(reviewed=False)


def _afresh(assignment: Assignment) -> Assignment:
    found = Assignment.objects.select_related("unit").filter(pk=assignment.pk).first()
    if found is None:
        raise UserError("You have left this study.")
    return found


def _release_abandoned(study: Study, now: datetime) -> None:
    expired = study.assignments.filter(state=State.CLAIMED, expires_at__lt=now)
    if units := list(expired.values_list("unit", flat=True)):
        expired.update(state=State.LAPSED)
        recount(study, units)


def _choose(study: Study, person: Participant) -> Unit | None:
    """Practice comes first, and a check falls somewhere in each run of CHECK_EVERY items.

    Other items are drawn by lot from the front of the pool. Each person thus has their own order,
    and yet items fill up instead of all getting one answer.
    """
    seen = Assignment.objects.filter(unit=OuterRef("pk"), participant=person)
    pool = Unit.objects.filter(~Exists(seen), study=study, free__gt=0).order_by("slot")

    def front(kind: str, floor: int = 0) -> list[tuple[int, int]]:
        return list(pool.filter(kind=kind, slot__gte=floor).values_list("slot", "pk")[:WINDOW])

    if practice := front(Kind.PRACTICE):
        return Unit.objects.get(pk=practice[0][1])
    # The floor spares a search past all that the person has done. Freed places may lie below it.
    choices = front(Kind.REAL, person.floor) or front(Kind.REAL)
    person.floor = choices[0][0] if choices else 0
    span = min(CHECK_EVERY, study.per_person or CHECK_EVERY)
    lap, step = divmod(person.answered, span)
    due = step == random.Random(f"{person.seed}:check:{lap}").randrange(span)
    if (choices and due) or (not choices and person.answered):
        choices = front(Kind.CHECK) or choices
    if not choices:
        return None
    return Unit.objects.get(pk=random.Random(f"{person.seed}#{person.served}").choice(choices)[1])
