"""Health probes, the visitor's address behind a proxy, and logs."""

import logging

import pytest
from django.test import Client
from django.utils import timezone

from lessweb.accounts import first
from lessweb.jobs import queue
from lessweb.jobs.models import SILENCE, Worker
from lessweb.ops import database, logs
from lessweb.runs import services


def sign_in(client, forwarded):
    guess = {"username": "owner", "password": "otra"}
    return client.post("/sign-in/", guess, headers={"X-Forwarded-For": forwarded}).status_code


def test_probes_need_no_account_host_name_or_https(db, client, settings):
    settings.SECURE_SSL_REDIRECT = True
    live, ready = (client.get(f"/health/{n}/", HTTP_HOST="127.0.0.9") for n in ("live", "ready"))
    assert (live.status_code, ready.status_code) == (200, 200)
    assert ready.json() == {"ready": True, "database": True, "broker": True, "workers": False}


def test_a_database_that_is_not_migrated_is_not_ready(db, client, monkeypatch):
    monkeypatch.setattr(database, "is_current", lambda: False)
    assert client.get("/health/ready/").status_code == 503


@pytest.mark.parametrize(
    ("proxies", "guesser", "other", "status"),
    [
        (0, "192.0.2.{n}", "192.0.2.9", 429),
        (1, "192.0.2.1", "192.0.2.9", 200),
        (1, "192.0.2.{n}, 192.0.2.8:500{n}", "192.0.2.8, 192.0.2.9", 200),
        (2, "192.0.2.{n}, 192.0.2.8, 127.0.0.{n}", "192.0.2.9, 127.0.0.1", 200),
        (1, "[2001:db8::{n}]:443", "2001:db8:0:1::1", 200),
        (1, "::ffff:192.0.2.1", "::ffff:192.0.2.2", 200),
        (1, "junk{n}", "", 429),
    ],
)
def test_one_visitors_guesses_stop_only_them(db, client, settings, proxies, guesser, other, status):
    settings.PROXIES = proxies
    assert [sign_in(client, guesser.format(n=n)) for n in range(6)] == [200] * 5 + [429]
    assert sign_in(client, other) == status


def test_the_log_of_an_error_names_the_route_and_not_its_secret(db, monkeypatch, caplog):
    def broken(token):
        raise ValueError(f"Key (token)=({token}) already exists.")

    link = first.path()
    monkeypatch.setattr(first, "accepts", broken)
    assert Client(raise_request_exception=False).get(link).status_code == 500
    text = "\n".join(map(logs.Formatter().format, caplog.records))
    assert "Error: /welcome/<token>/" in text and "ValueError" in text
    assert link.split("/")[2] not in text


def test_a_request_is_logged_with_its_numbers_and_without_its_query(owner, dataset, caplog):
    caplog.set_level(logging.INFO, "lessweb.activity")
    owner.get(f"/datasets/{dataset.pk}/instances/?q=privado")
    assert f"GET /datasets/{dataset.pk}/instances/ 200 " in caplog.text
    assert f"user={owner.user.pk}" in caplog.text and "privado" not in caplog.text


def test_the_broker_accepts_no_pickle():
    from lessweb.jobs.celery import app

    assert list(app.conf.accept_content) == ["json"] and queue.broker_alive()


def test_a_job_goes_to_another_worker_only_after_its_own_falls_silent(dataset):
    services.start(dataset, "less-plus")
    Worker.objects.create(name="far:1:a", seen_at=timezone.now())
    job = queue.claim("far:1:a")
    assert queue.claim("near:1:b") is None
    assert queue.claim("far:1:a") == job  # It lost the database before it could give the job back.
    Worker.objects.update(seen_at=timezone.now() - SILENCE * 1.1)
    assert queue.claim("near:1:b") == job
