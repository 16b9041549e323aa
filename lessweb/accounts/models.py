from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _


class AnyCaseManager(UserManager["User"]):
    """Phones capitalise the first letter of what is typed, so names match in any case."""

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractUser):
    objects = AnyCaseManager()  # type: ignore[misc]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_any_case",
                violation_error_message=_("That name is taken."),
            )
        ]
