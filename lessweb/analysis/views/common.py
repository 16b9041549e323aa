"""What the pages of analysis share: reading the query, and waiting for a worker."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from lessweb.analysis import work
from lessweb.analysis.models import Derived
from lessweb.datasets.models import Dataset, GoldVersion
from lessweb.jobs import queue
from lessweb.projects import access
from lessweb.runs.models import Run
from simplifier.evaluation.measures import MEASURES

PAGE_SIZE = 20


def chosen_runs(request: HttpRequest, runs: Sequence[Run]) -> list[Run]:
    """Those in ?run=, in its order. A link outlives a deleted run, so others are passed over."""
    by_id = {str(run.pk): run for run in runs}
    return [by_id[pk] for pk in dict.fromkeys(request.GET.getlist("run")) if pk in by_id]


def chosen_metric(request: HttpRequest, dataset: Dataset) -> str:
    measure = MEASURES[dataset.task]
    metric = request.GET.get("metric") or measure.headline[0]
    if metric not in measure.labels:
        raise Http404
    return metric


def link(view: str, pk: int, gold: GoldVersion | None, **query: Any) -> str:
    """The first gold version is the default, so links leave it out."""
    version = {"gold": gold.number} if gold and gold.number > 1 else {}
    return reverse(view, args=[pk], query=version | query)


def waiting(records: Sequence[Derived], runs: Sequence[Run] = ()) -> dict[str, Any]:
    """The context of _waiting.html, or nothing if all is ready."""
    records, runs = [r for r in records if not r.ready], [run for run in runs if run.active]
    if not (records or runs):
        return {}
    failures = {record.failure_text for record in records if record.failure}
    return {"failures": sorted(failures), "runs": runs, "alive": queue.worker_alive()}


def page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """_waiting.html polls its own page, and reloads it when the work is done."""
    if request.headers.get("HX-Trigger") != "waiting":
        return render(request, template, context)
    if context.get("waiting"):
        return render(request, "analysis/_waiting.html", context)
    return HttpResponseClientRefresh()


@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = access.fetch(request, Dataset, pk)
    work.forget_failures(dataset.runs.all())
    back = request.POST.get("next", "")
    safe = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if safe else dataset.get_absolute_url())
