import pytest
from rest_framework.test import APIClient

from lessweb.api import tokens


class Caller(APIClient):
    """Addresses are relative to /api/v1/, and bodies are JSON unless `format` says otherwise."""

    default_format = "json"

    def generic(self, method, path, *args, **options):
        path = path if path.startswith(("/", "http")) else f"/api/v1/{path}"
        return super().generic(method, path, *args, **options)


@pytest.fixture
def api_as():
    """From a signed-in client, such as `owner`, makes one that has only a token."""

    def make(client):
        secret = tokens.create(client.user, "test")
        return Caller(headers={"Authorization": f"Bearer {secret}"})

    return make


@pytest.fixture
def api(api_as, owner):
    return api_as(owner)
