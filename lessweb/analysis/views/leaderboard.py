"""The leaderboard, and starting ablations and variants from it."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lessweb.analysis import charts, comparing, variants
from lessweb.analysis.views import common
from lessweb.core import wording
from lessweb.datasets.models import Dataset, GoldVersion
from lessweb.datasets.views import chosen_gold
from lessweb.projects import access
from lessweb.runs import services
from lessweb.runs.forms import RunForm
from lessweb.runs.models import Run
from simplifier import systems
from simplifier.evaluation.leaderboard import Entry, Leaderboard
from simplifier.evaluation.significance import LEVEL
from simplifier.messages import UserError


def leaderboard(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = access.fetch(request, Dataset, pk)
    gold, every = chosen_gold(request, dataset), list(dataset.runs.all())
    runs = common.chosen_runs(request, every) or every
    context: dict[str, Any] = {"dataset": dataset, "gold": gold, "some": len(runs) < len(every)}
    if gold:
        board, pending = comparing.leaderboard(gold, runs, common.chosen_metric(request, dataset))
        view = "run-errors" if dataset.task == Dataset.Task.SUBSTITUTE else "run"
        keys = board.measure.labels
        context |= {
            "board": board,
            "waiting": common.waiting(pending, runs),
            "chart": charts.of_board(board, lambda entry: common.link(view, entry.source.pk, gold)),
            "rows": [
                (entry, [(key, entry.totals.get(key), entry.intervals.get(key)) for key in keys])
                for entry in board.rows
            ],
            "tests": _tests(board, gold),
            "details": [(e, len(variants.modules_on(e.source))) for e in board.entries],
            "stopped": [run for run in runs if run.status in ("failed", "cancelled")],
        }
    return common.page(request, "analysis/leaderboard.html", context)


def _tests(board: Leaderboard, gold: GoldVersion) -> list[tuple[Entry, list[Any]]]:
    """A triangle: each system against those below it. A cell opens the instances that it won."""
    rows = []
    for a, first in enumerate(board.tested[:-1]):
        cells: list[Any] = [None] * a
        for b, second in enumerate(board.tested[a + 1 :], a + 1):
            pair, p_value = [first.source.pk, second.source.pk], board.p_values[a, b]
            wants = {f"want{pair[0]}": "right", f"want{pair[1]}": "wrong", "metric": board.metric}
            cell = {
                "gap": first.totals[board.metric] - second.totals[board.metric],
                "p": p_value,
                "significant": p_value < LEVEL,
                "url": common.link("side-by-side", gold.dataset_id, gold, run=pair, **wants),
            }
            cells.append(cell)
        rows.append((first, cells))
    return rows


@require_POST
def ablate(request: HttpRequest, pk: int) -> HttpResponse:
    run = access.fetch(request, Run, pk)
    gold = chosen_gold(request, run.dataset)
    try:
        runs = [run, *variants.ablate(run)]
    except UserError as error:
        messages.error(request, wording.say(error))
        runs = []
    return redirect(common.link("leaderboard", run.dataset_id, gold, run=[r.pk for r in runs]))


def variant(request: HttpRequest, pk: int) -> HttpResponse:
    """The form for a new run, filled in with this run's settings."""
    run = access.fetch(request, Run, pk)
    if run.system not in systems.all_recipes():
        raise Http404
    recipe, settings = systems.recipe(run.system), systems.settings_for(run.system, run.settings)
    initial = {name: getattr(settings, name) for name in recipe.settings}
    initial |= {f"weight_{module}": settings.weight(module) for module in recipe.modules}
    form = RunForm(recipe, request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        unasked = {k: v for k, v in run.settings.items() if k not in (*form.fields, "weights")}
        try:
            new = services.start(
                run.dataset, run.system, unasked | form.settings(), form.cleaned_data["name"]
            )
        except UserError as error:
            form.add_error(None, wording.say(error))
        else:
            gold = chosen_gold(request, run.dataset)
            return redirect(common.link("leaderboard", run.dataset_id, gold, run=[pk, new.pk]))
    context = {"dataset": run.dataset, "recipe": recipe, "form": form}
    return render(request, "runs/new.html", context)
