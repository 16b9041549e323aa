"""Every route, page and API, walked as every kind of person. The rules are in access/."""

import json
import re
from dataclasses import replace

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, resolve

from lessweb.accounts import rates
from lessweb.api import pages
from lessweb.projects import members, trash
from lessweb.projects.models import Role
from tests.web.access import api_rules, page_rules
from tests.web.access.calls import PUBLIC, fill, send, undone
from tests.web.access.world import ROLES, Actor, World

RULES = [*page_rules.RULES, *api_rules.RULES]
BOTH = {"project", "reader"}
WRITE = re.compile(r'(INSERT|UPDATE|DELETE)\b(?!.*"(django_session|api_token)" SET)')


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), pattern


def test_every_route_and_api_method_has_a_rule(world):
    ids = world.ids_for(world.actors["owner"])
    stated = {(rule.match(ids).route, rule.method) for rule in RULES}
    missing = []
    for route, pattern in routes():
        if view := getattr(pattern.callback, "cls", None):
            missing += [(route, m) for m in view().allowed_methods if (route, m) not in stated]
        elif route not in dict(stated):
            missing.append(route)
    assert missing == []
    assert {p.name for _route, p in routes()} >= rates.COSTLY_PAGES | rates.COSTLY_POSTS


def test_every_id_that_an_api_call_takes_is_in_a_rule(world):
    """So that the test of other projects' ids tries it. An `Id` has 1 as its example."""
    document, ids = json.loads(pages._document()), world.ids_for(world.actors["owner"])
    tried = {(rule.match(ids).route, rule.method, name) for rule in RULES for name in rule.data}
    wanted = set()
    for path, methods in document["paths"].items():
        for method, call in methods.items():
            body = re.search(r"schemas/(\w+)", str(call.get("requestBody")))
            fields = document["components"]["schemas"][body[1]]["properties"] if body else {}
            fields |= {p["name"]: p for p in call.get("parameters", ()) if p["in"] == "query"}
            address = re.sub(r"{\w+}", "1", re.sub("{layout}", "csv", path))
            named = (name for name in fields if "'example': 1" in str(fields[name]))
            wanted |= {(resolve(address).route, method.upper(), n) for n in named}
    assert len(wanted) > 5 and wanted - tried == set()


def refusal_faults(actor, rule):
    with CaptureQueriesContext(connection) as queries:
        response = send(actor, rule)
    status, place = response.status_code, response.headers.get("Location", "")
    if rule.is_api and actor.name in ("anonymous", "guest"):
        refused = status == 401
    elif actor.name == "anonymous":
        refused = status == 302 and place.startswith("/sign-in/?next=")
    else:  # An outsider does not learn that the thing exists.
        refused = status in ((404, 405) if actor.name == "outsider" else (403, 404, 405))
    faults = [] if refused else [f"was not refused: {status}"]
    return response, faults + [f"wrote: {q['sql'][:60]}" for q in queries if WRITE.match(q["sql"])]


def walk(actor, rule, allowed, secrets):
    """What is wrong with the answer. A secret that was in the request may come back."""
    with undone():
        if allowed:
            response = send(actor, rule)
            status, place = response.status_code, response.headers.get("Location", "")
            fine = status == rule.status if rule.status else status < 400
            fine = fine and not place.startswith("/sign-in/?")
            faults = [] if fine else [f"failed: {status} {response.said[-200:]}"]
        else:
            response, faults = refusal_faults(actor, rule)
    said = response.said
    for part in sorted(rule.call.split("/"), key=len, reverse=True):
        said = said.replace(part, "") if any(secret in part for secret in secrets) else said
    faults += [f"showed {secret}" for secret in secrets if secret in said.lower()]
    return [f"{rule.call} {fault}" for fault in faults]


def other_method(rule):
    """Most pages take both GET and POST, whichever their rule names."""
    return replace(rule, call=f"{'POST' if rule.method == 'GET' else 'GET'} {rule.call.split()[1]}")


@pytest.mark.parametrize("name", sorted(PUBLIC))
def test_each_person_reaches_and_reads_only_what_the_rules_say(world, name):
    theirs = World("theirs")
    strangers = {"anonymous": Actor(name), "outsider": replace(theirs.actors["owner"], name=name)}
    actor = strangers.get(name) or world.actors[name]
    rank = ROLES.get(name, Role.ANNOTATOR if name == "guest" else 0)
    secrets = [mark for role, mark in world.marks.items() if ROLES[role] > rank]
    secrets += [] if name == "outsider" else [theirs.tag]
    secrets += [a.token.lower() for a in world.actors.values()] + ["md5$"]
    faults = []
    for stated in [*RULES, *page_rules.PROBES]:
        rule = stated.filled(world.ids_for(actor))
        # A link shows its holder the name of what it is for.
        opens = "{invite_link}" in stated.call or "{guest_link}" in stated.call
        hidden = [s for s in secrets if not (opens and s == world.marks["annotator"])]
        faults += walk(actor, rule, name in rule.who, hidden)
        twin = other_method(replace(rule, data={}))
        if rule.is_api or rule.data.get("identified") or rule.call == "POST /":
            continue
        if name not in rule.who:
            faults += walk(actor, twin, False, hidden)
        elif rule.method == "POST":
            faults += [f for f in walk(actor, twin, True, hidden) if "failed: 40" not in f]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("change", ["project deleted", "member removed"])
