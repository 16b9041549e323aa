"""Deleting a project or a dataset, undoing that, and the purge when the time to undo is over."""

from datetime import datetime, timedelta
from typing import Any

from django.apps import apps
from django.db.models import QuerySet
from django.utils import timezone

from lessweb.accounts.models import User
from lessweb.jobs import queue
from lessweb.projects.models import Project, Role
from simplifier.messages import Message, UserError
from simplifier.text import pairing_key

KEEP = timedelta(days=30)
GROUP = "purge"


def delete(thing: Any, typed_name: str) -> None:
    """Hide a project or dataset from everyone. The name may differ in case and spacing."""
    if pairing_key(typed_name) != pairing_key(thing.name):
        raise UserError("Nothing was deleted. Type the name as it is: %(name)s", name=thing.name)
    type(thing).objects.filter(pk=thing.pk, deleted_at=None).update(deleted_at=timezone.now())


def restore(thing: Any) -> None:
    if not restorable(type(thing).objects.filter(pk=thing.pk)).update(deleted_at=None):
        raise UserError("This can no longer be restored.")


def restorable(things: QuerySet[Any]) -> QuerySet[Any]:
    return things.filter(deleted_at__gt=_deadline())


def deleted_projects(user: Any) -> QuerySet[Project]:
    """Those that the user may restore. `access` hides them from everything else."""
    return restorable(Project.objects.filter(memberships__user=user, memberships__role=Role.OWNER))


def dataset_model() -> Any:
    """By name, because datasets build on projects."""
    return apps.get_model("datasets", "Dataset")


def purge() -> int:
    """Erase what was deleted too long ago, and guests who are left with no project."""
    count = 0
    for expired in _expired():
        for pk in list(expired.values_list("pk", flat=True)):
            count += bool(expired.filter(pk=pk).delete()[0])
    if count:
        User.objects.filter(is_guest=True, participants=None).delete()
    return count


def schedule_purge(**_: Any) -> None:
    if any(expired.exists() for expired in _expired()) and not queue.pending(GROUP):
        queue.enqueue(Purge, GROUP, [{}])


class Purge(queue.Handler):
    def compute(self) -> None:
        pass

    def store(self, result: None) -> None:
        purge()

    def fail(self, reason: Message) -> None:
        """The next round of housekeeping tries again."""


def _deadline() -> datetime:
    return timezone.now() - KEEP


def _expired() -> list[QuerySet[Any]]:
    models = (dataset_model(), Project)
    return [model.objects.filter(deleted_at__lte=_deadline()) for model in models]
