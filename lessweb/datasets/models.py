from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lessweb.projects.models import Project

LANGUAGES = [
    ("es", _("Spanish")),
    ("en", _("English")),
    ("pt", _("Portuguese")),
    ("ca", _("Catalan")),
    ("fr", _("French")),
    ("de", _("German")),
    ("it", _("Italian")),
    ("und", _("Another language")),
]


class Dataset(models.Model):
    """Its items never change. They have the positions 0 to `size` - 1."""

    project_path = "project"

    class Task(models.TextChoices):
        SUBSTITUTE = "substitute"
        RANK = "rank"

    project = models.ForeignKey(Project, models.CASCADE, related_name="datasets")
    name = models.CharField(_("Name"), max_length=120)
    language = models.CharField(_("Language"), max_length=8, choices=LANGUAGES, default="es")
    task = models.CharField(max_length=12, choices=Task, default=Task.SUBSTITUTE)
    credit = models.CharField(_("Credit and licence"), max_length=500, blank=True)
    size = models.PositiveIntegerField()
    file_sha256 = models.CharField(max_length=64, blank=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("dataset", args=[self.pk])


class Item(models.Model):
    """A stored instance. `options` are tab-separated."""

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="items", db_index=False)
    position = models.PositiveIntegerField()
    sentence = models.TextField()
    target = models.TextField()
    start = models.PositiveIntegerField()
    options = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dataset", "position"], name="one_item")]

    def __str__(self) -> str:
        return self.target


class GoldVersion(models.Model):
    """Frozen answers for a dataset. With no name, they are the ones that came in its file."""

    project_path = "dataset__project"

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="golds")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=200, blank=True)
    size = models.PositiveIntegerField()
    fingerprint = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["dataset", "number"], name="one_version")]

    def __str__(self) -> str:
        name = self.name or gettext("From the file")
        return f"v{self.number} · {name}"


class GoldEntry(models.Model):
    """One item's gold, tab-separated: a cell for each vote, or for each step of a ranking."""

    version = models.ForeignKey(GoldVersion, models.CASCADE, related_name="entries", db_index=False)
    position = models.PositiveIntegerField()
    cells = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["version", "position"], name="one_entry")]

    def __str__(self) -> str:
        return self.cells


class WithoutData(models.Manager["Upload"]):
    def get_queryset(self) -> models.QuerySet["Upload"]:
        return super().get_queryset().defer("data")


class Upload(models.Model):
    """A file's checked rows, until its preview is accepted. Web processes share no disk."""

    project_path = "project"

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    data = models.BinaryField()
    preview = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    objects = WithoutData()

    def __str__(self) -> str:
        return self.name
