from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from lessweb.core import http, wording
from lessweb.datasets import storage
from lessweb.datasets.models import Dataset
from lessweb.datasets.views import chosen_gold
from lessweb.jobs import queue
from lessweb.projects import access
from lessweb.runs import display, profiles, scoring, services
from lessweb.runs.forms import OutputForm, RankingOutputForm, RunForm
from lessweb.runs.models import Run
from lessweb.runs.sample import create_sample
from simplifier import formats
from simplifier.evaluation.measures import MEASURES
from simplifier.formats import semeval
from simplifier.messages import UserError


def runs(request: HttpRequest, pk: int) -> HttpResponse:
    """A dataset's own page: its runs, and the ways to add one."""
    dataset = access.fetch(request, Dataset, pk)
    kind = RankingOutputForm if dataset.task == Dataset.Task.RANK else OutputForm
    form = kind(request.POST or None, request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            imported, unmatched = services.import_output(dataset, file.read(), file.name)
        except UserError as error:
            form.add_error("file", wording.say(error))
        else:
            if unmatched:
                text = _(
                    "Lines that match no instance were left out: %(count)s, from line %(line)s."
                )
                messages.warning(request, text % {"count": len(unmatched), "line": unmatched[0]})
            return redirect(imported)
    gold, measure = chosen_gold(request, dataset), MEASURES[dataset.task]
    page = http.page_of(request, dataset.runs.defer("settings"))
    scores = [(run, scoring.score_of(run, gold)) for run in page]
    context = {
        "dataset": dataset,
        "gold": gold,
        "form": form,
        "page": page,
        "recipes": services.recipes_for(dataset),
        "labels": [measure.labels[key] for key in measure.headline],
        "runs": [(run, [s and s.totals.get(key) for key in measure.headline]) for run, s in scores],
    }
    return render(request, "runs/list.html", context)


def new_run(request: HttpRequest, pk: int, system: str) -> HttpResponse:
    dataset = access.fetch(request, Dataset, pk)
    recipe = next((r for r in services.recipes_for(dataset) if r.name == system), None)
    if recipe is None:
        raise Http404
    data = request.POST if request.method == "POST" else None
    form = RunForm(recipe, data, profiles=profiles.source.choices(dataset))
    if form.is_valid():
        try:
            return redirect(form.start(dataset))
        except UserError as error:
            form.add_error(None, wording.say(error))
    return render(request, "runs/new.html", {"dataset": dataset, "recipe": recipe, "form": form})


def run_page(request: HttpRequest, pk: int) -> HttpResponse:
    run = access.fetch(request, Run, pk)
    context = {"run": run, "dataset": run.dataset}
    if run.active:
        return render(request, "runs/active.html", context | {"alive": queue.worker_alive()})
    gold = chosen_gold(request, run.dataset)
    score = scoring.score_of(run, gold)
    page = http.page_of(request, range(run.dataset.size))
    results = {
        "gold": gold,
        "score": score,
        "metrics": display.metric_rows(run, score.totals) if score else [],
        "page": page,
        "rows": display.rows(run, gold, page.object_list),  # type: ignore[arg-type]
    }
    return render(request, "runs/results.html", context | results)


def progress(request: HttpRequest, pk: int) -> HttpResponse:
    run = access.fetch(request, Run, pk)
    if not run.active:
        return HttpResponseClientRefresh()
    return render(request, "runs/_progress.html", {"run": run, "alive": queue.worker_alive()})


def why(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    run = access.fetch(request, Run, pk)
    output = get_object_or_404(run.outputs, position=position)
    gold = chosen_gold(request, run.dataset)
    instance = storage.instances_at(run.dataset, [position], gold)[position]
    return render(request, "runs/_why.html", display.explanation(output, instance))


@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    services.cancel(access.fetch(request, Run, pk))
    return redirect("run", pk)


@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    services.retry(access.fetch(request, Run, pk))
    return redirect("run", pk)


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    run = access.fetch(request, Run, pk)
    if request.method != "POST":
        return render(request, "runs/delete.html", {"run": run, "dataset": run.dataset})
    services.delete(run)
    return redirect(run.dataset)


def export(request: HttpRequest, pk: int, layout: str) -> StreamingHttpResponse:
    """An item with no output has no line, as in the file that it came from."""
    run = access.fetch(request, Run, pk)
    pairs = (pair for block in scoring.pair_blocks(run) for pair in block)
    rows = ((instance, found) for instance, found in pairs if found is not None)
    return http.download(run.name, layout, formats.write(layout, rows, "candidates"))


def export_rankings(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    """SemEval's files pair by position, so an item with no output has a line with no words."""
    run = access.fetch(request, Run, pk)
    if run.dataset.task != Dataset.Task.RANK:
        raise Http404
    rankings = (found or () for block in scoring.pair_blocks(run) for _item, found in block)
    return http.download(run.name, "txt", semeval.write_rankings(rankings))


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    return redirect(create_sample(request.user))
