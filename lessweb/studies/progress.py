"""How far a study has come, in all and by person."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Avg, Count, Q, Sum
from django.db.models.functions import Least

from lessweb.studies.models import Assignment, Participant, Study, Unit

FAST_SHARE = 0.2
_GIVEN = Q(state=Assignment.State.ANSWERED)


def totals(study: Study) -> dict[str, int]:
    """`judgments` is the number of rows in an export, and `counted` of those that go into gold."""
    units = study.units.filter(kind=Unit.Kind.REAL).aggregate(
        items=Count("pk"),
        complete=Count("pk", filter=Q(answered__gte=study.per_item)),
        counted=Sum("answered", default=0),
        filled=Sum(Least("answered", study.per_item), default=0),
        to_review=Count("pk", filter=Q(answered__gt=0, reviewed=False)),
    )
    given = study.assignments.aggregate(
        judgments=Count("pk", filter=_GIVEN),
        late=Count("pk", filter=Q(late=True)),
        flags=Count("pk", filter=~Q(flag="")),
    )
    people = study.participants.count()
    return {**units, **given, "people": people, "places": units["items"] * study.per_item}


def by_person(
    study: Study, people: Iterable[Participant]
) -> list[tuple[Participant, dict[str, Any]]]:
    """Work is `careless` after a failed check, or if over a fifth of it was under the minimum
    time. That only marks it: excluding a person is an owner's decision."""
    people, timed = list(people), _GIVEN & ~Q(unit__kind=Unit.Kind.PRACTICE)
    counts = {
        "judgments": Count("pk", filter=_GIVEN),
        "skipped": Count("pk", filter=Q(state=Assignment.State.SKIPPED)),
        "fast": Count("pk", filter=timed & Q(seconds__lt=study.min_seconds)),
        "checks": Count("passed"),
        "checks_passed": Count("pk", filter=Q(passed=True)),
        "mean_seconds": Avg("seconds", filter=timed, default=0),
    }
    rows = Assignment.objects.filter(participant__in=people).values("participant")
    found = {row.pop("participant"): row for row in rows.annotate(**counts)}  # type: ignore[misc]
    listed = []
    for person in people:
        row: Any = found.get(person.pk) or dict.fromkeys(counts, 0)
        hasty = row["fast"] > FAST_SHARE * person.answered
        listed.append((person, {**row, "careless": hasty or row["checks_passed"] < row["checks"]}))
    return listed


def goal(study: Study) -> int:
    """The most items that one person can answer. Checks are among them, or they would show."""
    items = study.size - study.units.filter(kind=Unit.Kind.PRACTICE, free__gt=0).count()
    return min(items, study.per_person or items)
