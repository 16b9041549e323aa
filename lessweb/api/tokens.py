"""Making, checking and revoking API tokens."""

import hashlib
import secrets
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from lessweb.accounts.models import User
from lessweb.api.models import Token
from simplifier.messages import UserError

MOST = 50


def _digest(secret: str) -> str:
    """A secret has 256 random bits, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def create(user: Any, name: str) -> str:
    """Returns the secret, which cannot be read again."""
    if user.is_guest:
        raise PermissionDenied
    if user.api_tokens.count() >= MOST:
        raise UserError("An account has at most %(limit)s tokens. Revoke one first.", limit=MOST)
    secret = f"less_{secrets.token_urlsafe(32)}"
    user.api_tokens.create(name=name, digest=_digest(secret))
    return secret


def user_of(secret: str) -> User | None:
    usable = Token.objects.filter(user__is_active=True, user__is_guest=False)
    token = usable.filter(digest=_digest(secret)).select_related("user").first()
    if token is None:
        return None
    if token.used_on != (today := timezone.localdate()):  # By the day, so that reads seldom write.
        Token.objects.filter(pk=token.pk).update(used_on=today)
    return token.user


def revoke_on_new_password(instance: Any, created: bool, **_: Any) -> None:
    """Whoever had the old password may have made a token. Django holds `_password` from
    `set_password` until the save ends, and not when it only renews a hash."""
    if not created and instance._password is not None:
        instance.api_tokens.all().delete()
