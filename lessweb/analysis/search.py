"""Finding instances by their text."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db.models import Aggregate, F, Q, QuerySet, TextField
from django.db.models.lookups import IContains
from django.utils.translation import gettext_lazy as _

from lessweb.datasets.models import Dataset, GoldEntry, GoldVersion
from lessweb.runs.models import Output, Run
from simplifier.text import normalise

PLACES = {
    "sentence": _("Sentences"),
    "target": _("Targets"),
    "gold": _("Gold words"),
    "output": _("Candidates"),
}
LONGEST = 200


class Joined(Aggregate):
    """Many numbers as one text, which is read several times faster than as many rows."""

    function = "GROUP_CONCAT"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="STRING_AGG(%(expressions)s::text, ',')")


class RoughlyContains(IContains):
    """Any character stands for one outside ASCII. One such pass rules out most rows."""

    def process_rhs(self, compiler: Any, connection: Any) -> Any:
        sql, [pattern] = super().process_rhs(compiler, connection)
        return sql, [re.sub(r"[^\x00-\x7f]", "_", str(pattern))]


def search(
    dataset: Dataset, gold: GoldVersion | None, runs: Sequence[Run], place: str, text: str
) -> np.ndarray:
    """A mask of the positions that have the text in that place, in any letter case."""
    rows: QuerySet[Any] = dataset.items.all()
    field = place
    if place == "gold":
        rows, field = GoldEntry.objects.filter(version=gold), "cells"
    elif place == "output":
        rows, field = Output.objects.filter(run__in=runs), "candidates"
    # SQLite ignores the case of ASCII letters only, so the usual cases of the others are spelt out.
    text = normalise(text)
    cases = (text, text.lower(), text.capitalize(), text.title(), text.upper())
    spellings = {case.encode().lower(): case for case in cases}.values()
    found = Q(*((f"{field}__icontains", case) for case in spellings), _connector=Q.OR)
    if len(spellings) > 1:
        rows = rows.filter(RoughlyContains(F(field), text))
    mask = np.zeros(dataset.size, bool)
    if joined := rows.filter(found).aggregate(positions=Joined("position"))["positions"]:
        mask[np.fromstring(joined, dtype=int, sep=",")] = True
    return mask
