"""Instances and gold, into and out of the database."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Max

from lessweb.core import bulk
from lessweb.datasets.models import Dataset, GoldEntry, GoldVersion, Item
from lessweb.projects.models import Project
from simplifier.evaluation.leaderboard import gold_fingerprint
from simplifier.instances import Instance
from simplifier.messages import UserError

BLOCK = 2000


def cells(text: str) -> tuple[str, ...]:
    return tuple(text.split("\t")) if text else ()


def at(positions: Sequence[int]) -> dict[str, Any]:
    """The filter for the rows at these positions."""
    if isinstance(positions, range):
        return {"position__gte": positions.start, "position__lt": positions.stop}
    return {"position__in": [int(position) for position in positions]}


def blocks(dataset: Dataset, size: int = BLOCK) -> Iterator[range]:
    return (range(s, min(s + size, dataset.size)) for s in range(0, dataset.size, size))


def create_dataset(project: Project, instances: Sequence[Instance], **fields: str) -> Dataset:
    """All or nothing. The instances' own gold, if any, becomes version 1."""
    if not instances:
        raise UserError("There are no instances to store.")
    task = Dataset.Task.RANK if instances[0].options else Dataset.Task.SUBSTITUTE
    with transaction.atomic():
        dataset = Dataset.objects.create(project=project, size=len(instances), task=task, **fields)
        rows = (
            (dataset.pk, position, item.sentence, item.target, item.start, "\t".join(item.options))
            for position, item in enumerate(instances)
        )
        bulk.insert(
            Item, ["dataset_id", "position", "sentence", "target", "start", "options"], rows
        )
        if gold := {position: item.gold for position, item in enumerate(instances) if item.gold}:
            freeze_gold(dataset, "", gold)
    return dataset


def freeze_gold(dataset: Dataset, name: str, gold: Mapping[int, Sequence[str]]) -> GoldVersion:
    """Store the next gold version from each position's cells."""
    texts = [(position, "\t".join(gold[position])) for position in sorted(gold) if gold[position]]
    if not texts:
        raise UserError("There are no answers to make gold from.")
    fingerprint = gold_fingerprint(texts)
    with transaction.atomic():
        Dataset.objects.select_for_update(no_key=True).get(pk=dataset.pk)  # One number at a time.
        last = dataset.golds.aggregate(last=Max("number"))["last"] or 0
        version = dataset.golds.create(
            number=last + 1, name=name, size=len(texts), fingerprint=fingerprint
        )
        rows = ((version.pk, position, text) for position, text in texts)
        bulk.insert(GoldEntry, ["version_id", "position", "cells"], rows)
    return version


def instances_at(
    dataset: Dataset, positions: Sequence[int], gold: GoldVersion | None = None
) -> dict[int, Instance]:
    """By position, in order of position. Two queries."""
    where = at(positions)
    votes = dict(gold.entries.filter(**where).values_list("position", "cells")) if gold else {}
    items = dataset.items.filter(**where).order_by("position")
    rows = items.values_list("position", "sentence", "target", "start", "options")
    return {
        position: Instance(sentence, target, start, cells(votes.get(position, "")), cells(options))
        for position, sentence, target, start, options in rows
    }


def all_instances(dataset: Dataset, gold: GoldVersion | None = None) -> Iterable[Instance]:
    """In order, in flat memory."""
    for block in blocks(dataset):
        yield from instances_at(dataset, block, gold).values()
