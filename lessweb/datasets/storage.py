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
Row = Sequence[str]  # Sentence, target, start, and the tab-separated options and gold.


def cells(text: str) -> tuple[str, ...]:
    return tuple(text.split("\t")) if text else ()


def at(positions: Sequence[int]) -> dict[str, Any]:
    """The filter for the rows at these positions."""
    if isinstance(positions, range):
        return {"position__gte": positions.start, "position__lt": positions.stop}
    return {"position__in": [int(position) for position in positions]}


def blocks(dataset: Dataset, size: int = BLOCK) -> Iterator[range]:
    return (range(s, min(s + size, dataset.size)) for s in range(0, dataset.size, size))


def row_of(item: Instance) -> Row:
    return item.sentence, item.target, str(item.start), *map("\t".join, (item.options, item.gold))


def create_dataset(project: Project, instances: Iterable[Instance], **fields: str) -> Dataset:
    return store_rows(project, list(map(row_of, instances)), **fields)


def store_rows(project: Project, rows: Sequence[Row], **fields: str) -> Dataset:
    """All or nothing. The instances' own gold, if any, becomes version 1."""
    if not rows:
        raise UserError("There are no instances to store.")
    task = Dataset.Task.RANK if rows[0][3] else Dataset.Task.SUBSTITUTE
    with transaction.atomic():
        dataset = Dataset.objects.create(project=project, size=len(rows), task=task, **fields)
        columns = ["dataset_id", "position", "sentence", "target", "start", "options"]
        bulk.insert(Item, columns, ((dataset.pk, n, *row[:4]) for n, row in enumerate(rows)))
        if gold := [(position, row[4]) for position, row in enumerate(rows) if row[4]]:
            _store_gold(dataset, "", gold)
    return dataset


def freeze_gold(dataset: Dataset, name: str, gold: Mapping[int, Sequence[str]]) -> GoldVersion:
    """Store the next gold version from each position's cells."""
    texts = [(position, "\t".join(gold[position])) for position in sorted(gold) if gold[position]]
    if not texts:
        raise UserError("There are no answers to make gold from.")
    return _store_gold(dataset, name, texts)


def _store_gold(dataset: Dataset, name: str, texts: Sequence[tuple[int, str]]) -> GoldVersion:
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
