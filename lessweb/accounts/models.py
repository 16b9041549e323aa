from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _


class AnyCaseManager(UserManager["User"]):
    """Phones capitalise the first letter of what is typed, so names match in any case."""

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractUser):
    """A guest came by a study's guest link. They have no password, and reach only that study."""

    is_guest = models.BooleanField(default=False)

    objects = AnyCaseManager()  # type: ignore[misc]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_any_case",
                violation_error_message=_("That name is taken."),
            )
        ]


class Attempts(models.Model):
    """A throttle's count. It is in the database so that it holds across processes."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.IntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
