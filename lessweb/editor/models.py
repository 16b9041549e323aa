from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from lessweb.core import wording
from lessweb.projects.models import Project
from lessweb.readers.models import LONGEST_WORD, Reader
from simplifier.writing.audience import USUAL_LEVEL
from simplifier.writing.passages import Passage


class Document(models.Model):
    """`revision` rises with each change to the text. Of its `size` sections, `marked` are ready."""

    project_path = "project"

    class Level(models.IntegerChoices):
        HARDEST = 1, _("Only the hardest")
        FEWER = 2, _("Fewer")
        USUAL = 3, _("All hard words")
        MORE = 4, _("More")
        EVERY = 5, _("Every content word")

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    name = models.CharField(_("Name"), max_length=120)
    extension = models.CharField(max_length=4, default="txt")
    reader = models.ForeignKey(Reader, models.SET_NULL, null=True, blank=True, related_name="+")
    level = models.PositiveSmallIntegerField(_("Words to mark"), choices=Level, default=USUAL_LEVEL)
    revision = models.PositiveIntegerField(default=0)
    size = models.PositiveIntegerField()
    marked = models.PositiveIntegerField(default=0)
    pages = models.PositiveIntegerField()
    words = models.PositiveIntegerField()
    failure = models.JSONField(default=dict)
    saved_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("document", args=[self.pk])

    @property
    def job_group(self) -> str:
        return f"document:{self.pk}"

    @property
    def ready(self) -> bool:
        return self.marked == self.size

    @property
    def failure_text(self) -> str:
        return wording.say(wording.from_json(self.failure)) if self.failure else ""


class WordFile(models.Model):
    """The uploaded .docx, apart from its document so that only an export loads it."""

    document = models.OneToOneField(Document, models.CASCADE, related_name="word_file")
    data = models.BinaryField()

    def __str__(self) -> str:
        return str(self.document)


class Section(models.Model):
    """A stored Passage. `state` is empty until it is marked. `lemmas` are between bars."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="sections")
    position = models.PositiveIntegerField()
    page = models.PositiveIntegerField()
    original = models.TextField()
    state = models.JSONField(default=dict)
    lemmas = models.TextField(blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["document", "position"], name="one_section")]
        indexes = [models.Index(fields=["document", "page"], name="sections_by_page")]

    def __str__(self) -> str:
        return self.original[:40]

    def passage(self) -> Passage:
        if not self.state:
            return Passage(self.original, self.original)
        return Passage.from_json(self.original, self.state)

    def hold(self, passage: Passage) -> None:
        self.state = passage.to_json()
        self.lemmas = "|".join(["", *sorted({mark.lemma for mark in passage.marks}), ""])


class Step(models.Model):
    """One choice, made at the mark `key` of section `position`.

    `states` are the other version of each section that it touched: undo and redo both swap them
    in. `changes` are `aid.Change`s. `judgment` is the easier and the harder word for `reader`.
    """

    document = models.ForeignKey(Document, models.CASCADE, related_name="steps")
    position = models.PositiveIntegerField()
    key = models.PositiveIntegerField()
    undone = models.BooleanField(default=False)
    states = models.JSONField()
    changes = models.JSONField()
    reader = models.ForeignKey(Reader, models.SET_NULL, null=True, blank=True, related_name="+")
    judgment = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"step {self.pk}"


class ProtectedTerm(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="protected_terms")
    term = models.CharField(max_length=LONGEST_WORD)

    project_path = "project"

    class Meta:
        ordering = ["term"]
        constraints = [models.UniqueConstraint(fields=["project", "term"], name="one_protected")]

    def __str__(self) -> str:
        return self.term


class Correction(models.Model):
    """A report on the lexicon's `entry`. An `override` is the project's own line for it."""

    project_path = "project"

    project = models.ForeignKey(Project, models.CASCADE, related_name="corrections")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    headword = models.CharField(max_length=LONGEST_WORD)
    upos = models.CharField(max_length=8)
    entry = models.TextField(blank=True)
    comment = models.TextField(blank=True)
    override = models.TextField(blank=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "headword", "upos"],
                condition=~models.Q(override=""),
                name="one_override",
            )
        ]

    def __str__(self) -> str:
        return self.headword
