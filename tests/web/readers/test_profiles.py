import json
from dataclasses import replace

import pytest
from django.urls import reverse

from lessweb.datasets.storage import create_dataset
from lessweb.jobs import queue
from lessweb.projects.models import Project
from lessweb.readers import evidence, preferences, profiles
from lessweb.readers.models import EVERYONE, Reader, Version
from lessweb.runs import scoring, services
from lessweb.studies import assigning, building, people
from simplifier.text import make_instance

YES = {"meaning": True, "grammar": True, "simpler": True}


@pytest.fixture
def rankings(project):
    item = replace(make_instance("Es su morada.", "morada"), options=("morada", "casa", "hogar"))
    return create_dataset(project, [item], name="Casas", language="es")


def take_part(study, user, *answers, **background):
    participant = people.join(study, user, **background)
    for answer in answers:
        assigning.submit(assigning.next_assignment(participant), answer)
    return participant


@pytest.fixture
def participant(rankings, annotator):
    study = building.create_study(rankings, "rank", "Orden", asks_background=True)
    answer = {"ranking": ["morada", "casa = hogar"]}
    return take_part(study, annotator.user, answer, reader_group="older")


def test_each_kind_of_study_answer_becomes_pairs(project, rankings, participant, dataset):
    user = participant.user
    one = create_dataset(project, [make_instance("Es exiguo.", "exiguo")], name="Una")
    runs = [services.import_output(one, word, "out.txt")[0] for word in (b"corto", b"breve")]
    judge = building.create_study(one, "judge", "J", runs=runs)
    take_part(judge, user, {"verdicts": {"corto": YES, "breve": YES | {"simpler": False}}})
    take_part(building.create_study(one, "compare", "C", runs=runs), user, {"better": "breve"})
    rated = [{"difficulty": step} for step in (1, 5)]
    take_part(building.create_study(dataset, "rate", "R"), user, *rated)

    found = evidence.gather(project.readers.create(name="P", user=user))
    assert [sorted(judgment.pairs) for judgment in found.judgments] == [
        [("morada", "casa"), ("morada", "hogar")],
        [("corto", "exiguo"), ("exiguo", "breve")],
        [("breve", "corto")],
        [(*found.known(), *found.hard())],
    ]


@pytest.mark.parametrize(
    "fields, count",
    [({"group": "older"}, 1), ({"group": "deaf"}, 0), ({"group": EVERYONE, "language": "en"}, 0)],
)
def test_a_group_learns_from_its_own_people_in_its_language(project, participant, fields, count):
    assert len(evidence.gather(project.readers.create(name="G", **fields)).judgments) == count


def test_only_owners_see_or_choose_a_participant_or_group(project, participant, owner, reviewer):
    url = reverse("readers", args=[project.pk])
    assert participant.pseudonym not in reviewer.get(url).text
    for source in (f"user:{participant.user_id}", "group:older"):
        data = {"name": "X", "language": "es", "source": source}
        assert (reviewer.post(url, data).status_code, owner.post(url, data).status_code) == (
            200,
            302,
        )
    queue.drain()
    assert Version.objects.count() == 2


def test_with_no_answers_there_is_no_version_and_the_page_says_why(reader, fit, reviewer):
    assert fit(reader) is None
    assert "no answers to learn from" in reviewer.get(reader.get_absolute_url()).text


def test_a_choice_can_be_replaced_and_only_a_change_makes_a_version(reader, fit):
    preferences.record(reader, "casa", ["morada"], key="mark 1")
    preferences.record(reader, "Hogar", ["morada", "casa", "hogar"], key="mark 1")
    assert [j.pairs for j in evidence.gather(reader).judgments] == [
        [("hogar", "morada"), ("hogar", "casa")]
    ]
    assert fit(reader).number == fit(reader).number == 1
    preferences.record(reader, "corto", ["exiguo"])
    assert fit(reader).number == 2


def test_a_run_uses_the_chosen_version_and_no_other_projects(rankings, reader, reviewer):
    version = reader.versions.create(number=4, profile={"name": "Grupo A", "hard": ["casa"]})
    other = Project.objects.create(name="Otro").readers.create(name="B")
    url = reverse("new-run", args=[rankings.pk, "rank-plus"])
    reviewer.post(url, {"profile": other.versions.create(number=1, profile={}).pk})
    reviewer.post(url, {"profile": version.pk})
    queue.drain()
    run = rankings.runs.get()
    assert scoring.candidates_at(run, [0])[0][0] == "hogar"
    assert run.signature["profile"]["version"] == 4
    assert "Reader profile" in reviewer.get(reverse("run-why", args=[run.pk, 0])).text


def test_erasing_a_participant_erases_what_was_learned_from_them(project, participant, fit, owner):
    study = participant.study
    take_part(study, owner.user, {"ranking": ["casa", "hogar", "morada"]})
    own = project.readers.create(name="Suyo", user=participant.user)
    group = project.readers.create(name="Todos", group=EVERYONE)
    settings = [{"profile": profiles.setting(fit(reader))} for reader in (own, group)]
    done = services.start(study.dataset, "rank-plus", settings[0])
    queue.drain()
    waiting = services.start(study.dataset, "rank-plus", settings[1])

    people.erase(participant)
    assert list(Reader.objects.all()) == [group] and not Version.objects.exists()
    queue.drain()
    version = group.versions.get()
    assert (version.number, list(version.people.all())) == (2, [owner.user])
    for run, status in ((done, "done"), (waiting, "failed")):
        run.refresh_from_db()
        assert (run.status, run.settings) == (status, {"language": "es"})
        assert "Suyo" not in json.dumps(run.signature)
    assert done.outputs.get().trace == {}


def test_a_fit_that_was_under_way_at_the_erasure_stores_nothing(project, participant, monkeypatch):
    profiles.refit(project.readers.create(name="Todos", group=EVERYONE))
    compute = profiles.Fit.compute
    monkeypatch.setattr(
        profiles.Fit, "compute", lambda job: (compute(job), people.erase(participant))[0]
    )
    queue.drain()
    assert not Version.objects.exists()


def test_deleting_an_account_or_the_project_leaves_no_version(project, participant, fit, owner):
    group = project.readers.create(name="Todos", group=EVERYONE)
    services.start(
        participant.study.dataset, "rank-plus", {"profile": profiles.setting(fit(group))}
    )
    participant.user.delete()
    assert not Version.objects.exists()
    preferences.record(group, "casa", ["morada"], user=owner.user)
    services.start(
        participant.study.dataset, "rank-plus", {"profile": profiles.setting(fit(group))}
    )
    project.delete()
    assert not Version.objects.exists()


def test_annotators_and_outsiders_reach_nothing(project, reader, annotator, outsider):
    term = project.terms.create(term="aval", substitute="garantía")
    lists = ("readers", "easy-words", "corpus", "glossary", "export-glossary")
    own = ("reader", "reader-progress", "refit-reader", "another-round", "new-calibration-link")
    urls = [reverse(name, args=[project.pk]) for name in lists]
    urls += [reverse(name, args=[reader.pk]) for name in (*own, "delete-reader")]
    urls += [reverse("export-profile", args=[reader.pk, 1]), reverse("delete-term", args=[term.pk])]
    for url in urls:
        assert (annotator.post(url).status_code, outsider.post(url).status_code) == (403, 404)
