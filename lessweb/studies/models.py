import secrets
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from lessweb.datasets.models import Dataset, GoldVersion
from lessweb.datasets.storage import cells

MAX_PER_ITEM = 100


class Task(models.TextChoices):
    """`lessweb.studies.tasks` gives the shape of each one's answers."""

    SUGGEST = "suggest", pgettext_lazy("task", "Suggest")
    RANK = "rank", pgettext_lazy("task", "Rank")
    JUDGE = "judge", pgettext_lazy("task", "Judge")
    COMPARE = "compare", pgettext_lazy("task", "Compare")
    RATE = "rate", pgettext_lazy("task", "Rate")


class ReaderGroup(models.TextChoices):
    FLUENT = "fluent", _("I read with no difficulty")
    LEARNER = "learner", _("I am learning this language")
    DYSLEXIA = "dyslexia", _("I have dyslexia")
    COGNITIVE = "cognitive", _("I have an intellectual disability")
    LITERACY = "literacy", _("I had little schooling")
    OLDER = "older", _("I am 65 or older")
    DEAF = "deaf", _("I am deaf")
    OTHER = "other", _("I find reading hard for another reason")


def new_code() -> str:
    return secrets.token_hex(4).upper()


def new_seed() -> int:
    return secrets.randbits(62)


class Study(models.Model):
    """Its units have the indexes 0 to `size` - 1. `systems` names the runs behind its candidates.

    `revision` rises with every change to its answers, and so dates a stored report.
    """

    project_path = "dataset__project"

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="studies")
    task = models.CharField(max_length=12, choices=Task)
    name = models.CharField(_("Name"), max_length=120)
    per_item = models.PositiveSmallIntegerField(
        _("People for each item"),
        default=3,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_PER_ITEM)],
    )
    per_person = models.PositiveIntegerField(
        _("Most items for one person"), null=True, blank=True, validators=[MinValueValidator(1)]
    )
    min_seconds = models.PositiveSmallIntegerField(_("Minimum seconds for an item"), default=2)
    guidelines = models.TextField(_("Guidelines"), blank=True, max_length=20_000)
    consent = models.TextField(_("Consent text"), blank=True, max_length=20_000)
    asks_background = models.BooleanField(
        _("Ask for first language, region and reader group"), default=False
    )
    completion_code = models.CharField(_("Completion code"), max_length=60, default=new_code)
    is_open = models.BooleanField(default=True)
    guest_token = models.CharField(max_length=64, blank=True, db_index=True)
    size = models.PositiveIntegerField()
    systems = models.JSONField(default=list, blank=True)
    left_out = models.PositiveIntegerField(default=0, help_text="Instances with nothing to ask.")
    revision = models.PositiveBigIntegerField(default=0)
    ranking_dataset = models.ForeignKey(
        Dataset, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        constraints = [models.CheckConstraint(condition=Q(per_item__gte=1), name="some_places")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.pk])

    @property
    def guest_path(self) -> str:
        return self.guest_token and reverse("study-guest", args=[self.guest_token])


class Unit(models.Model):
    """One item of a study: the dataset's instance at `position`, with the words to show.

    `sources` has, for each of the study's systems, the indexes in `words` of its candidates.
    `free` is the places left; lowering `per_item` can take it below zero. `slot` is its turn in
    the pool. `decisions` maps a word to "accept", "reject" or {"merge": spelling}.
    """

    project_path = "study__dataset__project"

    class Kind(models.TextChoices):
        REAL = "real", _("Ordinary item")
        PRACTICE = "practice", _("Practice item")
        CHECK = "check", _("Check item")

    study = models.ForeignKey(Study, models.CASCADE, related_name="units", db_index=False)
    index = models.PositiveIntegerField()
    position = models.PositiveIntegerField()
    slot = models.PositiveIntegerField()
    packed_words = models.TextField(blank=True)
    sources = models.JSONField(default=list)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.REAL)
    known = models.JSONField(null=True, blank=True)
    free = models.IntegerField()
    answered = models.PositiveIntegerField(default=0)
    disagreement = models.FloatField(default=0)
    decisions = models.JSONField(default=dict)
    reviewed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "index"], name="one_unit")]
        indexes = [
            models.Index(fields=["study", "kind", "slot"], condition=Q(free__gt=0), name="pool"),
            models.Index(
                fields=["study", "-disagreement", "index"],
                condition=Q(answered__gt=0),
                name="review_queue",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.study} #{self.index + 1}"

    @property
    def words(self) -> tuple[str, ...]:
        return cells(self.packed_words)


class Participant(models.Model):
    """A person in one study. Only owners may see who it is, or the three background answers."""

    project_path = "study__dataset__project"

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="participants")
    pseudonym = models.CharField(max_length=12)
    external_id = models.CharField(max_length=100, blank=True)
    consent = models.TextField(blank=True, help_text="The text as it was when they agreed.")
    first_language = models.CharField(_("Your first language"), max_length=60, blank=True)
    region = models.CharField(_("Your country or region"), max_length=60, blank=True)
    reader_group = models.CharField(
        _("How you read"), max_length=12, choices=ReaderGroup, blank=True
    )
    excluded = models.BooleanField(default=False)
    seed = models.BigIntegerField(default=new_seed)
    served = models.PositiveIntegerField(default=0)
    answered = models.PositiveIntegerField(default=0, help_text="Without practice items.")
    floor = models.PositiveIntegerField(default=0, help_text="The slot to search the pool from.")
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["study", "user"], name="one_participant"),
            models.UniqueConstraint(fields=["study", "pseudonym"], name="one_pseudonym"),
            models.UniqueConstraint(
                fields=["study", "external_id"], condition=~Q(external_id=""), name="one_guest_id"
            ),
        ]

    def __str__(self) -> str:
        return self.pseudonym


