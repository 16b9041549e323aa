"""From an uploaded file, through its preview, to a dataset."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta
from itertools import accumulate, pairwise
from typing import Any

from django.db import transaction
from django.utils import timezone

from lessweb.core import wording
from lessweb.datasets.models import LANGUAGES, Dataset, Upload
from lessweb.datasets.storage import create_dataset
from lessweb.projects.models import Project
from simplifier import formats
from simplifier.formats import semeval
from simplifier.instances import Instance
from simplifier.languages import guess_language
from simplifier.messages import UserError
from simplifier.resources import catalogue

PREVIEW_ROWS = 5
PREVIEW_PROBLEMS = 200
KEEP_UPLOADS = timedelta(days=1)


def parse(data: bytes, name: str, more: Sequence[bytes] = ()) -> formats.Parsed:
    """`more` are the other files of a SemEval dataset, in any order."""
    if more or semeval.recognises(data):
        return semeval.read_files([data, *more])
    return formats.read_instances(data, name)


def hold(project: Project, user: Any, name: str, data: bytes, more: Sequence[bytes] = ()) -> Upload:
    """Read the file and keep it for its preview. No dataset exists yet."""
    parsed = parse(data, name, more)
    known = [code for code, _ in LANGUAGES if code != "und"]
    preview = {
        "sizes": [len(file) for file in (data, *more)],
        "layout": str(parsed.layout),
        "ignored_columns": list(parsed.ignored_columns),
        "count": len(parsed.instances),
        "with_gold": sum(bool(instance.gold) for instance in parsed.instances),
        "language": guess_language([item.sentence for item in parsed.instances[:20]], known),
        "rows": [asdict(instance) for instance in parsed.instances[:PREVIEW_ROWS]],
        "problem_count": len(parsed.problems),
        "problems": [
            [problem.line, wording.to_json(problem.message)]
            for problem in parsed.problems[:PREVIEW_PROBLEMS]
        ],
    }
    Upload.objects.filter(created_at__lt=timezone.now() - KEEP_UPLOADS).delete()
    data = b"".join([data, *more])
    return Upload.objects.create(project=project, user=user, name=name, data=data, preview=preview)


def read(data: bytes, name: str, skip_bad_rows: bool, more: Sequence[bytes] = ()) -> list[Instance]:
    parsed = parse(data, name, more)
    return parsed.instances if skip_bad_rows else parsed.strict()


def accept(upload: Upload, skip_bad_rows: bool, **fields: str) -> Dataset:
    edges = pairwise(accumulate(upload.preview["sizes"], initial=0))
    data, *more = (bytes(upload.data[start:stop]) for start, stop in edges)
    instances = read(data, upload.name, skip_bad_rows, more)
    fields["file_sha256"] = hashlib.sha256(data).hexdigest()
    with transaction.atomic():
        if not Upload.objects.filter(pk=upload.pk).delete()[0]:  # The second click of two.
            raise UserError("This file has already been imported.")
        return create_dataset(upload.project, instances, **fields)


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
