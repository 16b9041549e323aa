"""The report's page, and its downloads."""

from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse

from lessweb.analysis import charts
from lessweb.analysis.reports import Report
from lessweb.analysis.views import common
from lessweb.core import http
from lessweb.datasets.models import Dataset
from lessweb.datasets.views import chosen_gold
from lessweb.projects import access
from lessweb.runs.models import Run
from simplifier.evaluation.tables import WRITERS

FORMATS = {"tex": "LaTeX", "md": "Markdown", "csv": "CSV"}
STYLES = ("css/base.css", "css/parts.css", "css/analysis.css")


def load(request: HttpRequest, pk: int) -> tuple[Report | None, dict[str, Any]]:
    dataset = access.fetch(request, Dataset, pk)
    gold = chosen_gold(request, dataset)
    if gold is None:
        return None, {"dataset": dataset}
    finished = list(dataset.runs.filter(status=Run.Status.DONE))
    runs = common.chosen_runs(request, finished) or finished
    subject = next((run for run in runs if str(run.pk) == request.GET.get("subject")), None)
    made = Report(gold, runs, common.chosen_metric(request, dataset), subject)
    context = {"dataset": dataset, "gold": gold, "report": made, "formats": FORMATS}
    return made, context | {"waiting": common.waiting(made.pending)}


def report(request: HttpRequest, pk: int) -> HttpResponse:
    return common.page(request, "analysis/report.html", load(request, pk)[1])


def download(request: HttpRequest, pk: int, name: str, extension: str) -> HttpResponseBase:
    """`name` is a table's, or "all"."""
    made, context = load(request, pk)
    if not made or not made.tables:
        return redirect(reverse("report", args=[pk], query=request.GET))
    return file(made, context, name, extension)


def file(made: Report, context: dict[str, Any], name: str, extension: str) -> HttpResponseBase:
    if (name, extension) == ("all", "html"):
        text = _one_file(made, context)
    elif extension in FORMATS and name in (*made.tables, "all"):
        text = WRITERS[extension](made.signed(list(made.tables) if name == "all" else [name]))
    else:
        raise Http404
    title = f"{context['dataset'].name} {'report' if name == 'all' else name}"
    return http.download(title, extension, [text])


def _one_file(made: Report, context: dict[str, Any]) -> str:
    """With its styles inside, and no script or link to anything else."""
    styles = (Path(str(finders.find(name))).read_text(encoding="utf-8") for name in STYLES)
    extra = {"styles": "\n".join(styles), "chart": charts.of_board(made.board, lambda entry: "")}
    return render_to_string("analysis/report_file.html", context | extra)
