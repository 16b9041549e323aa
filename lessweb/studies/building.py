"""Creating a study: which instances it asks about, and with which words."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db import transaction

from lessweb.core import bulk
from lessweb.datasets import storage
from lessweb.datasets.models import Dataset, GoldVersion
from lessweb.runs.models import Run
from lessweb.runs.scoring import candidates_at
from lessweb.studies import managing
from lessweb.studies.models import Study, Task, Unit
from lessweb.studies.tasks import TASKS
from simplifier.instances import Instance
from simplifier.messages import UserError
from simplifier.text import normalise_words

MAX_DEPTH = 10
DEFAULT_DEPTH = {Task.RANK.value: 4}
Row = tuple[int, Sequence[str], Sequence[Sequence[str]]]  # Position, words, each system's words.
_UNRANKABLE = re.compile(r"[{};=]|(?<!\d),|,(?!\d)")  # Rankings' files cannot quote these.


def create_study(
    dataset: Dataset,
    task: str,
    name: str,
    *,
    runs: Sequence[Run] = (),
    gold: GoldVersion | None = None,
    depth: int | None = None,
    sample: int | None = None,
    **settings: Any,
) -> Study:
    """`settings` are fields of Study, such as `per_item`. Instances with nothing to ask are left
    out, and `sample` keeps that many of the rest, at random.

    Judge pools the first `depth` candidates of each run. Rank pools those, the `depth` most voted
    words of `gold`, and the target; on a ranking dataset it shows the instance's options. Compare
    shows the first output of each of two runs.
    """
    _check_task(dataset, task)
    ranks_options = task == Task.RANK and dataset.task == Dataset.Task.RANK
    if ranks_options or not TASKS[task].fewest_words:
        runs, gold = (), None
    elif task == Task.COMPARE and len({run.pk for run in runs}) != 2:
        raise UserError("Choose exactly two runs to compare.")
    elif not runs and not (gold and task == Task.RANK):
        raise UserError("Choose where the candidates come from.")
    if any(run.dataset_id != dataset.pk or run.status != Run.Status.DONE for run in runs):
        raise UserError("Choose finished runs of this dataset.")
    if gold and gold.dataset_id != dataset.pk:
        raise UserError("Choose a gold version of this dataset.")
    runs = list(dict.fromkeys(runs))
    found = _pooled(dataset, task, runs, gold, depth or DEFAULT_DEPTH.get(task, 1))
    rows = [row for row in found if len(row[1]) >= TASKS[task].fewest_words]
    left_out = dataset.size - len(rows)
    if sample and sample < len(rows):
        rows = sorted(random.sample(rows, sample))
    systems = [run.name for run in runs]
    return _store(dataset, task, name, rows, systems=systems, left_out=left_out, **settings)


def create_judge_study(
    dataset: Dataset, name: str, candidates: Mapping[int, Sequence[str]], **settings: Any
) -> Study:
    """A Judge study of these words at these positions. `judgments.verdicts` reads its outcome."""
    _check_task(dataset, Task.JUDGE)
    if any(position not in range(dataset.size) for position in candidates):
        raise UserError("A position is outside the dataset.")
    cleaned = ((int(at), sorted(set(normalise_words(candidates[at])))) for at in sorted(candidates))
    rows: list[Row] = [(position, words, []) for position, words in cleaned if words]
    return _store(dataset, Task.JUDGE, name, rows, **settings)


def _check_task(dataset: Dataset, task: str) -> None:
    if task not in TASKS or dataset.task not in TASKS[task].dataset_tasks:
        raise UserError("This task cannot be done on this dataset.")


def _pooled(
    dataset: Dataset, task: str, runs: Sequence[Run], gold: GoldVersion | None, depth: int
) -> Iterator[Row]:
    for block in storage.blocks(dataset):
        outputs = [candidates_at(run, block) for run in runs]
        for position, instance in storage.instances_at(dataset, block, gold).items():
            lists = [output.get(position, ()) for output in outputs]
            if task == Task.COMPARE:  # A system with no candidate leaves the sentence as it is.
                lists = [tuple(words[:1]) or (instance.target,) for words in lists]
                yield position, list(dict.fromkeys(words[0] for words in lists)), lists
                continue
            own = [_changes(words, instance)[:depth] for words in lists]
            pool = {word for words in own for word in words}
            if task == Task.RANK:
                voted = [word for word, _ in Counter(instance.gold).most_common()]
                pool |= {instance.target, *_changes(voted, instance)[:depth]}
                pool, own = set(instance.options or (w for w in pool if _rankable(w))), []
            yield position, sorted(pool), own


def _rankable(word: str) -> bool:
    return not _UNRANKABLE.search(word)


def _changes(words: Sequence[str], instance: Instance) -> list[str]:
    return [word for word in dict.fromkeys(words) if word.casefold() != instance.target.casefold()]


def _store(dataset: Dataset, task: str, name: str, rows: Sequence[Row], **fields: Any) -> Study:
    if not rows:
        raise UserError("No instance has enough different candidates for this task.")
    study = Study(dataset=dataset, task=task, name=name, size=len(rows), **fields)
    managing.check(study)
    columns = ["study_id", "index", "position", "slot", "packed_words", "sources", "free"]
    defaults = {
        "kind": Unit.Kind.REAL.value,
        "answered": 0,
        "disagreement": 0.0,
        "decisions": "{}",
        "reviewed": False,
    }
    slots = random.sample(range(len(rows)), len(rows))
    prepared = [
        (index, position, slots[index], "\t".join(words), _sources(words, own), study.per_item)
        for index, (position, words, own) in enumerate(rows)
    ]
    with transaction.atomic():
        study.save()
        units = ((study.pk, *row, *defaults.values()) for row in prepared)
        bulk.insert(Unit, [*columns, *defaults], units)
    return study


def _sources(words: Sequence[str], own: Sequence[Sequence[str]]) -> str:
    return json.dumps([[words.index(word) for word in listed] for listed in own])
