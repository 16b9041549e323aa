import re

import pytest
from django.test import Client

from lessweb.accounts import resets
from lessweb.api import tokens
from lessweb.api.models import Token

NEW = {"new_password1": "otra clave muy larga", "new_password2": "otra clave muy larga"}


def status(secret):
    return Client().get("/api/v1/me/", headers={"Authorization": f"Bearer {secret}"}).status_code


def test_a_token_is_shown_once_stored_hashed_and_revoked(owner):
    response = owner.post("/account/tokens/", {"name": "<b>Cuaderno"})
    [secret] = re.findall(r'value="(less_[^"]+)', response.text)
    assert "no-store" in response["Cache-Control"] and status(secret) == 200
    page = owner.get("/account/").text
    assert "&lt;b&gt;Cuaderno" in page and "Last used" in page and secret not in page
    assert secret[5:] not in str(list(Token.objects.values())) + str(dict(owner.session))
    assert status(Token.objects.get().digest) == 401
    owner.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert status(secret) == 401


@pytest.mark.parametrize("secret", ["", "less_", "ñ", "a b c"])
def test_a_bad_token_gets_401(db, secret):
    assert status(secret) == 401


def test_a_session_cookie_is_no_token(owner):
    response = owner.get("/api/v1/me/")
    assert response.status_code == 401 and response["WWW-Authenticate"] == "Bearer"


def test_a_deactivated_account_loses_its_tokens(owner):
    secret = tokens.create(owner.user, "a")
    owner.user.is_active = False
    owner.user.save()
    assert status(secret) == 401


def test_changing_or_resetting_the_password_revokes_every_token(owner):
    secret = tokens.create(owner.user, "a")
    owner.post("/account/", NEW | {"old_password": "una clave larga"})
    assert status(secret) == 401
    secret, stranger = tokens.create(owner.user, "a"), Client()
    owner.user.refresh_from_db()
    stranger.post(stranger.get(resets.path(owner.user)).url, NEW)
    assert status(secret) == 401


def test_signing_in_with_a_renewed_hash_keeps_tokens(owner, settings):
    secret = tokens.create(owner.user, "a")
    newer = "django.contrib.auth.hashers.ScryptPasswordHasher"
    settings.PASSWORD_HASHERS = [newer, *settings.PASSWORD_HASHERS]
    Client().post("/sign-in/", {"username": "owner", "password": "una clave larga"})
    owner.user.refresh_from_db()
    assert owner.user.password.startswith("scrypt") and status(secret) == 200


def test_a_token_needs_a_name_and_room(owner, monkeypatch):
    monkeypatch.setattr(tokens, "MOST", 1)
    pages = [owner.post("/account/tokens/", {"name": n}, follow=True).text for n in " ab"]
    assert "Write from 1 to 80" in pages[0] and "Revoke one first" in pages[2]
    assert [token.name for token in Token.objects.all()] == ["a"]
