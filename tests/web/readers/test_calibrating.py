import pytest
from django.urls import reverse

from lessweb.jobs import queue
from lessweb.readers import calibrating


@pytest.fixture
def link(reader):
    return reverse("calibrate", args=[reader.token])


@pytest.fixture
def answer(client, reader, link):
    """As someone with no account, who by default finds the shorter word easier."""

    def send(choice=None, words=None):
        words = words or calibrating.question(reader).words
        choice = choice or ("first" if len(words[0]) <= len(words[1]) else "second")
        client.post(link, {"word": words, "choice": choice})
        return words

    return send


def test_thirty_answers_make_a_version_that_says_what_it_learned(answer, reader, reviewer, client):
    for _ in range(30):
        answer()
    assert "No worker is running" in reviewer.get(reader.get_absolute_url()).text
    queue.drain()
    page = reviewer.get(reader.get_absolute_url()).text
    assert "Long words are harder" in page
    assert calibrating.question(reader) is None
    reviewer.post(reverse("another-round", args=[reader.pk]))
    reader.refresh_from_db()
    assert calibrating.question(reader).number == 1
    for better, verdict in ((True, "Better than the default"), (False, "Not shown to be better")):
        reader.versions.update(agreement=reader.versions.get().agreement | {"better": better})
        assert verdict in reviewer.get(reader.get_absolute_url()).text


def test_a_second_click_or_words_that_were_not_asked_store_nothing(answer, reader):
    answer(words=answer())
    answer(words=("uno", "dos"))
    answer("maybe")
    assert reader.preferences.count() == 1


def test_going_back_asks_the_last_question_again_and_only_once(answer, reader):
    answer()
    second = answer()
    answer("back", answer("back"))
    assert calibrating.question(reader).words == second


def test_words_that_the_reader_does_not_know_are_hard(answer, reader, fit):
    words = answer("both-hard")
    answer("same")
    version = fit(reader)
    assert version.profile["hard"] == sorted(words) and not version.better


def test_the_link_shows_no_name_and_can_be_replaced(client, reviewer, reader, link):
    page = client.get(link).text
    assert "Which word" in page and reader.name not in page and reader.project.name not in page
    reviewer.post(reverse("new-calibration-link", args=[reader.pk]))
    assert client.get(link).status_code == 404
