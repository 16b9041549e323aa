"""What was learned from a person goes when they do."""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from lessweb.jobs import queue
from lessweb.projects.models import Project
from lessweb.readers import profiles
from lessweb.readers.models import Preference, Reader, Version
from lessweb.runs import services
from lessweb.runs.models import Run
from lessweb.studies.models import Participant
from lessweb.studies.signals import participant_erased


def forget(user: Any, readers: QuerySet[Reader]) -> None:
    """Their own profiles go. Others lose each version that they shaped, and are fitted again."""
    for reader in readers:
        if reader.user_id == user.pk:
            profiles.delete(reader)
            continue
        # A fit that is under way may have read their answers, so it is dropped first.
        was_fitting = queue.pending(reader.job_group)
        queue.cancel(reader.job_group)
        Preference.objects.filter(reader=reader, user=user).delete()
        if reader.versions.filter(people=user).delete()[0] or was_fitting:
            profiles.refit(reader)


@receiver(participant_erased)
def _participant_erased(participant: Participant, project: Project, **rest: Any) -> None:
    forget(participant.user, project.readers.all())


@receiver(pre_delete, sender=settings.AUTH_USER_MODEL)
def _account_deleted(instance: Any, **rest: Any) -> None:
    forget(instance, Reader.objects.filter(versions__people=instance).distinct())


@receiver(pre_delete, sender=Version)
def _version_deleted(instance: Version, **rest: Any) -> None:
    """Runs hold a copy of the profile."""
    runs = Run.objects.filter(dataset__project__readers=instance.reader_id)
    for run in runs.filter(settings__profile__id=instance.pk):
        services.forget_profile(run)
