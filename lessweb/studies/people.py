"""Joining a study, being left out of its gold, and leaving it."""

import secrets
from typing import Any

from django.db import transaction
from django.utils import timezone

from lessweb.accounts.models import User
from lessweb.datasets.models import GoldVersion
from lessweb.projects.models import Membership, Role
from lessweb.studies.models import Assignment, Participant, Report, Study, Task, Unit
from lessweb.studies.places import locked, recount
from lessweb.studies.signals import participant_erased
from simplifier.messages import UserError

BACKGROUND = ("first_language", "region", "reader_group")


def join(study: Study, user: Any, external_id: str = "", **background: str) -> Participant:
    """Call it once the person has agreed to the study's consent text. Twice is the same as once."""
    with locked(study.pk, changes_answers=False) as study:
        if found := study.participants.filter(user=user).first():
            return found
        if not study.is_open:
            raise UserError("This study is closed.")
        taken = set(study.participants.values_list("pseudonym", flat=True))
        while (pseudonym := f"P-{secrets.token_hex(3).upper()}") in taken:
            pass
        return study.participants.create(
            user=user,
            pseudonym=pseudonym,
            external_id=external_id,
            consent=study.consent,
            **(background if study.asks_background else {}),
        )


def join_as_guest(
    study: Study, external_id: str = "", guest: Any = None, **background: str
) -> tuple[Participant, bool]:
    """The participant with that id, or a new one, and whether they are new. A new one gets a
    guest account, unless `guest` already is one."""
    with locked(study.pk, changes_answers=False):
        if external_id and (found := study.participants.filter(external_id=external_id).first()):
            return found, False
        guest = guest or User.objects.create_user(f"guest-{secrets.token_hex(8)}", is_guest=True)
        Membership.objects.get_or_create(
            project_id=study.dataset.project_id, user=guest, defaults={"role": Role.ANNOTATOR}
        )
        return join(study, guest, external_id, **background), True


def set_excluded(participant: Participant, excluded: bool) -> None:
    """An excluded person's answers stay but do not count, and their places return to the pool.
    They get no more items."""
    with locked(participant.study_id) as study:
        Participant.objects.filter(pk=participant.pk).update(excluded=excluded)
        claimed = participant.assignments.filter(state=Assignment.State.CLAIMED)
        claimed.update(expires_at=timezone.now())
        recount(study, participant.assignments.values_list("unit", flat=True))
    participant.excluded = excluded


@transaction.atomic
def erase(participant: Participant) -> None:
    """Remove the person from the study, with every answer, comment and background answer, and
    any gold made from their answers alone. A guest's account goes with their last study."""
    with locked(participant.study_id) as study:
        project, user = study.dataset.project, participant.user
        participant_erased.send(Participant, participant=participant, project=project)
        units = list(participant.assignments.values_list("unit", flat=True))
        decided = list(
            study.units.filter(assignments__participant=participant).exclude(decisions={})
        )
        GoldVersion.objects.filter(freeze__sole_author=participant).delete()
        Report.objects.filter(study=study).delete()
        Participant.objects.filter(pk=participant.pk).delete()
        recount(study, units)
        for unit in decided if study.task == Task.SUGGEST else ():
            _forget_words(unit)
        if user.is_guest and not user.participants.exists():
            user.delete()
        elif user.is_guest and not user.participants.filter(study__dataset__project=project):
            user.memberships.filter(project=project).delete()


def _forget_words(unit: Unit) -> None:
    """A decision about a word that nobody else wrote would keep the person's text."""
    answers = unit.assignments.given().answers()
    written = {word for answer in answers for word in answer["words"]}
    merges = (unit.decisions.get(word) for word in written)
    written |= {decision["merge"] for decision in merges if isinstance(decision, dict)}
    unit.decisions = {word: choice for word, choice in unit.decisions.items() if word in written}
    unit.save(update_fields=["decisions"])
