"""A run's error categories as they stand: automatic, then a study's verdicts, then reviews."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from lessweb.analysis import reviews
from lessweb.analysis.judging import Verdicts
from lessweb.analysis.models import Review, Sorting
from lessweb.core import wording
from lessweb.datasets import storage
from lessweb.datasets.models import GoldVersion
from lessweb.runs import display, scoring
from lessweb.runs.models import Run
from simplifier.evaluation import categories, slices
from simplifier.evaluation.errors import KEPT
from simplifier.instances import Instance
from simplifier.pipeline.filters import REASONS

_CAUSES = list(categories.CAUSES)
_STAGES = ["", *categories.STAGES]


@dataclass
class Case(display.Row):
    """One instance. `category`, `cause`, `stage` and `culprit` are keys."""

    category: str
    cause: str
    stage: str
    culprit: str
    automatic: str
    near: str
    lost: str
    reviews: list[Review]

    @property
    def reviewed(self) -> bool:
        return any(review.category for review in self.reviews)

    @property
    def lost_place(self) -> int | None:
        words = self.candidates or ()
        return words.index(self.lost) + 1 if self.lost in words else None


class Findings:
    """Each facet is a column of numbers, one for each position, and the keys they stand for."""

    def __init__(self, run: Run, gold: GoldVersion, sorting: Sorting, verdicts: Verdicts) -> None:
        self.run, self.gold, self.sorting, self.verdicts = run, gold, sorting, verdicts
        self.rows = sorting.rows(run.dataset.size)
        decided = reviews.decisions(run, gold)
        names = list(dict.fromkeys([*categories.CATEGORIES, *(c for c, _ in decided.values())]))
        category, cause = self.rows["category"].copy(), self.rows["cause"].copy()
        scored = category != names.index("no-gold")

        judged = scoring.candidates_at(run, sorted({position for position, _ in verdicts}))
        for position, words in judged.items():
            verdict = verdicts.get((position, words[0])) if words else None
            now = names[category[position]]
            if verdict and now not in ("no-gold", "right", "unchanged"):
                category[position] = names.index("accepted")
            elif verdict is False and now == "unjudged":
                category[position] = names.index("rejected")
        reviewed = np.zeros(len(category), "u1")
        for position, (name, why) in decided.items():
            category[position], cause[position] = names.index(name), _CAUSES.index(why)
            reviewed[position] = 1

        stages = [[_STAGES.index(categories.stage(n, why)) for why in _CAUSES] for n in names]
        self.scored = scored
        self.facets: dict[str, tuple[np.ndarray, Sequence[str]]] = {
            "category": (category, names),
            "cause": (cause, _CAUSES),
            "stage": (np.array(stages, "u1")[category, cause], _STAGES),
            "culprit": (
                self.rows["culprit"] * (cause == self.rows["cause"]),
                ["", *sorting.culprits],
            ),
            "reviewed": (reviewed, ["no", "yes"]),
        }
        for name, (_title, groups) in slices.SLICES.items():
            self.facets[name] = self.rows[name], [str(group) for group in range(len(groups))]

    def counts(self, facet: str) -> dict[str, int]:
        """Largest first, among the instances that have gold."""
        column, keys = self.facets[facet]
        counts = np.bincount(column[self.scored], minlength=len(keys)).tolist()
        found = [(key, count) for key, count in zip(keys, counts, strict=True) if key and count]
        return dict(sorted(found, key=lambda item: -item[1]))

    def positions(self, wanted: Mapping[str, str]) -> np.ndarray:
        mask = self.scored.copy()
        for facet, key in wanted.items():
            column, keys = self.facets[facet]
            mask &= column == keys.index(key) if key in keys else False
        return np.flatnonzero(mask)

    def cases(self, positions: Sequence[int]) -> list[Case]:
        notes: dict[int, list[Review]] = {}
        mine = self.run.reviews.filter(gold=self.gold, **storage.at(positions))
        for review in mine.select_related("user"):
            notes.setdefault(review.position, []).append(review)
        return [
            Case(
                **vars(row),
                category=self._key("category", row.position),
                cause=self._key("cause", row.position),
                stage=self._key("stage", row.position),
                culprit=self._key("culprit", row.position),
                automatic=list(categories.AUTOMATIC)[self.rows["category"][row.position]],
                near=self._gold_word(row.instance, "near", row.position),
                lost=self._gold_word(row.instance, "lost", row.position),
                reviews=notes.get(row.position, []),
            )
            for row in display.rows(self.run, self.gold, positions)
        ]

    def _key(self, facet: str, position: int) -> str:
        column, keys = self.facets[facet]
        return keys[column[position]]

    def _gold_word(self, instance: Instance, column: str, position: int) -> str:
        return ("", *instance.gold)[self.rows[column][position]]


def label(facet: str, key: str, system: str = "") -> str:
    """In the user's language. A reviewer's own category is shown as they wrote it."""
    if facet == "reviewed":
        return pgettext("instance", "Reviewed") if key == "yes" else _("Not reviewed yet")
    if facet == "culprit" and key not in REASONS:
        return (
            _("Decision to keep the target") if key == KEPT else display.module_label(system, key)
        )
    names = {
        "category": categories.CATEGORIES,
        "cause": categories.CAUSES,
        "stage": categories.STAGES,
        "culprit": REASONS,
    }.get(facet) or {str(at): name for at, name in enumerate(slices.SLICES[facet][1])}
    return wording.say(names[key]) if key in names else key.removeprefix(reviews.OWN)
