"""The count of each unit's free places, and the lock that keeps it right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import F

from lessweb.studies.models import Assignment, Study, Unit
from lessweb.studies.tasks import TASKS

State = Assignment.State


@contextmanager
def locked(study_id: int, changes_answers: bool = True) -> Iterator[Study]:
    """A transaction that holds the study's row, read afresh. Everything that changes a study's
    assignments goes through it: with one lock, taken first, nothing can race or deadlock."""
    with transaction.atomic():
        study = Study.objects.select_for_update(no_key=True).get(pk=study_id)
        if changes_answers:
            Study.objects.filter(pk=study_id).update(revision=F("revision") + 1)
        yield study


def recount(study: Study, unit_ids: Iterable[int]) -> None:
    """Set free places, answers and disagreement from the assignments. Needs the lock.

    Answers that do not count, being rejected or an excluded person's, lose their place. One that
    is late, or counts again, waits until a place is free, so that no item goes over `per_item`.
    Practice and check items go to everyone, so they never fill.
    """
    remaining = iter(set(unit_ids))
    while block := list(islice(remaining, 500)):
        rows = defaultdict(list)
        active = Assignment.objects.filter(
            unit__in=block, state__in=[State.CLAIMED, State.ANSWERED]
        ).order_by("pk")
        fields = ("pk", "unit", "placed", "rejected", "participant__excluded", "answer")
        for row in active.values_list(*fields, named=True):
            rows[row.unit].append(row)
        for unit in Unit.objects.filter(pk__in=block):
            places = _place(rows[unit.pk], study.per_item, unit.kind == Unit.Kind.REAL)
            answers = [row.answer for row in places if row.answer is not None]
            unit.free, unit.answered = study.per_item - len(places), len(answers)
            several = len(answers) > 1
            unit.disagreement = TASKS[study.task].disagreement(answers, unit) if several else 0
            unit.save(update_fields=["free", "answered", "disagreement"])


def _place(rows: list[Any], most: int, has_places: bool) -> list[Any]:
    """Store which of a unit's assignments hold its places, and return those."""
    valid = [row for row in rows if has_places and not (row.rejected or row.participant__excluded)]
    holders = [row for row in valid if row.placed]
    holders += [row for row in valid if not row.placed][: max(0, most - len(holders))]
    holding = {row.pk for row in holders}
    if changed := [row.pk for row in rows if row.placed != (row.pk in holding)]:
        Assignment.objects.filter(pk__in=changed).update(placed=~F("placed"))
    return holders
