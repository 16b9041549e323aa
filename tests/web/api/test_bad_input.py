"""Values that a database cannot hold, in each field and id of every call, page and API."""

import re
from dataclasses import replace
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lessweb.projects.models import Project
from tests.web.access import api_rules, page_rules
from tests.web.access.calls import send, undone

HUGE = [2**31, 2**63 - 1, 10**30]
IN_JSON = ["a\x00", "\ud83d", *HUGE, -(10**30), None, [[]], {"a": {}}]
IN_FORMS = ["a\x00", "²", 2**31, 10**30, "9" * 5000]


def with_one_leaf(data, bad):
    if isinstance(data, dict):
        for name, value in data.items():
            yield from (data | {name: changed} for changed in (bad, *with_one_leaf(value, bad)))
    elif isinstance(data, list):
        for changed in (bad, *with_one_leaf(data[0], bad)):
            yield [changed]


def spoiled(stated, ids):
    rule = stated.filled(ids)
    is_json = rule.is_api and rule.method != "GET" and "file" not in rule.data
    for bad in IN_JSON if is_json else IN_FORMS:
        yield from (replace(rule, data=data) for data in with_one_leaf(rule.data, bad))
    for found in re.finditer(
        r"(?<=[/=])\d+|(?<=/v)\d+(?=\.)|\w+(?:guests|invite|reviewer)", rule.call
    ):
        for bad in (2**31, 10**30, quote("a\x00")):
            yield replace(
                rule, call=rule.call[: found.start()] + str(bad) + rule.call[found.end() :]
            )


@pytest.mark.parametrize("table", [api_rules, page_rules], ids=["api", "pages"])
def test_no_value_causes_a_500(world, table):
    owner, faults, tried = world.actors["owner"], [], 0
    for stated in (rule for rule in table.RULES if "owner" in rule.who):
        for rule in spoiled(stated, world.ids_for(owner)):
            tried += 1
            with undone():
                response = send(owner, rule)
            if response.status_code >= 500:
                faults.append(f"{rule.call} {rule.data!a:.200}: {response.exc_info[1]!r:.90}")
    assert tried > 500 and not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b'{"name": "a\\u0000"}', 400, "NUL"),
        (b'{"name": "\\ud83d"}', 400, "broken character"),
        (b'{"\\ud83d": "a"}', 400, "broken character"),
        (b'{"name": 1e999}', 400, "too large"),
        (b'{"name": ' + b"9" * 5000 + b"}", 400, "JSON"),
        (b'{"name": NaN}', 400, "JSON"),
        (b'{"name": "\xff"}', 400, "JSON"),
        (b"[" * 100_000, 400, "nested too deeply"),
        (b"[]", 400, "dictionary"),
        (b"null", 400, "No data"),
        (b'{"name": " "}', 400, "name: This field may not be blank"),
        (b'{"name": "a", "nmae": "b"}', 400, "nmae: Unknown field"),
        (b" " * 3_000_000, 413, "at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_gets_a_reason_and_changes_nothing(api, body, status, words):
    response = api.post("projects/", body, content_type="application/json")
    assert (response.status_code, Project.objects.count()) == (status, 1)
    assert words in response.json()["detail"]


def test_every_refusal_is_json(api, project):
    uploads = f"projects/{project.pk}/uploads/"
    many = {"file": [SimpleUploadedFile("a", b"a") for _ in range(101)]}
    responses = [
        api.get("projects"),
        api.delete("projects/"),
        api.post("projects/", {"name": "a"}, format="multipart"),
        api.post("projects/?name=a"),
        api.post("projects/", headers={"Transfer-Encoding": "chunked"}),
        api.post(uploads, CONTENT_LENGTH=str(10**9)),
        api.post(uploads, many, format="multipart"),
        api.post(uploads, b"--", content_type="multipart/form-data"),
    ]
    assert [r.status_code for r in responses] == [404, 405, 415, 400, 400, 413, 400, 400]
    assert all(response.json()["detail"] for response in responses)
