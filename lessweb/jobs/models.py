from datetime import timedelta

from django.db import models
from django.db.models.functions import Now

SILENCE = timedelta(seconds=20)


class WorkerSet(models.QuerySet["Worker"]):
    def alive(self) -> "WorkerSet":
        """By the database's clock, since those of several machines may differ."""
        return self.filter(seen_at__gt=Now() - SILENCE)


class Worker(models.Model):
    """A worker process's heartbeat. The embedded broker cannot tell who is listening."""

    name = models.CharField(max_length=200, primary_key=True)
    seen_at = models.DateTimeField()

    objects = WorkerSet.as_manager()

    def __str__(self) -> str:
        return self.name


class JobSet(models.QuerySet["Job"]):
    def claimable(self, worker: str) -> "JobSet":
        """A worker asks between jobs, so one that it still holds was left there by a lost
        connection to the database."""
        return self.exclude(worker__in=Worker.objects.alive().exclude(name=worker).values("name"))


class Job(models.Model):
    """Work that is not done yet. The transaction that stores its results deletes it.

    Jobs go by `turn`, their place in their own group, so a long run never holds up a short one.
    """

    handler = models.CharField(max_length=200)
    group = models.CharField(max_length=100, db_index=True)
    arguments = models.JSONField()
    turn = models.PositiveIntegerField()
    worker = models.CharField(max_length=200, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    objects = JobSet.as_manager()

    class Meta:
        ordering = ["turn", "id"]

    def __str__(self) -> str:
        return f"{self.group} #{self.turn}"
