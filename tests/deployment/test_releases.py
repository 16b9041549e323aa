"""Each release's database and backup, which record.py wrote at the time, open whole today."""

import hashlib
import json
import re
from contextlib import closing

import pytest

from tests.deployment.record import RELEASES
from tests.installation import Installation
from tests.visitor import Visitor

# If a migration changes stored values on purpose, say so in the test. Never change these files.
DIGESTS = {"0.1.0": "00e33fdcd309455c"}
PASSING = re.compile(r'(csrfmiddlewaretoken|key|completion_code)" value="\w+"|127.0.0.1:\d+')


def test_the_records_are_as_they_were_made():
    def digest(folder):
        files = sorted(folder.iterdir())
        return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]

    assert {folder.name: digest(folder) for folder in RELEASES.glob("*.*.*")} == DIGESTS


def visit(site, expected):
    """Returns the text of each page."""
    visitor = Visitor(site.start("--web-processes", "1").url)
    visitor.submit("/sign-in/", expected["account"])
    assert {path: visitor.get(path).text for path in expected["exports"]} == expected["exports"]
    site.wait_until("SELECT corpus_size = 15 FROM readers_wordlists")  # The job that was waiting.
    for path, query in expected["pages"]:  # Some order work, whose result they then show.
        visitor.get(path, params=query)
    site.wait_until("SELECT COUNT(*) = 0 FROM jobs_job")
    pages = {path: visitor.get(path, params=query).text for path, query in expected["pages"]}
    visitor.submit("/sample/")  # New rows get ids that are free.
    site.close()
    return {path: PASSING.sub("", text) for path, text in pages.items()}


@pytest.mark.parametrize("release", DIGESTS)
def test_it_opens_whole_and_reads_the_same_on_both_databases(release, tmp_path, postgres):
    folder = RELEASES / release
    expected = json.loads((folder / "expected.json").read_text())
    with (
        closing(Installation(tmp_path / "migrated")) as migrated,
        closing(Installation(tmp_path / "restored", postgres)) as restored,
    ):
        with closing(migrated.connect()) as connection:
            connection.executescript((folder / "database.sql").read_text(encoding="utf-8"))
        then = migrated.contents()
        migrated.command("manage", "migrate")
        restored.command("restore", folder / "backup.gz")
        for site in (migrated, restored):
            now = site.contents()
            for table, rows in then.items():
                kept = [{column: row[column] for column in rows[0]} for row in now[table] if rows]
                grows = table in ("auth_permission", "django_content_type")
                assert (kept[: len(rows)] if grows else kept) == rows, table
        on_sqlite, on_postgresql = visit(migrated, expected), visit(restored, expected)
    for path, text in on_sqlite.items():
        read = json.loads if path.endswith(".json") else str.splitlines  # Keys have no order.
        assert read(on_postgresql[path]) == read(text), path
