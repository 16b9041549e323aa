import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Role(models.IntegerChoices):
    """Each role may do all that the ones below it may."""

    ANNOTATOR = 1, _("Annotator")
    REVIEWER = 2, _("Reviewer")
    OWNER = 3, _("Owner")


class Project(models.Model):
    project_path = ""

    name = models.CharField(_("Name"), max_length=120)
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("project", args=[self.pk])


class Membership(models.Model):
    project_path = "project"

    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(_("Role"), choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"


def new_token() -> str:
    return secrets.token_urlsafe(24)


class InviteSet(models.QuerySet["Invite"]):
    def live(self) -> "InviteSet":
        return self.filter(expires_at__gt=timezone.now(), uses_left__gt=0, project__deleted_at=None)


class Invite(models.Model):
    """A link that gives a role. Revoking it deletes it."""

    project_path = "project"

    project = models.ForeignKey(Project, models.CASCADE, related_name="invites")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.PositiveSmallIntegerField(_("Role"), choices=Role)
    token = models.CharField(max_length=64, unique=True, default=new_token)
    uses_left = models.PositiveIntegerField(default=1)
    expires_at = models.DateTimeField()

    objects = InviteSet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.get_role_display()} in {self.project}"

    def get_absolute_url(self) -> str:
        return reverse("invite", args=[self.token])
