import zlib

import numpy as np
from django.conf import settings
from django.db import models

from lessweb.core import wording
from lessweb.datasets.models import GoldVersion
from lessweb.runs.models import Run
from simplifier.evaluation.slices import SLICES

# `near` and `lost` are places among the gold cells, and `culprit` in `Sorting.culprits`, from 1.
FINDING = np.dtype([(name, "<u2") for name in ("category", "near", "cause", "lost", "culprit")])
SORTED = np.dtype([*FINDING.descr, *((name, "u1") for name in SLICES)])


class Derived(models.Model):
    """Something that a worker computes once for a finished run and a gold version."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
    gold = models.ForeignKey(GoldVersion, models.CASCADE, related_name="+")
    ready = models.BooleanField(default=False)
    failure = models.JSONField(default=dict)

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["run", "gold"], name="one_%(class)s")]

    def __str__(self) -> str:
        return f"{self.run} on {self.gold}"

    @property
    def job_group(self) -> str:
        return f"{self._meta.model_name}:{self.pk}"

    @property
    def failure_text(self) -> str:
        return wording.say(wording.from_json(self.failure)) if self.failure else ""


class Estimate(Derived):
    """A score's intervals, its share of the paired tests, and which instances it got right."""

    intervals = models.JSONField(default=dict)
    packed_means = models.BinaryField(default=b"")
    packed_outcomes = models.BinaryField(default=b"")

    NO_GOLD, WRONG, RIGHT = range(3)

    def signed_means(self, width: int) -> np.ndarray:
        return np.frombuffer(self.packed_means, "<f4").reshape(-1, width)

    def outcomes(self, size: int) -> np.ndarray:
        """Shaped (metrics, positions). RIGHT is a full score in that metric."""
        return np.frombuffer(zlib.decompress(self.packed_outcomes), "u1").reshape(-1, size)


class Sorting(Derived):
    """Each instance's automatic category and slices, and the score of each slice."""

    done = models.PositiveIntegerField(default=0)
    packed = models.BinaryField(default=b"")
    culprits = models.JSONField(default=list)
    slices = models.JSONField(default=dict)

    def rows(self, size: int) -> np.ndarray:
        """A copy, of the type SORTED, indexed by position."""
        if not self.packed:
            return np.zeros(size, SORTED)
        return np.frombuffer(bytearray(zlib.decompress(self.packed)), SORTED)


class Review(models.Model):
    """Reviews are only added. The latest with a `category` decides; one without is a comment."""

    project_path = "run__dataset__project"

    run = models.ForeignKey(Run, models.CASCADE, related_name="reviews", db_index=False)
    gold = models.ForeignKey(GoldVersion, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    category = models.CharField(max_length=80, blank=True)
    cause = models.CharField(max_length=30, blank=True)
    comment = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["run", "gold", "position"])]
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(category="", comment=""), name="review_says_something"
            )
        ]

    def __str__(self) -> str:
        return self.category or self.comment
