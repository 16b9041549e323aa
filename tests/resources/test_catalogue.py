import gzip
import hashlib
import io
import json
import tarfile
from dataclasses import replace

import pytest

from simplifier.messages import UserError
from simplifier.resources import catalogue, store
from simplifier.resources.ngrams import NgramTable
from simplifier.resources.vectors import Vectors

COUNTS = b"a 5\nhouse 2\n"


@pytest.fixture
def pin(monkeypatch):
    def pin(name, source, content=None):
        sha256 = content and hashlib.sha256(content).hexdigest()
        entry = replace(catalogue.CATALOGUE[name], source=source, sha256=sha256)
        monkeypatch.setitem(catalogue.CATALOGUE, name, entry)

    return pin


def test_ensure_downloads_only_once(serve, pin):
    pin("en-simplewiki", serve(COUNTS), COUNTS)
    first = store.ensure("en-simplewiki")
    serve(b"", status=500)
    assert store.ensure("en-simplewiki") == first
    assert first.licence == "CC BY-SA"
    assert NgramTable.load("en-simplewiki").count("house") == 2


def test_compressed_vectors_are_downloaded_and_converted(serve, pin):
    pin("fasttext-es", serve(gzip.compress(b"1 2\ncasa 0 2 \n"), "cc.es.300.vec.gz"))
    store.ensure("fasttext-es")
    assert Vectors.load("fasttext-es").get("casa").tolist() == [0, 1]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"body": b"a 6\n"}, "SHA-256"),
        ({"body": COUNTS, "missing": 9}, "could not be downloaded"),
        ({"body": b"", "status": 404}, "HTTP 404"),
    ],
)
def test_a_bad_download_leaves_nothing(serve, pin, folder, answer, message):
    pin("en-simplewiki", serve(**answer), COUNTS)
    with pytest.raises(UserError, match=message):
        store.ensure("en-simplewiki")
    assert list(folder.iterdir()) == []


def test_the_tagger_is_the_model_inside_the_pinned_conda_package(write, tmp_path, pin):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:bz2") as tar:
        for name in ("meta.json", "es-1/meta.json", "es-1/config.cfg"):
            tar.addfile(tarfile.TarInfo(f"site-packages/es/{name}"))
    package = content.getvalue()
    record = {"name": "model", "version": "1", "build": "0", "build_number": 0, "subdir": "noarch"}
    record |= {"depends": ["absent"], "sha256": hashlib.sha256(package).hexdigest()}
    write("noarch/model-1-0.tar.bz2", package)
    write("noarch/repodata.json", json.dumps({"packages": {"model-1-0.tar.bz2": record}}))

    pin("es-tagger", f"{tmp_path.as_uri()}::model ==1", b"another package")
    with pytest.raises(UserError, match="SHA-256"):
        store.ensure("es-tagger")
    pin("es-tagger", f"{tmp_path.as_uri()}::model ==1", package)
    files = {path.name for path in store.ensure("es-tagger").path.iterdir()}
    assert files == {"config.cfg", "meta.json", "manifest.json"}


def test_a_dataset_is_returned_only_if_it_is_the_pinned_one(serve, monkeypatch):
    sha256 = hashlib.sha256(b"rows").hexdigest()
    dataset = replace(catalogue.DATASETS["alexsis"], url=serve(b"rows"), sha256=sha256)
    monkeypatch.setitem(catalogue.DATASETS, "alexsis", dataset)
    assert catalogue.fetch_dataset("alexsis") == b"rows"
    serve(b"other rows")
    with pytest.raises(UserError, match="SHA-256"):
        catalogue.fetch_dataset("alexsis")


def test_the_published_files_match_their_pins(shared):
    counts = shared / "data/english/simplewiki_unigrams.txt"
    assert store.sha256(counts) == catalogue.CATALOGUE["en-simplewiki"].sha256
    catalogue.install("en-simplewiki", counts)
    assert NgramTable.load("en-simplewiki").count("a") == 414615
