import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from lessweb.datasets.storage import create_dataset
from lessweb.studies import building, managing, people, progress
from lessweb.studies.assigning import next_assignment, shown_words, skip, submit
from lessweb.studies.models import Judgment
from simplifier.messages import UserError
from simplifier.text import make_instance
from tests.web.studies.racing import at_once

EASY, HARD = {"difficulty": 1}, {"difficulty": 5}


@pytest.fixture
def large(project):
    rows = [make_instance(f"Una frase ardua, la {n}.", "ardua") for n in range(60)]
    return building.create_study(create_dataset(project, rows, name="x"), "rate", "Grande")


@pytest.mark.django_db(transaction=True)
def test_eight_people_asking_at_once_for_two_places_yields_two_claims(make_study, join):
    study = make_study("rate", per_item=2, sample=1)
    claims = at_once([lambda p=join(study): next_assignment(p) for _ in range(8)])  # noqa: B008
    assert sum(claim is not None for claim in claims) == study.assignments.count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_double_click_stores_one_judgment(make_study, join):
    held = next_assignment(join(make_study("rate")))
    at_once([lambda: submit(held, EASY, "key")] * 4)
    assert Judgment.objects.count() == 1


def test_a_delayed_retry_does_not_undo_a_correction(make_study, join):
    held = next_assignment(join(make_study("rate")))
    for answer, key in ((EASY, "a"), (HARD, "b"), (EASY, "a")):
        latest = submit(held, answer, key)
    assert (latest.answer, latest.revisions) == (HARD, 2)
    assert submit(held, EASY, "c").revisions == 3


def test_an_abandoned_claim_returns_and_its_late_answer_is_kept(make_study, join):
    study = make_study("rate", per_item=1, sample=1)
    slow, quick = next_assignment(join(study)), join(study)
    assert next_assignment(quick) is None
    study.assignments.update(expires_at=timezone.now())
    submit(next_assignment(quick), EASY)
    assert submit(slow, HARD).late
    assert (progress.totals(study)["judgments"], next_assignment(join(study))) == (2, None)


def test_a_person_who_comes_back_gets_their_item_if_it_is_still_free(large, join):
    participant = join(large)
    held = next_assignment(participant)
    large.assignments.update(expires_at=timezone.now())
    assert next_assignment(participant) == held
    assert large.units.get(pk=held.unit_id).free == 2


def test_a_stale_tab_revises_the_item_that_it_showed(make_study, join):
    participant = join(make_study("rate"))
    first = next_assignment(participant)
    for step in (1, 4):
        participant.client.post(reverse("study-item", args=[first.pk]), {"difficulty": step})
        second = next_assignment(participant)
    assert [j.answer["difficulty"] for j in first.judgments.order_by("revision")] == [1, 4]
    assert second.answer is None


def test_a_skipped_item_goes_to_someone_else(make_study, join):
    study = make_study("rate", per_item=1, sample=1)
    participant = join(study)
    skip(held := next_assignment(participant))
    assert next_assignment(participant) is None
    assert next_assignment(join(study))
    assert submit(held, EASY).late


def test_each_person_has_an_order_of_items_and_all_get_filled(large, answer_all):
    done = [answer_all(large, lambda _: EASY) for _ in range(4)]
    orders = {tuple(p.assignments.order_by("number").values_list("unit")) for p in done}
    assert sorted(map(len, orders)) == [0, 60, 60, 60]


def test_words_are_shuffled_by_person_and_stay_so(make_study, join):
    study = make_study("rank", per_item=20, sample=1)
    everyone = [join(study) for _ in range(20)]
    first, again = ([tuple(shown_words(next_assignment(p))) for p in everyone] for _ in range(2))
    assert first == again and len(set(first)) > 1


def test_practice_comes_first_and_a_failed_check_marks_careless_work(large, answer_all):
    large = managing.update(large, per_person=5, min_seconds=0)
    managing.set_known(large.units.get(index=0), "practice", HARD)
    managing.set_known(large.units.get(index=1), "check", HARD)
    everyone = [answer_all(large, lambda _, n=n: {"difficulty": n}) for n in (4, 1)]
    assert [p.assignments.get(number=1).unit.kind for p in everyone] == ["practice"] * 2
    rows = [row for _, row in progress.by_person(large, everyone)]
    assert [(r["judgments"], r["checks"], r["careless"]) for r in rows] == [
        (6, 1, False),
        (6, 1, True),
    ]
    assert progress.totals(large)["counted"] == 8


@pytest.mark.parametrize("claimed", [999, float("nan"), float("inf"), -5])
def test_a_browser_cannot_claim_more_time_than_has_passed(make_study, join, claimed):
    study = make_study("rate", min_seconds=60)
    participant = join(study)
    assert 0 <= submit(next_assignment(participant), EASY, seconds=claimed).seconds < 60
    assert progress.by_person(study, study.participants.all())[0][1]["careless"]


def test_exclusion_frees_places_and_can_be_undone(make_study, answer_all):
    study = make_study("rate", per_item=1)
    participant = answer_all(study, [EASY] * 3)
    for excluded, free in ((True, 1), (False, 0)):
        people.set_excluded(participant, excluded)
        assert set(study.units.values_list("free", "answered")) == {(free, 1 - free)}


def test_more_people_for_each_item_reopens_full_items(make_study, answer_all):
    study = make_study("rate", per_item=1)
    answer_all(study, [EASY] * 3)
    managing.update(study, per_item=2)
    assert [answer_all(study, [EASY] * 3).answered for _ in range(2)] == [3, 0]


def test_a_closed_study_takes_only_the_item_in_hand(make_study, join):
    study = make_study("rate")
    participant = join(study)
    held = next_assignment(participant)
    managing.update(study, is_open=False)
    assert submit(held, EASY).revisions == 1 and next_assignment(participant) is None
    with pytest.raises(UserError, match="closed"):
        submit(held, HARD)


def test_saving_and_getting_the_next_item_takes_a_fixed_number_of_queries(large, join):
    participant, counts = join(large), set()
    for _ in range(40):
        address = reverse("study-item", args=[next_assignment(participant).pk])
        with CaptureQueriesContext(connection) as queries:
            participant.client.post(address, {"difficulty": 2}, headers={"X-Requested-With": "x"})
        counts.add(len(queries))
    assert max(counts) <= 35 and max(counts) - min(counts) <= 1  # One more when a check is due.


@pytest.mark.parametrize("task", ["suggest", "rank", "judge", "compare", "rate"])
def test_a_bad_answer_is_refused_in_words_and_stores_nothing(make_study, join, task):
    participant = join(make_study(task))
    held = next_assignment(participant)
    keys = ("words", "ranking", "verdicts", "better", "difficulty")
    for junk in (True, 9, "zz", [3], {"a": 1}, ["\ud800"], [" , "]):
        with pytest.raises(UserError):
            submit(held, dict.fromkeys(keys, junk))
    response = participant.client.post(reverse("study-item", args=[held.pk]), {"place-0": "²"})
    assert response.status_code == 422 and not Judgment.objects.exists()
