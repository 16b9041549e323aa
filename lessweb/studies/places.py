"""The count of each unit's free places, and the lock that keeps it right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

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

    Answers that do not count, being rejected or an excluded person's, hold no place. Practice
    and check items go to everyone, so they never fill.
    """
    remaining = iter(set(unit_ids))
    while block := list(islice(remaining, 500)):
        held = defaultdict(list)
        holders = Assignment.objects.filter(unit__in=block, participant__excluded=False)
        for unit_id, state, rejected, answer in holders.values_list(
            "unit", "state", "rejected", "answer"
        ):
            if state in (State.CLAIMED, State.ANSWERED) and not rejected:
                held[unit_id].append(answer)
        for unit in Unit.objects.filter(pk__in=block):
            places = held[unit.pk] if unit.kind == Unit.Kind.REAL else []
            answers = [answer for answer in places if answer is not None]
            unit.free, unit.answered = study.per_item - len(places), len(answers)
            several = len(answers) > 1
            unit.disagreement = TASKS[study.task].disagreement(answers, unit) if several else 0
            unit.save(update_fields=["free", "answered", "disagreement"])
