"""A rule, and making the call that it describes."""

import json
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import resolve

NOBODY = frozenset()  # It is another person's alone.
OWNER = NOBODY | {"owner"}
REVIEWER = OWNER | {"reviewer"}
MEMBER = REVIEWER | {"annotator"}
JOINED = MEMBER | {"guest"}  # Members, and the guests of this study.
ACCOUNT = MEMBER | {"outsider"}
SIGNED_IN = ACCOUNT | {"guest"}
PUBLIC = SIGNED_IN | {"anonymous"}


@dataclass(frozen=True)
class Rule:
    """`data` is the query of a GET, and else the body. "{name}" stands for one of a World's ids.
    Those who may make the call get `status`, or by default anything below 400."""

    call: str
    who: frozenset
    data: dict = field(default_factory=dict)
    status: int | None = None

    @property
    def method(self):
        return self.call.split()[0]

    @property
    def is_api(self):
        return " /api/" in self.call

    def filled(self, ids):
        return replace(self, call=self.call.format(**ids), data=fill(self.data, ids))

    def match(self, ids):
        return resolve(self.filled(ids).call.split()[1].partition("?")[0])


def fill(value, ids):
    if isinstance(value, dict):
        return {fill(key, ids): fill(part, ids) for key, part in value.items()}
    if isinstance(value, list):
        return [fill(part, ids) for part in value]
    if isinstance(value, str) and "{" in value:
        return ids[value[1:-1]] if value[1:-1] in ids else value.format(**ids)
    return value


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def send(actor, rule):
    """The response, with its headers and whole body as `said`. Bytes in `data` go as a file."""
    client = Client(raise_request_exception=False)
    if actor.user and rule.is_api:
        client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {actor.token}"
    if actor.user:
        client.cookies[settings.SESSION_COOKIE_NAME] = actor.session
    method, address = rule.call.split()
    files = {k: SimpleUploadedFile("a.tsv", v) for k, v in rule.data.items() if type(v) is bytes}
    if method == "GET":
        response = client.get(address, rule.data or None)
    elif method == "POST" and (files or not rule.is_api):
        response = client.post(address, rule.data | files)
    else:
        body = json.dumps(rule.data) if rule.data else ""
        response = client.generic(method, address, body, "application/json")
    response.said = f"{dict(response.headers)} {response.getvalue().decode(errors='replace')}"
    return response
