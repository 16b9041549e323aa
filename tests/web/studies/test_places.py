"""No item counts more than its N answers, and no answer is lost for that."""

import pytest
from django.urls import reverse
from django.utils import timezone

from lessweb.studies import adjudication, exports, managing, people
from lessweb.studies.assigning import next_assignment, skip, submit
from tests.web.studies.racing import at_once

EASY, HARD = {"difficulty": 1}, {"difficulty": 5}


@pytest.fixture
def study(make_study):
    return make_study("rate", per_item=1, sample=1)


@pytest.fixture
def slow(study, join):
    """A claim that has run out."""
    held = next_assignment(join(study))
    study.assignments.update(expires_at=timezone.now())
    return held


def counted(study):
    answers = study.assignments.counted().answers()
    assert [r["answer"] for r in exports.records(study) if r["counted"]] == answers
    assert study.units.get().answered == len(answers)
    return answers


def test_a_late_answer_to_a_full_item_is_kept_and_does_not_count(study, slow, join, reviewer):
    submit(next_assignment(join(study)), EASY)
    submit(slow, HARD)
    assert (counted(study), study.units.get().free) == ([EASY], 0)
    assert [record["answer"] for record in exports.records(study)] == [HARD, EASY]
    assert "the item is full" in reviewer.get(reverse("study-review", args=[slow.unit_id])).text


def test_a_late_answer_waits_for_the_place_that_another_person_holds(study, slow, join):
    other = next_assignment(join(study))
    submit(slow, HARD)
    assert counted(study) == []
    skip(other)
    assert counted(study) == [HARD] and next_assignment(join(study)) is None


def test_a_late_answer_counts_once_there_are_more_places(study, slow, join):
    submit(next_assignment(join(study)), EASY)
    submit(slow, HARD)
    managing.update(study, per_item=2)
    assert counted(study) == [HARD, EASY] and next_assignment(join(study)) is None
    managing.update(study, per_item=1)
    assert counted(study) == [HARD, EASY]


@pytest.mark.parametrize("how", ["exclusion", "rejection"])
def test_an_answer_that_counts_again_does_not_overfill_its_item(study, join, how):
    def set_aside(aside):
        if how == "exclusion":
            people.set_excluded(first.participant, aside)
        else:
            adjudication.decide(first.unit, {}, [first.pk] * aside)

    first = submit(next_assignment(join(study)), HARD)
    set_aside(True)
    second = submit(next_assignment(join(study)), EASY)
    set_aside(False)
    assert counted(study) == [EASY]
    people.erase(second.participant)
    assert counted(study) == [HARD]


def test_a_check_item_made_ordinary_counts_its_first_answers(study, join):
    managing.set_known(study.units.get(), "practice", EASY)
    for answer in (HARD, EASY, EASY):
        submit(next_assignment(join(study)), answer)
    managing.set_known(study.units.get(), "real")
    assert counted(study) == [HARD]


@pytest.mark.django_db(transaction=True)
def test_late_answers_sent_at_once_share_one_place(study, join):
    skipped = []
    for _ in range(6):
        skipped.append(next_assignment(join(study)))
        skip(skipped[-1])
    at_once([lambda held=held: submit(held, EASY) for held in skipped])
    assert (counted(study), study.assignments.given().count()) == ([EASY], 6)
