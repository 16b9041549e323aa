"""Input past a limit, sent to a real server whose memory is capped."""

import http.client
import io
import os
import pickle
import sys
import zipfile
from contextlib import closing

import numpy as np
import openpyxl
import psutil
import pytest

from simplifier.limits import (
    MAX_ROWS,
    MAX_SENTENCE_LENGTH,
    MAX_TEXT_LENGTH,
    MAX_UNPACKED_BYTES,
    MAX_UPLOAD_BYTES,
    MEGABYTE,
)
from tests.installation import Installation
from tests.servers import wait_for
from tests.visitor import number, rows

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap needs Linux")
HEADROOM = 700 * MEGABYTE  # Above what the web process has before any upload.
QUICK = 5  # Seconds of processor time, which a busy machine does not stretch as it does the clock.
ROW = b"El plazo es exiguo.\texiguo\tcorto\n"
SHEET, TEXT = "xl/worksheets/sheet1.xml", "word/document.xml"
EXCEL = b'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
WORD = b'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
CELL = b'<c t="inlineStr"><is><t>Es exiguo.</t></is></c>'
FRAMES = {
    SHEET: (b"<worksheet %s><sheetData>" % EXCEL, b"</sheetData></worksheet>"),
    "xl/styles.xml": (b"<styleSheet %s><cellXfs>" % EXCEL, b"</cellXfs></styleSheet>"),
    TEXT: (b"<w:document %s><w:body>" % WORD, b"</w:body></w:document>"),
}


def office(part, piece, times, around=(b"", b""), declared=None):
    """A workbook or Word file in which `part` repeats `piece`. `declared` is a false size."""
    blank, made = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(blank)
    with zipfile.ZipFile(made, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in set(zipfile.ZipFile(blank).namelist()) - {part} if part != TEXT else ():
            archive.writestr(name, zipfile.ZipFile(blank).read(name))
        with archive.open(part, "w") as file:
            file.write(FRAMES[part][0] + around[0])
            for _ in range(times // 1000):
                file.write(piece * 1000)
            file.write(around[1] + FRAMES[part][1])
        if declared:
            archive.getinfo(part).file_size = declared
    return made.getvalue()


PAST = MAX_UNPACKED_BYTES + MEGABYTE
DATASETS = {
    "size": (lambda: b"a" * (MAX_UPLOAD_BYTES + 1), "larger than 100 MB"),
    "rows": (lambda: ROW * (MAX_ROWS + 2), "more than 250000 rows"),
    "short rows": (lambda: b"a\n" * (MAX_UPLOAD_BYTES // 2), "more than 250000 rows"),
    "sentence": (lambda: b"a" * MAX_SENTENCE_LENGTH + ROW, "longer than 10000 characters"),
    "one row": (lambda: ROW[:-1] + b"\tab" * (30 * MEGABYTE), "Line 1 is longer than"),
    "one object": (lambda: b'{"gold": [' + b"[]," * (30 * MEGABYTE), "Line 1 is longer than"),
    "xlsx, unpacked": (lambda: office(SHEET, b" " * 100, PAST // 100), "more than 200 MB"),
    "xlsx, false size": (lambda: office(SHEET, b" ", 10**6, declared=99), "not a text file"),
    "xlsx, rows": (
        lambda: office(SHEET, b"<row>%s</row>" % (CELL * 8), MAX_ROWS + 1000),
        "more than 250000 rows",
    ),
    "xlsx, one row": (
        lambda: office(SHEET, b"<c/>", 20_000_000, (b"<row>", b"</row>")),
        "too much formatting",
    ),
    "xlsx, styles": (lambda: office("xl/styles.xml", b"<xf/>", 20_000_000), "too much formatting"),
}
DOCUMENTS = {
    "text": (lambda: b"palabra " * (MAX_UPLOAD_BYTES // 8), "longer than 1000000 characters"),
    "docx, unpacked": (lambda: office(TEXT, b" " * 100, PAST // 100), "more than 200 MB"),
    "docx, false size": (lambda: office(TEXT, b" ", 10**6, declared=99), "can be read"),
    "docx, markup": (lambda: office(TEXT, b"<w:p/>", 20_000_000), "too much formatting"),
    "docx, text": (
        lambda: office(TEXT, b"<w:p><w:r><w:t>%s</w:t></w:r></w:p>" % (b"a " * 500), 150_000),
        "longer than 1000000 characters",
    ),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with closing(Installation(tmp_path_factory.mktemp("limits"))) as site:
        site.start("--web-processes", "1", workers=0).sign_up()
        (site.web,) = wait_for(site.server.children("gunicorn")[0].children)
        cap = site.web.memory_info().data + HEADROOM
        site.web.rlimit(psutil.RLIMIT_DATA, (cap, psutil.RLIM_INFINITY))
        yield site


@pytest.mark.parametrize("case", [*DATASETS, *DOCUMENTS])
def test_the_refusal_is_quick_and_clear(site, case):
    make, said = (DATASETS | DOCUMENTS)[case]
    page = site.owner.project + ("datasets/" if case in DATASETS else "documents/")
    data, before = make(), site.web.cpu_times().user
    assert said in site.owner.post(page, files={"file": ("grande", data)}).text
    assert site.web.cpu_times().user - before < QUICK
    assert site.sql("SELECT id FROM datasets_dataset UNION SELECT id FROM editor_document") == []


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(site):
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=120)) as connection:
        length = {"Content-Length": str(10 * MAX_UPLOAD_BYTES)}
        connection.request("POST", f"{site.owner.project}datasets/", headers=length)
        response = connection.getresponse()
        assert response.status == 413 and "The limit is 100" in response.read().decode()


def test_a_pasted_text_far_past_the_limit_is_refused_in_words(site):
    text = {"text": "palabra " * MAX_TEXT_LENGTH}
    assert (
        "too much text" in site.owner.post(f"{site.owner.project}documents/", text, status=413).text
    )


class Marker:
    """Unpickling it makes a folder."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_no_upload_is_unpickled(site, tmp_path):
    """One of these files is plain text, and marking it loads the tagger, so the cap is lifted."""
    site.web.rlimit(psutil.RLIMIT_DATA, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    marker, owner = tmp_path / "unpickled", site.owner
    files = {f"{n}.pkl": pickle.dumps(Marker(marker), n) for n in (0, pickle.HIGHEST_PROTOCOL)}
    for name, save in (("a.npy", np.save), ("a.npz", np.savez)):
        save(buffer := io.BytesIO(), np.array([Marker(marker)]))
        files[name] = buffer.getvalue()
    lists = f"/readers/lists/{number(owner.project)}/"
    pages = [owner.upload(rows(3)), *(owner.project + page for page in ("datasets/", "documents/"))]
    pages += [lists + page for page in ("easy/", "glossary/", "corpus/")]
    for name, data in files.items():
        for page in pages:
            owner.post(page, files={"file": (name, data)})
        (tmp_path / name).write_bytes(data)
        assert "not a whole backup" in site.command("restore", tmp_path / name, check=False).stderr
    assert not marker.exists()
    pickle.loads(files["0.pkl"])
    assert marker.exists()
