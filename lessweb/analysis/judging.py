"""Asking people about the candidates that gold lacks, and the score once they have answered."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from lessweb.datasets import storage
from lessweb.datasets.models import Dataset, GoldVersion
from lessweb.runs import scoring
from lessweb.runs.models import Run
from lessweb.studies import building, judgments
from lessweb.studies.models import Study, Task, Unit
from simplifier.evaluation import metrics
from simplifier.evaluation.intervals import SEED
from simplifier.messages import UserError

DEEPEST = 10
MOST_INSTANCES = 1000
BLOCK = 500
Verdicts = Mapping[tuple[int, str], bool]


def studies(dataset: Dataset) -> QuerySet[Study]:
    return dataset.studies.filter(task=Task.JUDGE)


def verdicts(dataset: Dataset) -> Verdicts:
    """Whether people accepted each (position, word), from every Judge study of the dataset.

    A verdict is about a word, so it holds for every run. The newest study that decided wins.
    """
    found: dict[tuple[int, str], bool] = {}
    for key in studies(dataset).order_by("pk").values_list("pk", "revision", "created_at"):
        found |= _decided(*key)
    return found


@lru_cache(maxsize=32)
def _decided(pk: int, revision: int, created_at: datetime) -> Verdicts:
    """The last two arguments are only part of the cache's key."""
    found = (v for study in Study.objects.filter(pk=pk) for v in judgments.verdicts(study).items())
    return {key: verdict.accepted for key, verdict in found if verdict.accepted is not None}


def send(run: Run, gold: GoldVersion, depth: int = 1, most: int = 200) -> Study:
    """A Judge study of those among each instance's first `depth` candidates that gold lacks.

    It takes a random sample of at most `most` instances, and no word that has a verdict or is
    waiting for one in an open study.
    """
    dataset = run.dataset
    if run.status != Run.Status.DONE:
        raise UserError("The run has not finished.")
    order = random.Random(SEED).sample(range(dataset.size), dataset.size)
    asked = set(verdicts(dataset))
    waiting = Unit.objects.filter(study__in=studies(dataset).filter(is_open=True))
    for position, words in waiting.values_list("position", "packed_words"):
        asked.update((position, word) for word in storage.cells(words))

    chosen: dict[int, list[str]] = {}
    for start in range(0, dataset.size, BLOCK):
        block = order[start : start + BLOCK]
        items, outputs = (
            storage.instances_at(dataset, block, gold),
            scoring.candidates_at(run, block),
        )
        for at in (at for at in block if items[at].gold):
            top = metrics.ranked(items[at].target, outputs.get(at, ()))[:depth]
            new = [word for word in top if word not in items[at].gold and (at, word) not in asked]
            if new and len(chosen) < most:
                chosen[at] = new
        if len(chosen) == most:
            break
    if not chosen:
        raise UserError("Every top candidate is in gold or has already been sent to a study.")
    # Participants read the name, so it says nothing of the run or of gold.
    name = _("Word check %(number)s") % {"number": studies(dataset).count() + 1}
    return building.create_judge_study(dataset, name, chosen)


@dataclass
class Adjusted:
    """`rows` have each metric's key, label, strict value and adjusted value."""

    rows: list[tuple[str, str, float, float]]
    judged: int
    accepted: int

    @property
    def note(self) -> str:
        text = _(
            "Candidates outside gold that people judged: %(judged)s. Accepted: %(accepted)s. The "
            "adjusted score counts those as right, and any that is not yet judged as wrong. The "
            "gold is unchanged."
        )
        return text % {"judged": self.judged, "accepted": self.accepted}


def adjusted(run: Run, gold: GoldVersion, found: Verdicts) -> Adjusted | None:
    """None until one of the run's own candidates outside gold has a verdict."""
    score, positions = scoring.score_of(run, gold), sorted({at for at, _word in found})
    if score is None:
        return None
    strict, lenient, judged, accepted = [], [], 0, 0
    for start in range(0, len(positions), storage.BLOCK):
        block = positions[start : start + storage.BLOCK]
        outputs = scoring.candidates_at(run, block)
        for at, item in storage.instances_at(run.dataset, block, gold).items():
            words = outputs.get(at, ()) if item.gold else ()
            outside = [w for w in set(words) if (at, w) in found and w not in item.gold]
            good = [word for word in outside if found[at, word]]
            judged, accepted = judged + len(outside), accepted + len(good)
            if good:  # With gold's votes doubled, an accepted word never ties for most voted.
                strict.append((item, words))
                lenient.append((replace(item, gold=(*item.gold, *item.gold, *good)), words))
    if not judged:
        return None
    gains = (run.measure.rows(lenient) - run.measure.rows(strict)).sum(axis=0) / gold.size
    rows = [
        (key, label, score.totals[key], score.totals[key] + gain)
        for (key, label), gain in zip(run.measure.labels.items(), gains.tolist(), strict=True)
    ]
    return Adjusted(rows, judged, accepted)
