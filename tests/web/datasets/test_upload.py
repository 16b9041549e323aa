from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lessweb.datasets import storage
from lessweb.datasets.models import Dataset
from lessweb.jobs import queue
from lessweb.runs import services
from simplifier import api, formats

INPUTS = next(Path(__file__).parents[2].glob("formats/**/offsets.tsv")).parent
FIELDS = {"name": "Datos", "language": "es"}


@pytest.fixture
def send(owner, project):
    def post(name, data=None):
        file = SimpleUploadedFile(name, data or (INPUTS / name).read_bytes())
        return owner.post(f"/projects/{project.pk}/datasets/", {"file": file})

    return post


@pytest.mark.parametrize("name", sorted(path.name for path in INPUTS.glob("same-*")))
def test_a_file_is_previewed_then_stored_like_the_clean_one(send, owner, name):
    preview = send(name).url
    assert "<mark>" in owner.get(preview).text and not Dataset.objects.exists()
    owner.post(preview, FIELDS)
    owner.post(preview, FIELDS)
    dataset = Dataset.objects.get()
    stored = storage.all_instances(dataset, dataset.golds.get())
    assert list(stored) == api.read(INPUTS / "clean.tsv")


@pytest.mark.parametrize("name", ["bad-target-absent.tsv", "bad-half-emoji.jsonl"])
def test_a_bad_row_stores_nothing_unless_it_is_left_out(send, owner, name):
    preview = send(name).url
    assert "Line 2" in owner.post(preview, FIELDS).text and not Dataset.objects.exists()
    assert "Línea 2" in owner.get(preview, headers={"Accept-Language": "es"}).text
    owner.post(preview, FIELDS | {"skip": ""})
    assert Dataset.objects.get().size == len((INPUTS / name).read_bytes().splitlines()) - 1


def test_the_language_is_suggested(send, owner):
    preview = send("en.tsv", b"The task of the day was arduous.\tarduous\thard\n").url
    assert owner.get(preview).context["form"].initial["language"] == "en"


def test_markup_stays_text_on_pages_and_in_exports(send, owner):
    owner.post(send("markup.tsv").url, FIELDS)
    dataset = Dataset.objects.get()
    run = services.start(dataset, "less")
    queue.drain()
    for url in (f"/datasets/{dataset.pk}/instances/", run.get_absolute_url()):
        assert (
            "&lt;b&gt;<mark>trivial</mark>&lt;/b&gt; &amp; 100% {{ exacta }}" in owner.get(url).text
        )
    exports = {
        k: owner.get(f"/datasets/{dataset.pk}/export.{k}").getvalue() for k in formats.LAYOUTS
    }
    assert exports["tsv"] == (INPUTS / "markup.tsv").read_bytes()
    assert b"\n=1+1" not in exports["csv"] and b'\n"=1+1' not in exports["csv"]
    for data in exports.values():
        assert formats.read_instances(data).strict() == api.read(INPUTS / "markup.tsv")


def test_a_public_dataset_is_added_with_its_credit(owner, project, monkeypatch):
    clean = (INPUTS / "clean.tsv").read_bytes()
    monkeypatch.setattr("simplifier.resources.catalogue.fetch_dataset", lambda key: clean)
    owner.post(f"/projects/{project.pk}/datasets/public/alexsis/")
    assert "Saggion" in Dataset.objects.get(name="ALEXSIS", size=3).credit


def test_an_upload_past_the_limit_is_refused_unread(owner, project):
    response = owner.post(f"/projects/{project.pk}/datasets/", CONTENT_LENGTH=str(10**9))
    assert response.status_code == 413
