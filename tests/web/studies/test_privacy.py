import json

import pytest
from django.test import Client
from django.urls import reverse

from lessweb.accounts.models import User
from lessweb.projects import members
from lessweb.projects.models import Project
from lessweb.studies import adjudication, assigning, gold, managing, people
from lessweb.studies.models import Judgment
from lessweb.studies.signals import participant_erased

REVIEWER_PAGES = ["study-items", "study-queue", "study-results", "study-gold"]


def wrote(word):
    return lambda unit: {"words": [word]}


@pytest.fixture
def study(make_study):
    made = make_study("suggest", asks_background=True, consent="Guardamos tus respuestas.")
    return managing.set_guest_link(made, True)


def as_guest(study, query="?PROLIFIC_PID=abc", client=None, **fields):
    client = client or Client()
    client.post(reverse("study-guest", args=[study.guest_token]) + query, {"agrees": 1, **fields})
    return client


def answer_one(client, study, word):
    address = client.get(reverse("study-work", args=[study.pk])).context["action"]
    client.post(address, {"word": word})
    return address


@pytest.mark.parametrize("task", ["suggest", "rank", "judge", "compare", "rate"])
def test_an_annotator_sees_no_system_gold_or_check(make_study, join, task):
    study = make_study(task, sample=1)
    client = join(study).client
    pages = [reverse("study", args=[study.pk]), reverse("studies", args=[study.dataset.project_id])]
    text = "".join(client.get(page, follow=True).text for page in pages)
    assert "<mark>" in text
    assert not any(secret in text for secret in ("sistema-", "corto", "vieja", "enviará"))


def test_each_role_reaches_only_its_pages(study, answer_all, owner, reviewer, annotator, outsider):
    participant, unit = answer_all(study, wrote("algo")), study.units.first()
    version = gold.freeze(study)
    export = reverse("export-judgments", args=[study.pk, "csv"])
    for_reviewers = [reverse(name, args=[study.pk]) for name in REVIEWER_PAGES] + [
        reverse("study-review", args=[unit.pk]),
        reverse("export-gold", args=[version.pk, "tsar"]),
        export,
    ]
    for_owners = [
        reverse("study-settings", args=[study.pk]),
        reverse("export-participants", args=[study.pk]),
        reverse("study-known", args=[unit.pk]),
        reverse("study-person", args=[participant.pk]),
        reverse("study-person-data", args=[participant.pk]),
        f"{export}?identified=1",
    ]
    for_the_person = [
        reverse("study-item", args=[participant.assignments.first().pk]),
        *(reverse(name, args=[participant.pk]) for name in ("my-data", "download-my-data")),
    ]
    clients = (owner, reviewer, annotator, outsider, participant.client)
    for pages, expected in (
        (for_reviewers, [200, 200, 403, 404, 403]),
        (for_owners, [200, 403, 403, 404, 403]),
        (for_the_person, [404, 404, 404, 404, 200]),
    ):
        for page in pages:
            assert [client.get(page).status_code for client in clients] == expected, page


def test_a_reviewer_learns_no_name_or_background(study, answer_all, reviewer, owner):
    participant = answer_all(study, wrote("algo"), reader_group="dyslexia", region="Chiloé")
    address = reverse("study-gold", args=[study.pk])
    reviewer.post(address, {"reader_group": "dyslexia"})
    assert not study.freezes.exists()
    owner.post(address, {"reader_group": "dyslexia"})
    pages = [reverse(name, args=[study.pk]) for name in ("study", *REVIEWER_PAGES)]
    text = "".join(reviewer.get(page).text for page in pages)
    assert study.freezes.exists() and participant.pseudonym in text
    assert not any(secret in text for secret in ("dyslexia", "Chiloé", participant.user.username))


def test_nothing_is_stored_without_consent(study):
    Client().post(reverse("study-guest", args=[study.guest_token]), {"region": "Chiloé"})
    assert not study.participants.exists() and not User.objects.exists()


