import json
import zlib
from typing import Any

import numpy as np
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from lessweb.core import wording
from lessweb.datasets.models import Dataset, GoldVersion
from simplifier.evaluation.measures import MEASURES, Measure


class Run(models.Model):
    """One system's output for a dataset. With no `system`, it was imported from a file."""

    project_path = "dataset__project"

    class Status(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Finished")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    ACTIVE = (Status.QUEUED, Status.RUNNING)

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="runs")
    name = models.CharField(_("Name"), max_length=120)
    system = models.CharField(max_length=60, blank=True)
    settings = models.JSONField(default=dict)
    signature = models.JSONField(default=dict)
    status = models.CharField(max_length=12, choices=Status, default=Status.QUEUED)
    failure = models.JSONField(default=dict)
    done = models.PositiveIntegerField(default=0)
    failed = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0, help_text="Spent in the system, once it was loaded.")
    memory = models.PositiveBigIntegerField(default=0, help_text="The worker's most, in bytes.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    @property
    def active(self) -> bool:
        return self.status in self.ACTIVE

    @property
    def job_group(self) -> str:
        return f"run:{self.pk}"

    @property
    def measure(self) -> Measure:
        return MEASURES[self.dataset.task]

    @property
    def signature_text(self) -> str:
        return json.dumps(self.signature, ensure_ascii=False, sort_keys=True)

    @property
    def failure_text(self) -> str:
        return wording.say(wording.from_json(self.failure)) if self.failure else ""


class Output(models.Model):
    """The tab-separated candidates for one item. An imported file may have none for an item."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="outputs", db_index=False)
    position = models.PositiveIntegerField()
    candidates = models.TextField(blank=True)
    error = models.TextField(blank=True)
    packed_trace = models.BinaryField(default=b"")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "position"], name="one_output")]

    def __str__(self) -> str:
        return self.candidates

    @staticmethod
    def pack(trace: dict[str, Any]) -> bytes:
        return zlib.compress(json.dumps(trace, separators=(",", ":")).encode(), 1)

    @property
    def trace(self) -> dict[str, Any]:
        """As `Result.trace` made it. Empty for imported output."""
        return json.loads(zlib.decompress(self.packed_trace)) if self.packed_trace else {}


class Score(models.Model):
    """A finished run against one gold version: a row for each item, and their totals."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="scores")
    gold = models.ForeignKey(GoldVersion, models.CASCADE, related_name="scores")
    totals = models.JSONField()
    missing = models.PositiveIntegerField(help_text="Items with gold and no line of output.")
    packed_rows = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "gold"], name="one_score")]

    def __str__(self) -> str:
        return f"{self.run} on {self.gold}"

    @staticmethod
    def pack(rows: np.ndarray) -> bytes:
        return zlib.compress(rows.astype("<f8").tobytes(), 1)

    @property
    def rows(self) -> np.ndarray:
        """Indexed by position. An item without gold has a row of NaN."""
        numbers = np.frombuffer(zlib.decompress(self.packed_rows), "<f8")
        return numbers.reshape(self.run.dataset.size, -1)
