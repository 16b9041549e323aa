import secrets

from django.db import models


def new_secret() -> str:
    return secrets.token_urlsafe(50)


class Secret(models.Model):
    """The key that signs sessions and links, unless LESSWEB_SECRET_KEY gives one. It is in the
    database because that is all that the processes share. A migration adds the one row."""

    key = models.CharField(max_length=100, default=new_secret)

    def __str__(self) -> str:
        return "secret key"
