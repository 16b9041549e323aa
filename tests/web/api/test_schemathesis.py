"""Generated requests, valid and not, get no 500 and an answer that the schema describes."""

import json
import re

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from lessweb.api import pages
from tests.web.access import api_rules
from tests.web.access.calls import undone

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
EXAMPLES = 20


@pytest.fixture
def application():
    """As with Django's own test client, a request must not close the test's connection."""
    both = (signals.request_started, signals.request_finished)
    for signal in both:
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in both:
        signal.connect(close_old_connections)


def test_the_schema_is_valid_and_made_without_warnings():
    validate_schema(json.loads(pages._document()))
    assert not GENERATOR_STATS


def real_calls(world):
    """By operation, the ids in the address and a body that the owner can send."""
    ids, found = world.ids_for(world.actors["owner"]), {}
    for rule in (rule for rule in api_rules.RULES if "owner" in rule.who):
        match = rule.match(ids)
        path = re.sub(r"<\w+:(\w+)>", r"{\1}", match.route.replace(":pk>", ":id>"))
        parts = {"id" if name == "pk" else name: value for name, value in match.kwargs.items()}
        found.setdefault(f"{rule.method} /{path}", (parts, rule.filled(ids).data))
    return found


def statuses_of(operation, parts, data, headers):
    cases = st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
    seen = set()

    @seed(8)
    @settings(
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.integers(0, 7))
    def attempt(case, kind):
        """Most have real ids. Half also have a real body or query under the generated one."""
        if kind < 7:
            case.path_parameters = dict(parts)
        if kind < 4 and case.method == "GET":
            case.query = (data | (case.query or {})) if kind else data
        elif kind < 4 and data and "file" not in data:
            extra = case.body if kind and isinstance(case.body, dict) else {}
            case.body, case.media_type = data | extra, "application/json"
        with undone():
            response = case.call(headers=headers)
        seen.add(response.status_code)
        case.validate_response(response, checks=CHECKS)

    attempt()
    return seen


def test_generated_requests_get_no_500(world, application):
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", application)
    headers = {"Authorization": f"Bearer {world.actors['owner'].token}"}
    real, operations = real_calls(world), [found.ok() for found in schema.get_all_operations()]
    seen = {each.label: statuses_of(each, *real[each.label], headers) for each in operations}
    never_worked = {label for label, statuses in seen.items() if min(statuses) >= 400}
    assert len(seen) > 80
    assert never_worked <= {label for label, (_parts, data) in real.items() if "file" in data}
