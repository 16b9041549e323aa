import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from lessweb.core import wording
from lessweb.projects.models import Project
from lessweb.studies.models import ReaderGroup

LANGUAGES = [("es", _("Spanish")), ("en", _("English"))]
EVERYONE = "everyone"
LONGEST_WORD = 200


def new_token() -> str:
    return secrets.token_urlsafe(24)


def language_field() -> models.CharField:
    return models.CharField(_("Language"), max_length=8, choices=LANGUAGES, default="es")


class Reader(models.Model):
    """Whom a profile is for. It learns from its own preferences, and from the study answers of
    `user` or of `group`, if it has either. Only owners may see those two.

    `token` is in the calibration's link, which takes answers until there are `rounds` of them.
    """

    project_path = "project"

    project = models.ForeignKey(Project, models.CASCADE, related_name="readers")
    name = models.CharField(_("Name"), max_length=80)
    language = language_field()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    group = models.CharField(
        max_length=12, blank=True, choices=[(EVERYONE, _("Everyone")), *ReaderGroup.choices]
    )
    token = models.CharField(max_length=64, unique=True, default=new_token)
    rounds = models.PositiveIntegerField(default=1)
    last_number = models.PositiveIntegerField(default=0, help_text="Never used twice.")
    failure = models.JSONField(default=dict)

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.CheckConstraint(condition=Q(user=None) | Q(group=""), name="person_or_group")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("reader", args=[self.pk])

    @property
    def job_group(self) -> str:
        return f"reader:{self.pk}"

    @property
    def failure_text(self) -> str:
        return wording.say(wording.from_json(self.failure)) if self.failure else ""


class Preference(models.Model):
    """One comparison of two words. A `key` that is not empty names the act that it records."""

    project_path = "reader__project"

    class Source(models.TextChoices):
        CALIBRATION = "calibration"
        EDITOR = "editor"

    class Outcome(models.TextChoices):
        EASIER = "easier"
        SAME = "same"
        BOTH_HARD = "both-hard"

    reader = models.ForeignKey(Reader, models.CASCADE, related_name="preferences")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    source = models.CharField(max_length=12, choices=Source)
    key = models.CharField(max_length=100, blank=True)
    easier = models.CharField(max_length=LONGEST_WORD)
    harder = models.CharField(max_length=LONGEST_WORD)
    outcome = models.CharField(max_length=12, choices=Outcome, default=Outcome.EASIER)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["reader", "source", "key"], name="preference_acts")]

    def __str__(self) -> str:
        return f"{self.easier} / {self.harder}"


class Version(models.Model):
    """A frozen profile. `agreement` is a `fitting.Agreement`; `people` gave its judgments."""

    project_path = "reader__project"

    reader = models.ForeignKey(Reader, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    profile = models.JSONField()
    agreement = models.JSONField(default=dict)
    people = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["reader", "number"], name="one_profile_version")
        ]

    def __str__(self) -> str:
        return f"{self.reader} v{self.number}"

    @property
    def better(self) -> bool:
        return bool(self.agreement.get("better"))


class WordLists(models.Model):
    """A project's easy words and corpus in one language. `upload` waits for a worker to count it.

    `corpus` has Zipf frequencies, of the words that are commoner in it than elsewhere.
    """

    project_path = "project"

    project = models.ForeignKey(Project, models.CASCADE, related_name="word_lists")
    language = language_field()
    easy = models.JSONField(default=list)
    corpus = models.JSONField(default=dict)
    corpus_name = models.CharField(max_length=255, blank=True)
    corpus_size = models.PositiveBigIntegerField(default=0)
    upload = models.BinaryField(default=b"")
    failure = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "language"], name="one_list")]

    def __str__(self) -> str:
        return f"{self.project} ({self.language})"

    @property
    def job_group(self) -> str:
        return f"corpus:{self.pk}"


class Term(models.Model):
    """A glossary's entry. `term` is spelt as `profile.key` gives it."""

    project_path = "project"

    project = models.ForeignKey(Project, models.CASCADE, related_name="terms")
    language = language_field()
    term = models.CharField(_("Term"), max_length=LONGEST_WORD)
    substitute = models.CharField(_("Easier word"), max_length=LONGEST_WORD, blank=True)
    definition = models.CharField(_("Definition"), max_length=500, blank=True)

    class Meta:
        ordering = ["term"]
        constraints = [
            models.UniqueConstraint(fields=["project", "language", "term"], name="one_term"),
            models.CheckConstraint(condition=~Q(substitute="", definition=""), name="term_helps"),
        ]

    def __str__(self) -> str:
        return self.term