class AssignmentSet(models.QuerySet["Assignment"]):
    def given(self) -> "AssignmentSet":
        """The judgments that the dashboard counts and the exports hold."""
        return self.filter(state=Assignment.State.ANSWERED)

    def answers(self) -> list[dict[str, Any]]:
        return [answer for answer in self.order_by("pk").values_list("answer", flat=True) if answer]

    def counted(self) -> "AssignmentSet":
        """Those of them that go into gold, agreement and scores."""
        return self.given().filter(
            placed=True, rejected=False, participant__excluded=False, unit__kind=Unit.Kind.REAL
        )


class Assignment(models.Model):
    """A unit handed to a person, as their `number`th. `answer` copies its latest judgment's, and
    `seconds` is the time that the first took. An answer that is not `placed` holds none of the
    unit's places: it is kept, and does not count."""

    project_path = "study__dataset__project"

    class State(models.TextChoices):
        CLAIMED = "claimed"
        LAPSED = "lapsed"
        SKIPPED = "skipped"
        ANSWERED = "answered"

    study = models.ForeignKey(Study, models.CASCADE, related_name="assignments", db_index=False)
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="assignments", db_index=False)
    participant = models.ForeignKey(
        Participant, models.CASCADE, related_name="assignments", db_index=False
    )
    number = models.PositiveIntegerField()
    state = models.CharField(max_length=8, choices=State, default=State.CLAIMED)
    claimed_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    answer = models.JSONField(null=True, blank=True)
    answered_at = models.DateTimeField(null=True, blank=True)
    revisions = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)
    passed = models.BooleanField(null=True, help_text="Only for check items.")
    late = models.BooleanField(default=False)
    placed = models.BooleanField(default=True)
    rejected = models.BooleanField(default=False)
    flag = models.TextField(blank=True)

    objects = AssignmentSet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["unit", "participant"], name="one_assignment"),
            models.UniqueConstraint(fields=["participant", "number"], name="one_turn"),
        ]
        indexes = [
            models.Index(fields=["study", "state", "expires_at"], name="claims"),
            models.Index(fields=["participant", "state"], name="own_claims"),
        ]

    def __str__(self) -> str:
        return f"{self.participant} on {self.unit}"


class Judgment(models.Model):
    """Only ever added: a correction is the next revision. `key` names the save that made it."""

    project_path = "assignment__study__dataset__project"

    assignment = models.ForeignKey(
        Assignment, models.CASCADE, related_name="judgments", db_index=False
    )
    revision = models.PositiveIntegerField()
    key = models.CharField(max_length=64, blank=True)
    answer = models.JSONField()
    seconds = models.FloatField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "revision"], name="one_revision")
        ]

    def __str__(self) -> str:
        return f"{self.assignment}, revision {self.revision}"


class Freeze(models.Model):
    """Where a gold version came from. Gold made of one person's answers is erased with them."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="freezes")
    gold = models.OneToOneField(GoldVersion, models.CASCADE, related_name="freeze")
    people = models.PositiveIntegerField()
    judgments = models.PositiveIntegerField()
    sole_author = models.ForeignKey(Participant, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return str(self.gold)


class Report(models.Model):
    """A study's agreement and scores, as they were at one of its revisions."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="+")
    revision = models.PositiveBigIntegerField()
    data = models.JSONField()

    def __str__(self) -> str:
        return f"{self.study} at {self.revision}"
