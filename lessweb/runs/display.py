"""A run's output and scores, shaped for pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from lessweb.core import wording
from lessweb.datasets import storage
from lessweb.datasets.models import GoldVersion
from lessweb.runs.models import Output, Run
from simplifier import systems
from simplifier.evaluation import metrics
from simplifier.instances import Instance
from simplifier.pipeline.filters import REASONS
from simplifier.pipeline.rank import MISSING_RANK

SHOWN = 10
MEANINGS = {
    "acc@1": _("The first substitute is in gold"),
    "map@3": _("How many of the first three are in gold, and how high"),
    "potential@3": _("One of the first three is in gold"),
    "acc@1@top1": _("The first substitute is the most voted one"),
    "kappa": _("Pairs of words ordered as in gold, beyond chance"),
}


@dataclass
class Row:
    position: int
    instance: Instance
    candidates: Sequence[str] | None
    error: str
    explained: bool

    @property
    def shown(self) -> Sequence[str]:
        """As many as the metrics look at: ten, not counting the target."""
        words = self.candidates or ()
        if self.instance.options:
            return words
        return words[: SHOWN + (self.instance.target in words[:SHOWN])]


def rows(run: Run, gold: GoldVersion | None, positions: Sequence[int]) -> list[Row]:
    found = run.outputs.filter(**storage.at(positions)).values_list(
        "position", "candidates", "error"
    )
    outputs = {position: (storage.cells(text), error) for position, text, error in found}
    shown, explained = [], bool(run.system) and run.signature.get("profile") != "erased"
    for position, instance in storage.instances_at(run.dataset, positions, gold).items():
        words, error = outputs.get(position, (None, ""))
        shown.append(Row(position, instance, words, error, explained and bool(words)))
    return shown


def metric_rows(run: Run, totals: dict[str, float]) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "label": label,
            "value": totals.get(key),
            "headline": key in run.measure.headline,
            "meaning": MEANINGS.get(key, ""),
        }
        for key, label in run.measure.labels.items()
    ]


def module_label(system: str, module: str) -> str:
    if module == "profile":
        return str(_("Reader profile"))
    recipe = systems.all_recipes().get(system)
    label = recipe and recipe.modules.get(module)
    return wording.say(label) if label else module


def explanation(output: Output, instance: Instance) -> dict[str, Any]:
    """Each candidate with each module's value and rank, and what the filters removed."""
    trace = output.trace
    votes = metrics.gold_votes(instance.target, () if instance.options else instance.gold)
    for candidate in trace.get("candidates", ()):
        ranks = [None if rank == MISSING_RANK else rank for rank in candidate["ranks"]]
        candidate["cells"] = list(zip(candidate["values"], ranks, strict=True))
        candidate["votes"] = votes[candidate["word"]]
    dropped: dict[str, dict[str, None]] = {}
    for word, _lemma, reason in trace.get("dropped", ()):
        label = wording.say(REASONS[reason]) if reason in REASONS else reason
        dropped.setdefault(label, {})[word] = None
    modules = [module_label(output.run.system, name) for name in trace.get("modules", ())]
    return {
        "trace": trace,
        "modules": modules,
        "is_ranking": bool(instance.options),
        "dropped": dropped.items(),
        "has_definitions": any(c["definition"] for c in trace.get("candidates", ())),
    }
