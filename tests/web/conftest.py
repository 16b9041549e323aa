"""Every web test has a project, and a signed-in client for each role and for an outsider."""

import pytest
from django.test import Client

from lessweb.accounts.models import User
from lessweb.datasets.storage import create_dataset
from lessweb.projects.models import Membership, Project, Role
from simplifier.resources import catalogue
from simplifier.text import make_instance
from tests.web.access.world import World, tsv

ROWS = [
    ("El plazo es exiguo.", "exiguo", ["corto", "corto", "breve"]),
    ("Viven en una vetusta casa.", "vetusta", ["vieja", "antigua", "vieja"]),
    ("El banco le remitirá el contrato.", "remitirá", ["enviará", "mandará", "enviará"]),
]


@pytest.fixture
def project(db):
    return Project.objects.create(name="Lectura fácil")


@pytest.fixture
def person(project):
    """Makes a signed-in client, whose account is `.user`."""

    def make(name, role=None):
        client = Client()
        client.user = User.objects.create_user(name, password="una clave larga")
        if role:
            Membership.objects.create(project=project, user=client.user, role=role)
        client.force_login(client.user)
        return client

    return make


@pytest.fixture
def owner(person):
    return person("owner", Role.OWNER)


@pytest.fixture
def reviewer(person):
    return person("reviewer", Role.REVIEWER)


@pytest.fixture
def annotator(person):
    return person("annotator", Role.ANNOTATOR)


@pytest.fixture
def outsider(person):
    return person("outsider")


@pytest.fixture
def dataset(project):
    instances = [make_instance(sentence, target, gold=gold) for sentence, target, gold in ROWS]
    return create_dataset(project, instances, name="Tres frases", language="es")


@pytest.fixture
def world(db, monkeypatch):
    """A public dataset comes from memory, and never from its host."""
    monkeypatch.setattr(catalogue, "fetch_dataset", lambda key: tsv())
    return World("ours")
