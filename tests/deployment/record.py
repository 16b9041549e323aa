"""Writes releases/VERSION/: a small installation with rows in every table, as this release has it.

    python -m tests.deployment.record

Run it once for each release, and add the folder's digest to test_releases.py. No test runs it, and
it refuses to write a release again: the files stand for databases that people already have.
"""

import io
import json
import os
import sys
import tempfile
from pathlib import Path

import django

from simplifier import __version__
from simplifier.resources.store import resources_dir

RELEASES = Path(__file__).with_name("releases")
EXPORTS = [
    "/datasets/{dataset}/export.tsv",
    "/datasets/{ranking}/semeval/gold-rankings/",
    "/runs/{run}/export.tsv",
    "/golds/{gold}/export/tsar/",
    "/documents/{document}/export/text/",
    "/readers/lists/{project}/glossary.csv",
]


def add_the_rest(world):
    """What a World lacks. It ends with a job that is still to be done."""
    import docx

    from lessweb.accounts import throttle
    from lessweb.analysis import reviews, work
    from lessweb.editor import choices, documents
    from lessweb.jobs import queue
    from lessweb.jobs.models import Worker
    from lessweb.readers import lists, preferences, profiles
    from lessweb.runs.models import Run
    from lessweb.studies import assigning, report
    from lessweb.studies.models import Assignment

    owner, project, gold = world.users["owner"], world.project, world.dataset.golds.first()
    held = Assignment.objects.get(pk=world.actors["owner"].own["my_assignment"])
    for words in (["pequeño"], ["pequeño", "muy corto"]):
        assigning.submit(held, {"words": words})
    queue.enqueue(report.Reporting, f"report:{held.study_id}", [{"study": held.study_id}])
    ranked = Run.objects.get(pk=world.ids["ranking_run"])  # Its estimate is the smallest.
    work.estimates([ranked], ranked.dataset.golds.get())
    reviews.add(world.run, gold, 0, owner, comment="¿Y «ñu» 🦬?\nOtra línea, con \\ y '.")
    document, reader = project.documents.get(), project.readers.get()
    word = choices.Word(document, *map(int, world.ids["word"].split("-")))
    word.accept(owner, word.suggestions()[0].id, "", choices.Options(judgment=True))
    preferences.record(reader, "casa", ["morada"], user=owner)
    project.readers.update(last_number=1)
    profiles.refit(reader)
    letter, file = docx.Document(), io.BytesIO()
    letter.add_paragraph("El curso es arduo.")
    letter.save(file)
    documents.from_file(project, "carta.docx", file.getvalue())
    throttle.spend({"someone": 5})
    Worker.objects.create(name="gone:1:000000", seen_at="2020-01-01T00:00:00Z")
    queue.drain()
    lists.set_corpus(project, "es", "corpus.txt", b"La vetusta casa. " * 5)


def record(folder):
    from django.apps import apps
    from django.db import connection
    from django.test import Client

    from lessweb.backup import saving
    from lessweb.ops import database
    from tests.web.access.page_rules import RULES
    from tests.web.access.world import PASSWORD, World

    database.migrate()
    add_the_rest(world := World("record"))
    models = apps.get_models(include_auto_created=True)
    ours = [model for model in models if model._meta.app_config.name.startswith("lessweb")]
    # The product uses neither Django's groups nor its permissions.
    empty = [m._meta.db_table for m in ours if not m.objects.exists()]
    assert empty == ["accounts_user_groups", "accounts_user_user_permissions"], empty
    owner, client = world.actors["owner"], Client(SERVER_NAME="localhost")
    client.force_login(owner.user)
    ids = world.ids_for(owner)
    rules = (rule for rule in RULES if rule.method == "GET" and "owner" in rule.who)
    filled = (rule.filled(ids) for rule in rules if "{reset_path}" not in rule.call)
    paths = (path.format(**ids) for path in EXPORTS)
    expected = {
        "account": {"username": owner.user.username, "password": PASSWORD},
        "pages": [[rule.call.split()[1], rule.data] for rule in filled if "invit" not in rule.call],
        "exports": {path: client.get(path).getvalue().decode() for path in paths},
    }
    folder.mkdir(parents=True)
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
    dump = "\n".join(connection.connection.iterdump())
    (folder / "database.sql").write_text(dump + "\n", encoding="utf-8")
    with (folder / "backup.gz").open("wb") as file:
        saving.save(file)


if __name__ == "__main__":
    if (target := RELEASES / __version__).exists():
        sys.exit(f"Release {__version__} is recorded already.")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(SIMPLIFIER_RESOURCES=str(resources_dir()), LESSWEB_DATA_DIR=scratch)
        os.environ.update(DJANGO_SETTINGS_MODULE="lessweb.settings", DATABASE_URL="")
        os.environ.update(CELERY_BROKER_URL="", LESSWEB_SECRET_KEY="")
        django.setup()
        record(target)
