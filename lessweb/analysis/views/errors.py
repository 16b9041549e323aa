"""A run's error analysis: its charts, the instances behind each bar, and reviewing them."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessweb.analysis import charts, judging, reviews, work
from lessweb.analysis.findings import Findings, label
from lessweb.analysis.forms import ReviewForm, StudyForm
from lessweb.analysis.views import common
from lessweb.core import http, wording
from lessweb.datasets.models import Dataset
from lessweb.datasets.views import chosen_gold
from lessweb.projects import access
from lessweb.runs.models import Run
from simplifier.evaluation.slices import SLICES
from simplifier.messages import UserError

_GOOD = ("right", "accepted", "acceptable")


def _load(request: HttpRequest, pk: int) -> tuple[Findings | None, dict[str, Any]]:
    """There are no findings until a finished run of substitutes has gold and has been sorted."""
    run = access.fetch(request, Run, pk)
    gold = chosen_gold(request, run.dataset)
    context: dict[str, Any] = {"run": run, "dataset": run.dataset, "gold": gold}
    if not gold or run.status != Run.Status.DONE or run.dataset.task != Dataset.Task.SUBSTITUTE:
        return None, context
    sorting = work.sorting(run, gold)
    if not sorting.ready:
        return None, context | {"waiting": common.waiting([sorting]), "sorting": sorting}
    return Findings(run, gold, sorting, judging.verdicts(run.dataset)), context


def overview(request: HttpRequest, pk: int) -> HttpResponse:
    found, context = _load(request, pk)
    if found:
        metric = common.chosen_metric(request, found.run.dataset)
        context |= {
            "found": True,
            "charts": _count_charts(found),
            "slices": _slice_charts(found, metric),
            "metric": metric,
            "reviewed": found.counts("reviewed").get("yes", 0),
            "studies": judging.studies(found.run.dataset),
            "adjusted": judging.adjusted(found.run, found.gold, found.verdicts),
            "form": StudyForm(),
        }
    return common.page(request, "analysis/errors.html", context)


def _cases_link(found: Findings, facet: str, key: object) -> str:
    return common.link("run-cases", found.run.pk, found.gold, **{facet: key})


def _count_charts(found: Findings) -> list[charts.Chart]:
    titles = {
        "category": _("What the first candidate is"),
        "cause": _("Where gold was lost"),
        "stage": _("Stage at fault"),
        "culprit": _("Module or filter at fault"),
    }
    made = []
    for facet, title in titles.items():
        bars = [
            charts.count_bar(
                label(facet, key, found.run.system),
                count,
                found.gold.size,
                _cases_link(found, facet, key),
                "good" if key in _GOOD else "",
            )
            for key, count in found.counts(facet).items()
        ]
        made += [charts.Chart(title, bars)] if bars else []
    return made


def _slice_charts(found: Findings, metric: str) -> list[charts.Chart]:
    made = []
    for name, (title, _groups) in SLICES.items():
        groups = found.sorting.slices[name]
        bars = [
            charts.score_bar(
                f"{label(name, str(group['group']))} · n = {group['count']}",
                group["totals"][metric],
                group["intervals"][metric],
                _cases_link(found, name, group["group"]),
            )
            for group in groups
        ]
        if any(group["group"] for group in groups):
            made.append(charts.Chart(wording.say(title), bars, top=1))
    return made


def cases(request: HttpRequest, pk: int) -> HttpResponse:
    found, context = _load(request, pk)
    if not found:
        return common.page(request, "analysis/errors.html", context)
    wanted = {facet: request.GET[facet] for facet in found.facets if request.GET.get(facet)}
    page = http.page_of(request, found.positions(wanted), common.PAGE_SIZE)
    context |= {
        "page": page,
        "cases": found.cases([int(position) for position in page.object_list]),
        "filters": [
            label(f, key, found.run.system) for f, key in wanted.items() if f != "reviewed"
        ],
        "reviewed": wanted.get("reviewed"),
    }
    return common.page(request, "analysis/cases.html", context)


def review(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    """One instance with its form. With htmx, only its card."""
    found, context = _load(request, pk)
    if not found or position >= len(found.scored) or not found.scored[position]:
        raise Http404
    [case] = found.cases([position])
    form = ReviewForm(
        found.run,
        request.POST if request.method == "POST" else None,
        initial={"category": case.category, "cause": case.cause},
        auto_id=f"i{position}_%s",
    )
    in_place = "HX-Request" in request.headers
    if form.is_valid():
        only_comment = "only-comment" in request.POST
        fields = {"comment": form.cleaned_data["comment"]} if only_comment else form.cleaned_data
        try:
            reviews.add(found.run, found.gold, position, request.user, **fields)
        except UserError as error:
            form.add_error(None, wording.say(error))
        else:
            if not in_place:
                return redirect(request.get_full_path())
            [case] = Findings(found.run, found.gold, found.sorting, found.verdicts).cases(
                [position]
            )
            return render(request, "analysis/_case.html", context | {"case": case, "saved": True})
    template = "analysis/_case.html" if in_place else "analysis/review.html"
    return render(request, template, context | {"case": case, "form": form})


@require_POST
def send_to_study(request: HttpRequest, pk: int) -> HttpResponse:
    run = access.fetch(request, Run, pk)
    gold, form = chosen_gold(request, run.dataset), StudyForm(request.POST)
    if gold is None:
        raise Http404
    if form.is_valid():
        try:
            return redirect(judging.send(run, gold, **form.cleaned_data))
        except UserError as error:
            messages.error(request, wording.say(error))
    for field in form:
        for problem in field.errors:
            messages.error(request, f"{field.label}: {problem}")
    return redirect(common.link("run-errors", pk, gold))