def test_a_guest_gets_the_code_at_the_end_and_reaches_nothing_else(study, make_study):
    guest, other = as_guest(study), make_study("rate")
    for _ in range(3):
        assert study.completion_code not in guest.get(reverse("study-work", args=[study.pk])).text
        answer_one(guest, study, "algo")
    assert study.completion_code in guest.get(reverse("study-work", args=[study.pk])).text
    assert study.participants.get().external_id == "abc"
    assert guest.post(reverse("study-work", args=[other.pk])).status_code == 404
    for address in (reverse("home"), reverse("sample")):
        assert guest.post(address, {"name": "Mío"}).status_code == 403
    assert Project.objects.count() == 1


def test_an_id_alone_resumes_the_work_and_shows_nothing_earlier(study):
    earlier = answer_one(as_guest(study, region="Chiloé"), study, "secreto")
    again, participant = as_guest(study), study.participants.get()
    assert again.get(answer_one(again, study, "otra")).status_code == 200
    assert again.get(earlier).status_code == 404
    assert "Chiloé" not in again.get(reverse("my-data", args=[participant.pk])).text
    assert again.get(reverse("download-my-data", args=[participant.pk])).status_code == 403
    assert again.post(reverse("withdraw", args=[participant.pk]), {"sure": 1}).status_code == 403
    assert participant.assignments.given().count() == 2


def test_two_pupils_at_one_computer_are_two_people(study):
    computer = as_guest(study, "?participant=1")
    as_guest(study, "?participant=2", computer)
    as_guest(study, "?PROLIFIC_PID={{%PROLIFIC_PID%}}", computer)
    assert [p.external_id for p in study.participants.all()] == ["1", "2", ""]
    assert User.objects.filter(is_guest=True).count() == 3


def test_a_revoked_guest_link_stops_working(study):
    managing.set_guest_link(study, False)
    assert Client().get(reverse("study-guest", args=[study.guest_token])).status_code == 404


def test_a_removed_member_keeps_their_judgments_and_their_rights(study, answer_all, owner):
    participant = answer_all(study, wrote("algo"), region="Chiloé")
    members.set_role(participant.user.memberships.get(), None)
    assert participant.client.get(reverse("study-work", args=[study.pk])).status_code == 404
    response = participant.client.get(reverse("download-my-data", args=[participant.pk]))
    data = json.loads(response.getvalue())
    assert (data["region"], len(data["judgments"]), gold.freeze(study).size) == ("Chiloé", 3, 3)


def test_withdrawing_erases_all_that_is_theirs_alone(study, answer_all):
    answer_all(study, wrote("algo"))
    guest = as_guest(study)
    answer_one(guest, study, "mío")
    participant = study.participants.get(external_id="abc")
    unit = participant.assignments.get().unit
    adjudication.decide(unit, {"mío": "accept", "algo": "accept"})
    pooled, _ = gold.freeze(study), gold.freeze(study, participant=participant)
    assigning.next_assignment(participant)
    assert guest.post(reverse("withdraw", args=[participant.pk]), {"sure": 1}).status_code == 200
    assert Judgment.objects.count() == 3 and not User.objects.filter(is_guest=True).exists()
    assert study.dataset.golds.last() == pooled
    assert study.units.get(pk=unit.pk).decisions == {"algo": "accept"}
    assert set(study.units.values_list("free", flat=True)) == {2}


def test_erasing_is_all_or_nothing_with_what_other_apps_derived(study, answer_all):
    participant = answer_all(study, wrote("algo"))

    def refuse(participant, project, **_):
        participant.assignments.all().delete()
        raise OSError(project.name)

    participant_erased.connect(refuse)
    try:
        with pytest.raises(OSError, match="Lectura"):
            people.erase(participant)
    finally:
        participant_erased.disconnect(refuse)
    assert Judgment.objects.count() == 3


def test_only_a_practice_item_shows_its_known_answer(study, join):
    for index, kind in enumerate(("practice", "check", "check")):
        managing.set_known(study.units.get(index=index), kind, {"words": [f"sabida-{kind}"]})
    participant = join(study)
    practice = reverse("study-item", args=[assigning.next_assignment(participant).pk])
    assert "sabida" not in participant.client.get(practice).text
    assert "sabida-practice" in participant.client.post(practice, {"word": "algo"}).text
    managing.set_known(study.units.get(index=2), "real")
    for _ in range(2):
        text = participant.client.get(answer_one(participant.client, study, "algo")).text
        assert "sabida" not in text and "Check item" not in text
