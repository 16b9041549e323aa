"""Links that set a new password. They need no mail server: someone can pass one on."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from lessweb.accounts.models import User


def path(user: User) -> str:
    """It works until it is used, the person signs in, or PASSWORD_RESET_TIMEOUT passes."""
    code = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("new-password", args=[code, default_token_generator.make_token(user)])
