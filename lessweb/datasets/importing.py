"""From an uploaded file, through its preview, to a dataset."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import timedelta
from io import BytesIO
from itertools import chain, islice
from pathlib import PurePath
from typing import Any

from django.db import transaction
from django.utils import timezone

from lessweb.core import wording
from lessweb.datasets.models import LANGUAGES, Dataset, Upload
from lessweb.datasets.storage import create_dataset, row_of, store_rows
from lessweb.projects.models import Project
from simplifier import formats
from simplifier.formats import semeval
from simplifier.formats.datasets import stream_instances
from simplifier.formats.records import Parsed, Problem, refuse
from simplifier.instances import Instance
from simplifier.languages import guess_language
from simplifier.messages import UserError
from simplifier.resources import catalogue

PREVIEW_ROWS = 5
PREVIEW_PROBLEMS = 200
KEEP_UPLOADS = timedelta(days=1)
SEPARATOR = "\x1f"  # Normalised text has no control characters.


def parse(data: bytes, name: str, more: Sequence[bytes]) -> tuple[Parsed, Iterator[Instance]]:
    """`more` are the other files of a SemEval dataset, in any order."""
    if more or semeval.recognises(data):
        parsed = semeval.read_files([data, *more])
        return parsed, iter(parsed.instances)
    return stream_instances(data, name)


def hold(project: Project, user: Any, name: str, data: bytes, more: Sequence[bytes] = ()) -> Upload:
    """Read the file and keep its good rows for the preview. No dataset exists yet."""
    parsed, instances = parse(data, name, more)
    first, rows, count, with_gold = list(islice(instances, 20)), bytearray(), 0, 0
    for instance in chain(first, instances):
        rows += f"{SEPARATOR.join(row_of(instance))}\n".encode()
        count, with_gold = count + 1, with_gold + bool(instance.gold)
    known = [code for code, _ in LANGUAGES if code != "und"]
    preview = {
        "sha256": hashlib.sha256(data).hexdigest(),
        "layout": str(parsed.layout),
        "ignored_columns": list(parsed.ignored_columns),
        "count": count,
        "with_gold": with_gold,
        "language": guess_language([item.sentence for item in first], known),
        "rows": [asdict(instance) for instance in first[:PREVIEW_ROWS]],
        "problem_count": len(parsed.problems),
        "problems": [
            [problem.line, wording.to_json(problem.message)]
            for problem in parsed.problems[:PREVIEW_PROBLEMS]
        ],
    }
    Upload.objects.filter(created_at__lt=timezone.now() - KEEP_UPLOADS).delete()
    return Upload.objects.create(project=project, user=user, name=name, data=rows, preview=preview)


def problems(upload: Upload) -> list[Problem]:
    """The first PREVIEW_PROBLEMS of them."""
    return [Problem(line, wording.from_json(text)) for line, text in upload.preview["problems"]]


def hold_files(project: Project, user: Any, files: Sequence[Any]) -> Upload:
    """The largest of the uploaded files gives its name."""
    file, *more = sorted(files, key=lambda file: -file.size)
    return hold(project, user, file.name, file.read(), [other.read() for other in more])


def suggested(upload: Upload) -> dict[str, str]:
    """The dataset's fields, until the user says otherwise."""
    return {"name": PurePath(upload.name).stem[:120], "language": upload.preview["language"]}


def accept(upload: Upload, skip_bad_rows: bool, **fields: str) -> Dataset:
    if not skip_bad_rows:
        refuse(problems(upload), upload.preview["problem_count"])
    held = Upload.objects.filter(pk=upload.pk)
    lines = BytesIO(held.values_list("data", flat=True).first() or b"")
    rows = [line[:-1].decode().split(SEPARATOR) for line in lines]
    fields["file_sha256"] = upload.preview["sha256"]
    with transaction.atomic():
        if not held.delete()[0]:  # The second click of two.
            raise UserError("This file has already been imported.")
        return store_rows(upload.project, rows, **fields)


def add_public(project: Project, key: str) -> Dataset:
    entry = catalogue.DATASETS[key]
    instances = formats.read_instances(catalogue.fetch_dataset(key)).strict()
    credit = f"{entry.credit}. {entry.licence}"
    return create_dataset(
        project,
        instances,
        name=entry.title,
        language=entry.language,
        credit=credit,
        file_sha256=entry.sha256,
    )
