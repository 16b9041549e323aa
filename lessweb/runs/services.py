"""Starting, importing, cancelling and retrying runs."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from lessweb.core import bulk, wording
from lessweb.datasets import storage
from lessweb.datasets.models import Dataset
from lessweb.jobs import queue
from lessweb.runs.models import Output, Run
from lessweb.runs.work import Chunk, Finish
from simplifier import formats, systems
from simplifier.formats import semeval
from simplifier.messages import Message, UserError
from simplifier.recipes import Recipe
from simplifier.recipes.baselines import offered_models

CHUNK = 128


def recipes_for(dataset: Dataset) -> list[Recipe]:
    recipes = systems.all_recipes().values()
    return [r for r in recipes if dataset.language in r.languages and r.task == dataset.task]


def start(
    dataset: Dataset, system: str, settings: Mapping[str, Any] | None = None, name: str = ""
) -> Run:
    recipe = systems.recipe(system)
    if recipe not in recipes_for(dataset):
        raise UserError("%(name)s does not support this dataset's language or task.", name=system)
    if "language" in recipe.settings:
        settings = {**(settings or {}), "language": dataset.language}
    if (model := systems.settings_for(system, settings).model) not in offered_models():
        raise UserError("This server does not offer the model %(name)s.", name=model)
    with transaction.atomic():
        run = dataset.runs.create(
            name=name or _free_name(dataset, system), system=system, settings=dict(settings or {})
        )
        _enqueue(run)
    return run


def import_output(
    dataset: Dataset, data: bytes, file_name: str, name: str = ""
) -> tuple[Run, Sequence[int]]:
    """Store another system's output. Also returns the numbers of the lines that match no item."""
    reader = semeval if dataset.task == Dataset.Task.RANK else formats
    found = reader.read_predictions(data, list(storage.all_instances(dataset)), file_name)
    texts = [(position, "\t".join(w)) for position, w in enumerate(found) if w is not None]
    with transaction.atomic():
        run = dataset.runs.create(
            name=name or _free_name(dataset, file_name.rsplit(".", 1)[0][:110] or "output"),
            signature={"file": file_name, "sha256": hashlib.sha256(data).hexdigest()},
            status=Run.Status.DONE,
            done=len(texts),
        )
        rows = ((run.pk, position, text, "", b"") for position, text in texts)
        bulk.insert(Output, ["run_id", "position", "candidates", "error", "packed_trace"], rows)
    return run, found.unmatched


@transaction.atomic
def cancel(run: Run) -> None:
    queue.cancel(run.job_group)  # Jobs before the run, in the order that workers lock them.
    Run.objects.filter(pk=run.pk, status__in=Run.ACTIVE).update(status=Run.Status.CANCELLED)


@transaction.atomic
def retry(run: Run) -> None:
    """A cancelled run goes on from where it stopped. A failed one starts again, since what made
    it fail may have changed its resources."""
    run = Run.objects.select_for_update(no_key=True).get(pk=run.pk)
    if run.status not in (Run.Status.CANCELLED, Run.Status.FAILED):
        return
    if run.status == Run.Status.FAILED:
        run.outputs.all().delete()
        run.signature, run.done, run.failed, run.seconds = {}, 0, 0, 0
    run.status, run.failure = Run.Status.QUEUED, {}
    run.save()
    _enqueue(run)


@transaction.atomic
def delete(run: Run) -> None:
    queue.cancel(run.job_group)
    run.delete()


@transaction.atomic
def forget_profile(run: Run) -> None:
    """Remove the reader profile from a run's settings, signature and traces. Its output stays."""
    cancel(run)
    run = Run.objects.select_for_update(no_key=True).get(pk=run.pk)
    run.settings.pop("profile", None)
    run.signature["profile"] = "erased"
    if run.status != Run.Status.DONE:  # So that a retry starts again, and mixes no outputs.
        run.status = Run.Status.FAILED
        run.failure = wording.to_json(Message("The run's reader profile was erased."))
    run.save()
    run.outputs.update(packed_trace=b"")


def _enqueue(run: Run) -> None:
    if run.done == run.dataset.size:
        queue.enqueue(Finish, run.job_group, [{"run": run.pk}])
        return
    stored = set(run.outputs.values_list("position", flat=True))
    blocks = (block for block in storage.blocks(run.dataset, CHUNK) if not stored.issuperset(block))
    chunks = ({"run": run.pk, "start": block.start, "stop": block.stop} for block in blocks)
    queue.enqueue(Chunk, run.job_group, chunks)


def _free_name(dataset: Dataset, wanted: str) -> str:
    taken = set(dataset.runs.values_list("name", flat=True))
    numbered = (f"{wanted} ({number})" for number in range(2, len(taken) + 3))
    return next(name for name in (wanted, *numbered) if name not in taken)