def test_a_former_owner_is_an_outsider(world, change):
    actor = replace(world.actors["owner"], name="outsider")
    ids = world.ids_for(world.actors["owner"])
    if change == "project deleted":
        trash.delete(world.project, world.project.name)
    else:
        members.set_role(world.project.memberships.get(pk=ids["member"]), Role.OWNER)
        members.set_role(world.project.memberships.get(user=actor.user), None)
    still_theirs = re.compile("{my_participant}|{my_token}|{deleted_project}")
    rules = [r for r in RULES if "outsider" not in r.who and not still_theirs.search(r.call)]
    secrets = list(world.marks.values())
    assert [fault for r in rules for fault in walk(actor, r.filled(ids), False, secrets)] == []


def rows():
    found = {}
    for model in apps.get_models():
        if model._meta.app_label not in ("sessions", "contenttypes", "auth", "api"):
            for row in model.objects.values():
                plain = {k: bytes(v) if isinstance(v, memoryview) else v for k, v in row.items()}
                found[model, row[model._meta.pk.attname]] = plain
    return found


def mixtures(rule, ours, theirs):
    """The rule with one id at a time from the other project, in its data or its address."""
    own = rule.filled(ours)
    for name, value in rule.data.items():
        if (foreign := fill(value, theirs)) != own.data[name] and "theirs" not in str(foreign):
            yield replace(own, data=own.data | {name: foreign})
            if isinstance(foreign, list):
                yield replace(own, data=own.data | {name: own.data[name] + foreign})
    for name in re.findall(r"{(\w+)}", rule.call)[1:]:
        if ours[name] != theirs[name]:
            yield rule.filled(ours | {name: theirs[name]})
    if not rule.is_api and "{" in rule.call and rule.who != PUBLIC:  # The API refuses other names.
        named = {name: value for name, value in theirs.items() if isinstance(value, int)}
        unasked = named | {"subject": theirs["run"], "profile": theirs["version"]}
        del unasked["gold"], unasked["version"]  # These are numbers within a dataset or reader.
        yield replace(own, data=unasked | own.data)


@pytest.mark.parametrize("owns_both", [False, True])
def test_another_projects_ids_in_a_body_or_query_reach_nothing(request, db, owns_both):
    theirs = World("theirs")
    foreign = set(rows())
    world = request.getfixturevalue("world")
    actor = world.actors["owner"]
    if owns_both:  # The check of the role would pass, and still the projects must not mix.
        theirs.project.memberships.create(user=actor.user, role=Role.OWNER)
    before, faults, tried = rows(), [], 0
    other_ids = theirs.ids_for(theirs.actors["owner"])
    for stated in RULES:
        for rule in mixtures(stated, world.ids_for(actor), other_ids):
            tried += 1
            with undone():
                with CaptureQueriesContext(connection) as queries:
                    response = send(actor, rule)
                after = rows() if any(WRITE.match(q["sql"]) for q in queries) else before
            found = [f"status {response.status_code}"] * (response.status_code >= 500)
            found += ["showed their text"] * (theirs.tag in response.said)
            if "/simplify/" in rule.call and not owns_both:
                found += ["used their profile"] * (response.status_code != 404)
            found += [f"changed {key}" for key in foreign if after.get(key) != before[key]]
            for (model, pk), row in after.items():
                if row != before.get((model, pk)):
                    keys = (f for f in model._meta.fields if f.is_relation)
                    links = {(f.related_model, row[f.attname]) for f in keys} & foreign
                    found += [f"put theirs in {model}"] * bool(links or theirs.tag in str(row))
            if owns_both and "/simplify/" in rule.call and not stated.data.keys() >= BOTH:
                continue  # It names one project alone, which is the caller's.
            faults += [f"{rule.call} {rule.data}: {fault}" for fault in found]
    assert tried > 100 and not faults, "\n".join(faults)


def test_only_an_owner_chooses_people_by_who_they_are(world):
    """These calls are open to reviewers, but not with these values."""
    reader = {"name": "a", "language": "es"}
    rules = [
        ("studies/{study}/gold/", "studies/{study}/golds/", {"reader_group": "deaf"}),
        ("projects/{project}/readers/", None, reader | {"source": "group:deaf"}),
        ("projects/{project}/readers/", None, reader | {"source": "user:{user}"}),
    ]
    for page, call, data in rules:
        for address in (f"/{page}", f"/api/v1/{call or page}"):
            rule = replace(RULES[0], call=f"POST {address}", data=data).filled(world.ids)
            for role in ("reviewer", "owner"):
                with undone():
                    made = send(world.actors[role], rule).status_code in (201, 302)
                assert made == (role == "owner"), (role, rule)
