"""Files. Each is the page's own download, which checks the role again and streams."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from lessweb.analysis.views import report
from lessweb.api.base import FILE, Endpoint, operation
from lessweb.api.endpoints import scores
from lessweb.api.endpoints.datasets import GoldChoice, InDataset
from lessweb.api.inputs import Input
from lessweb.core.http import CONTENT_TYPES
from lessweb.datasets import views as datasets
from lessweb.datasets.models import Dataset, GoldVersion
from lessweb.projects.models import Role
from lessweb.readers.models import Reader
from lessweb.readers.views import profiles
from lessweb.runs import views as runs
from lessweb.runs.models import Run
from lessweb.studies.exports import GOLD_LAYOUTS
from lessweb.studies.models import Participant, Study
from lessweb.studies.views import results
from simplifier.messages import UserError


class Wanted(Input):
    identified = serializers.ChoiceField(
        ["0", "1"], required=False, help_text="1 adds who each person is. For owners."
    )
    history = serializers.ChoiceField(
        ["0", "1"], required=False, help_text="1 adds earlier revisions."
    )


def download(
    summary: str,
    model: Any,
    view: Any,
    role: Role = Role.REVIEWER,
    takes: type[Input] | None = None,
    **choices: Any,
) -> type[Endpoint]:
    @operation(summary, role, takes=takes, gives=FILE, choices=choices)
    def get(self: Endpoint, request: Request, found: Any, **parts: Any) -> Any:
        if isinstance(found, Run) and found.status != Run.Status.DONE:  # It would look whole.
            raise UserError("The run has not finished.")
        return view(request, found.pk, **parts)

    return type("Download", (Endpoint,), {"model": model, "get": get})


Instances = download(
    "Export a dataset", Dataset, datasets.export, takes=GoldChoice, layout=CONTENT_TYPES
)
SemEval = download(
    "Export one of a ranking dataset's files",
    Dataset,
    datasets.export_semeval,
    takes=GoldChoice,
    part=["contexts", "substitutions", "gold-rankings"],
)
Output = download("Export a run's output", Run, runs.export, layout=CONTENT_TYPES)
Rankings = download("Export a run's rankings, as SemEval's", Run, runs.export_rankings)
Judgments = download(
    "Export judgments", Study, results.export_judgments, takes=Wanted, layout=["csv", "jsonl"]
)
People = download("Export who each participant is", Study, results.export_people, Role.OWNER)
Person = download("Export all about a participant", Participant, results.person_data, Role.OWNER)
Gold = download(
    "Export a gold version",
    GoldVersion,
    results.export_gold,
    layout=[layout for layouts in GOLD_LAYOUTS.values() for layout in layouts],
)
Profile = download("Export a profile's version", Reader, profiles.export)


class Report(InDataset):
    @operation(
        "Export the report's tables",
        Role.REVIEWER,
        takes=scores.Compared,
        gives=FILE,
        waits=True,
        choices={"extension": [*report.FORMATS, "html"]},
    )
    def get(self, request: Request, dataset: Dataset, extension: str) -> Any:
        scores.gold_for(request, dataset)
        made, context = report.load(request, dataset.pk)
        if not scores.runs_for(request, dataset) or made is None:
            raise UserError("Choose finished runs of this dataset.")
        if made.pending:
            return scores.not_ready(dataset, made.pending)
        return report.file(made, context, "all", extension)
