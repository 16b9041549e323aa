"""The one-time link that creates the first account."""

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from lessweb.accounts.forms import AccountForm
from lessweb.accounts.models import User


def _token() -> str:
    return salted_hmac("lessweb.first-account", "", algorithm="sha256").hexdigest()[:32]


def path() -> str | None:
    """None once an account exists."""
    return None if User.objects.exists() else reverse("first-account", args=[_token()])


def accepts(token: str) -> bool:
    return constant_time_compare(token, _token()) and not User.objects.exists()


@transaction.atomic
def create(token: str, form: AccountForm) -> User | None:
    if not accepts(token):
        return None
    form.instance.is_superuser = True
    return form.save()
