from types import SimpleNamespace

import pytest
from django.test import Client

from lessweb.accounts import rates


@pytest.fixture(autouse=True)
def clock(db, settings, monkeypatch):
    """It stands at second 45 of a minute. The limits are low."""
    settings.RATE_FACTOR, now = 1, SimpleNamespace(seconds=6045)
    monkeypatch.setattr(rates, "time", SimpleNamespace(time=lambda: now.seconds))
    monkeypatch.setattr(rates, "_minute", rates._Minute(0))
    monkeypatch.setattr(rates, "PER_MINUTE", {"api": 40, "costly": 3, "public": 5})
    return now


def statuses(call, times):
    return [call().status_code for _ in range(times)]


def test_the_api_refuses_past_the_limit_until_the_next_minute(api, api_as, reviewer, clock):
    assert statuses(lambda: api.get("me/"), 41) == [200] * 40 + [429]
    refusal = api.get("me/", headers={"Accept-Language": "es"})
    assert refusal["Retry-After"] == "15" and "40 por minuto" in refusal.json()["detail"]
    assert api_as(reviewer).get("me/").status_code == 200
    clock.seconds += 15
    assert api.get("me/").status_code == 200


def test_pages_and_the_api_share_one_count_of_costly_requests(api, owner, dataset):
    address = f"datasets/{dataset.pk}/export.csv"
    assert statuses(lambda: api.get(address), 2) == [200, 200]
    assert statuses(lambda: owner.get(f"/{address}"), 2) == [200, 429]
    refusal = owner.post(f"/datasets/{dataset.pk}/run/less/")
    assert "Try again in 15 seconds" in refusal.text and not dataset.runs.exists()
    assert api.get(address).status_code == 429
    assert owner.get(f"/datasets/{dataset.pk}/").status_code == 200


def test_a_flood_from_one_address_does_not_stop_people_who_are_signed_in(api, owner, client):
    assert statuses(lambda: client.get("/sign-in/"), 3) == [200] * 3
    assert statuses(lambda: client.get("/api/v1/me/"), 3) == [401, 401, 429]
    assert client.get("/api/v1/schema/").json()["detail"].startswith("There were too many")
    others = [Client(REMOTE_ADDR="192.0.2.1").get("/sign-in/"), api.get("me/"), owner.get("/")]
    assert [r.status_code for r in (*others, client.get("/health/live/"))] == [200] * 4


def test_the_count_holds_across_processes(monkeypatch):
    processes, passed = [rates._Minute(100) for _ in range(4)], 0
    for turn in range(200):
        monkeypatch.setattr(rates, "_minute", processes[turn % 4])
        try:
            rates.spend("api", 1)
            passed += 1
        except rates.Exceeded:
            pass
    assert 40 <= passed <= 40 + 4 * 2


def test_ordinary_use_and_refusals_need_no_query(django_assert_num_queries, settings):
    with pytest.raises(rates.Exceeded):
        for _ in range(41):
            rates.spend("api", 1)
    with django_assert_num_queries(0), pytest.raises(rates.Exceeded):
        rates.spend("api", 1)
    settings.RATE_FACTOR = 100
    with django_assert_num_queries(0):
        for _ in range(200):
            rates.spend("api", 2)
