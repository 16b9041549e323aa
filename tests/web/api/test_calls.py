"""What docs/api.md and the walk of access rules leave unchecked."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lessweb.analysis import work
from lessweb.jobs import queue
from lessweb.runs.models import Run
from lessweb.runs.services import import_output
from lessweb.studies import building, gold


@pytest.fixture
def runs(dataset):
    texts = {"alfa": "corto\nvieja\nenviará\n", "beta": "parco\nañeja\nenviará\n"}
    return [import_output(dataset, text.encode(), name)[0] for name, text in texts.items()]


@pytest.fixture
def study(dataset):
    return building.create_study(dataset, "rate", "Estudio", consent="Acepto", guidelines="Lee")


def answer_next(api, study, answer):
    item = api.post(f"studies/{study.pk}/next/").json()["assignment"]
    return api.post(f"assignments/{item['id']}/answer/", {"answer": answer})


def every_row(api, address):
    rows = []
    while address:
        page = api.get(address).json()
        rows, address = rows + page["results"], page["next"]
    return rows


@pytest.mark.parametrize("limit", [1, 2, 3, 4])
def test_paging_gives_each_row_once_with_no_offset_or_count(api, dataset, study, limit):
    api.post(f"studies/{study.pk}/join/", {"agrees": True})
    for step in (1, 2, 3):
        answer_next(api, study, {"difficulty": step})
    lists = [f"datasets/{dataset.pk}/instances", f"studies/{study.pk}/items"]
    for address in (*lists, f"studies/{study.pk}/judgments"):
        with CaptureQueriesContext(connection) as queries:
            rows = every_row(api, f"{address}/?limit={limit}")
        assert [row["position"] for row in rows] == [0, 1, 2]
        assert not [q for q in queries if "OFFSET" in q["sql"] or "COUNT(" in q["sql"]]


def test_a_bad_row_stops_the_import_and_keeps_the_upload(api, project):
    file = SimpleUploadedFile("dos.tsv", b"Es arduo.\tarduo\tduro\nEs otro.\tfalta\tx\n")
    upload = api.post(f"projects/{project.pk}/uploads/", {"file": file}, format="multipart").json()
    assert [problem["line"] for problem in upload["problems"]] == [2]
    assert api.post(f"uploads/{upload['id']}/confirm/").status_code == 400
    made = api.post(f"uploads/{upload['id']}/confirm/", {"skip_bad_rows": True}).json()
    assert (made["name"], made["size"]) == ("dos", 1)


def test_a_run_gets_the_settings_that_the_page_would_give_it(api, owner, dataset):
    body = {"system": "less", "settings": {"neighbours": 5}, "weights": {"bf": 0}}
    api.post(f"datasets/{dataset.pk}/runs/", body)
    owner.post(f"/datasets/{dataset.pk}/run/less/", {"neighbours": 5, "weight_bf": 0})
    wanted = {"neighbours": 5, "weights": {"bf": 0}}
    assert [run.settings for run in dataset.runs.all()] == [wanted, wanted]


@pytest.mark.parametrize(
    "body",
    [
        {"system": "nothing"},
        {"system": "annlor-simple"},
        {"settings": {"vectors": "../../file"}},
        {"settings": {"neighbours": 5}},
        {"system": "less", "settings": {"neighbours": 0}},
        {"system": "lsbert", "settings": {"model": "someone/else"}},
        {"weights": {"nothing": 1}},
        {"profile": 1},
    ],
)
def test_a_run_with_a_wrong_setting_does_not_start(api, dataset, body):
    assert api.post(f"datasets/{dataset.pk}/runs/", body).status_code == 400
    assert not Run.objects.exists()


def test_an_unfinished_run_has_no_score_or_export_and_can_be_cancelled(api, dataset):
    address = f"runs/{api.post(f'datasets/{dataset.pk}/runs/').json()['id']}"
    assert [api.get(f"{address}/{p}").status_code for p in ("score/", "export.tsv")] == [400, 400]
    assert api.post(f"{address}/cancel/").json()["status"] == "cancelled"
    assert api.get(f"{address}/export.tsv").status_code == 400
    assert api.post(f"{address}/retry/").json()["status"] == "queued"
    queue.drain()
    assert api.get(f"{address}/score/").json()["missing"] == 0


def test_the_comparison_waits_for_a_worker_and_agrees_with_the_page(
    api, owner, dataset, runs, monkeypatch
):
    monkeypatch.setattr(work, "AT_ONCE", 0)
    address = f"datasets/{dataset.pk}/comparison/"
    assert api.get(address).status_code == 202
    queue.drain()
    found, board = api.get(address).json(), owner.get(f"/datasets/{dataset.pk}/leaderboard/")
    assert [entry["totals"]["acc@1"] for entry in found["entries"]] == pytest.approx([1, 1 / 3])
    p = board.context["board"].p_values[0, 1]
    assert found["tests"] == [{"runs": [run.pk for run in runs], "p": p, "significant": False}]
    assert api.get(address, {"run": [runs[0].pk, 999]}).status_code == 400
    assert api.get(address, {"gold": 9}).status_code == 404


def test_an_export_is_streamed_and_is_the_pages_own(api, owner, runs):
    address = f"runs/{runs[0].pk}/export.csv"
    response = api.get(address, headers={"Accept": "text/csv"})
    assert response.streaming and response.getvalue() == owner.get(f"/{address}").getvalue()


def test_changing_one_setting_keeps_the_others(api, study):
    address = f"studies/{study.pk}/settings/"
    before = api.get(address).json()
    changes = {"per_item": 5, "is_open": False}
    assert api.patch(address, changes).json() == before | changes
    assert api.patch(address, {"per_item": 0}).status_code == 400
    assert api.get(address).json() == before | changes and study.units.first().free == 5


def test_nobody_answers_without_consent(api, study):
    assert api.post(f"studies/{study.pk}/next/").status_code == 400
    for body in ({}, {"agrees": False}):
        assert "agrees" in api.post(f"studies/{study.pk}/join/", body).json()["fields"]
    assert not study.participants.exists()


def test_a_practice_answer_is_told_afterwards_and_a_check_never(api, api_as, annotator, study):
    for unit, kind in zip(study.units.all(), ("practice", "check", "real"), strict=True):
        api.put(f"items/{unit.pk}/known/", {"kind": kind, "answer": {"difficulty": 5}})
    theirs = api_as(annotator)
    theirs.post(f"studies/{study.pk}/join/", {"agrees": True})
    assert theirs.post(f"studies/{study.pk}/next/").json()["assignment"]["known"] is None
    saved = [answer_next(theirs, study, {"difficulty": 1}) for _ in range(3)]
    assert [each.json()["known"] for each in saved] == [{"difficulty": 5}, None, None]
    assert not any("check" in each.text for each in saved)


def test_an_answer_sent_twice_is_stored_once_and_a_wrong_one_never(api, study):
    api.post(f"studies/{study.pk}/join/", {"agrees": True})
    assert answer_next(api, study, {"difficulty": 6}).status_code == 400
    held = answer_next(api, study, {"difficulty": 2}).json()["id"]
    for step in (2, 4):
        api.post(f"assignments/{held}/answer/", {"answer": {"difficulty": step}})
    [row] = every_row(api, f"studies/{study.pk}/judgments/")
    assert (row["answer"], row["revision"]) == ({"difficulty": 4}, 2)


def test_a_large_freeze_goes_to_a_worker(api, dataset, monkeypatch):
    monkeypatch.setattr(gold, "INLINE_JUDGMENTS", 0)
    study = building.create_study(dataset, "suggest", "Estudio")
    api.post(f"studies/{study.pk}/join/")
    answer_next(api, study, {"words": ["fácil"]})
    assert api.post(f"studies/{study.pk}/golds/", {"name": "Una"}).status_code == 202
    queue.drain()
    assert [g["name"] for g in every_row(api, f"studies/{study.pk}/golds/")] == ["Una"]


def test_erasing_needs_a_yes(api, study):
    mine = api.post(f"studies/{study.pk}/join/", {"agrees": True}).json()["id"]
    for address in (f"my-data/{mine}/withdraw/", f"participants/{mine}/erase/"):
        assert api.post(address, {"sure": False}).status_code == 400
    assert api.post(f"my-data/{mine}/withdraw/", {"sure": True}).status_code == 204
    assert not study.participants.exists()


def test_the_last_owner_stays(api, project):
    [member] = every_row(api, f"projects/{project.pk}/members/")
    assert api.put(f"members/{member['id']}/", {"role": "reviewer"}).status_code == 400
    assert api.delete(f"members/{member['id']}/").status_code == 400


def test_a_deleted_project_is_listed_apart_and_comes_back(api, project):
    api.post(f"projects/{project.pk}/delete/", {"name": project.name})
    assert every_row(api, "projects/") == []
    assert [row["id"] for row in every_row(api, "projects/?deleted=true")] == [project.pk]
    api.post(f"projects/{project.pk}/restore/")
    assert [row["role"] for row in every_row(api, "projects/")] == ["owner"]


def test_a_text_keeps_its_spacing_and_the_projects_protected_terms(api, project):
    text = "  Es una tarea ardua.\r\n\r\nSalió de la morada.\n"
    project.protected_terms.create(term="morada")
    body = {"text": text, "project": project.pk}
    assert "text" not in api.post("simplify/text/", body).json()
    assert api.post("simplify/text/", {"text": text * 200, "apply": True}).status_code == 400
    found = api.post("simplify/text/", body | {"apply": True}).json()
    assert [text[word["start"] : word["end"]] for word in found["hard_words"]] == ["ardua"]
    assert found["text"].startswith("  Es una tarea ") and "ardua" not in found["text"]
    assert found["text"].endswith(".\r\n\r\nSalió de la morada.\n")
