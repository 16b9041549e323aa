"""A run's scores and errors, and the comparison of a dataset's runs."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from lessweb.analysis import comparing, judging, work
from lessweb.analysis.findings import Findings
from lessweb.analysis.models import Derived
from lessweb.analysis.views.common import chosen_metric, chosen_runs
from lessweb.api.base import operation, waiting
from lessweb.api.endpoints.datasets import Gold, GoldChoice, InDataset
from lessweb.api.endpoints.runs import InRun
from lessweb.api.inputs import Id
from lessweb.core import wording
from lessweb.datasets.models import Dataset, GoldVersion
from lessweb.datasets.views import chosen_gold
from lessweb.projects.models import Role
from lessweb.runs import scoring
from lessweb.runs.models import Run
from simplifier.evaluation.measures import MEASURES
from simplifier.evaluation.significance import LEVEL
from simplifier.messages import UserError

METRICS = [key for measure in MEASURES.values() for key in measure.labels]
FACETS = ("category", "cause", "stage", "culprit")


def _totals() -> serializers.DictField:
    return serializers.DictField(child=serializers.FloatField(), help_text="By metric.")


class Score(serializers.Serializer):
    gold = Gold()
    totals = _totals()
    missing = serializers.IntegerField(help_text="Instances with gold and no output.")


class Entry(serializers.Serializer):
    run = serializers.IntegerField(source="source.pk", allow_null=True)
    name = serializers.CharField()
    published = serializers.BooleanField(help_text="A paper's figure, not a run.")
    totals = _totals()
    intervals = serializers.DictField(child=serializers.ListField(child=serializers.FloatField()))
    missing = serializers.IntegerField()


class PairTest(serializers.Serializer):
    runs = serializers.ListField(child=serializers.IntegerField(), help_text="The better first.")
    p = serializers.FloatField()
    significant = serializers.BooleanField()


class Comparison(serializers.Serializer):
    gold = Gold()
    metric = serializers.CharField()
    signature = serializers.CharField()
    method = serializers.CharField()
    entries = Entry(many=True, help_text="Best first, with 95% intervals.")
    tests = PairTest(many=True)


class Errors(serializers.Serializer):
    gold = Gold()
    counts = serializers.DictField(
        child=serializers.DictField(child=serializers.IntegerField()),
        help_text="Instances by category, cause, stage and culprit.",
    )


class Compared(GoldChoice):
    run = serializers.ListField(
        child=Id(), required=False, help_text="Repeat it for each. By default, all that finished."
    )
    metric = serializers.ChoiceField(METRICS, required=False)


def gold_for(request: Request, dataset: Dataset) -> GoldVersion:
    if gold := chosen_gold(request, dataset):
        return gold
    raise UserError("This dataset has no gold yet.")


def runs_for(request: Request, dataset: Dataset) -> list[Run]:
    """A page passes over a run that it cannot use. A program must not get a different answer."""
    finished = list(dataset.runs.filter(status=Run.Status.DONE))
    runs = chosen_runs(request, finished)
    if {run.pk for run in runs} != set(request.given.get("run", ())):
        raise ValidationError({"run": [_("Choose finished runs of this dataset.")]})
    return runs or finished


def not_ready(dataset: Dataset, pending: list[Any]) -> Any:
    """A failure is told once, and the next call orders the work again."""
    failed: list[Derived] = [record for record in pending if record.failure]
    if not failed:
        return waiting()
    work.forget_failures(dataset.runs.all())
    raise UserError("%(problem)s", problem=failed[0].failure_text)


class Scores(InRun):
    @operation("Score a finished run", Role.REVIEWER, takes=GoldChoice, gives=Score)
    def get(self, request: Request, run: Run) -> Any:
        if score := scoring.score_of(run, gold_for(request, run.dataset)):
            return score
        raise UserError("The run has not finished.")


class Compare(InDataset):
    @operation("Compare runs", Role.REVIEWER, takes=Compared, gives=Comparison, waits=True)
    def get(self, request: Request, dataset: Dataset) -> Any:
        gold, metric = gold_for(request, dataset), chosen_metric(request, dataset)
        board, pending = comparing.leaderboard(gold, runs_for(request, dataset), metric)
        if pending:
            return not_ready(dataset, pending)
        ids = [entry.source.pk for entry in board.tested]
        return {
            "gold": gold,
            "metric": board.metric,
            "signature": board.signature,
            "method": wording.say(board.test_note),
            "entries": board.rows,
            "tests": [
                {"runs": [ids[a], ids[b]], "p": p, "significant": p < LEVEL}
                for (a, b), p in board.p_values.items()
                if a < b
            ],
        }


class ErrorCounts(InRun):
    @operation("Count a run's errors", Role.REVIEWER, takes=GoldChoice, gives=Errors, waits=True)
    def get(self, request: Request, run: Run) -> Any:
        if run.dataset.task != Dataset.Task.SUBSTITUTE:
            raise UserError("Errors are sorted only for substitutes, not for rankings.")
        gold = gold_for(request, run.dataset)
        if not (sorting := work.sorting(run, gold)).ready:
            return not_ready(run.dataset, [sorting])
        found = Findings(run, gold, sorting, judging.verdicts(run.dataset))
        return {"gold": gold, "counts": {facet: found.counts(facet) for facet in FACETS}}
