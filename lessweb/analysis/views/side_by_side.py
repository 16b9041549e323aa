"""Two to six runs beside gold, instance by instance."""

from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse

from lessweb.analysis import comparing, search, variants, work
from lessweb.analysis.views import common
from lessweb.core import http
from lessweb.datasets import storage
from lessweb.datasets.models import Dataset
from lessweb.datasets.views import chosen_gold
from lessweb.projects import access
from lessweb.runs import scoring
from lessweb.runs.models import Run
from simplifier.evaluation.measures import MEASURES

FEWEST, MOST = 2, 6
TEMPLATE = "analysis/side_by_side.html"


def side_by_side(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = access.fetch(request, Dataset, pk)
    gold, query = chosen_gold(request, dataset), request.GET
    finished = list(dataset.runs.filter(status=Run.Status.DONE))
    runs = common.chosen_runs(request, finished) or finished[:FEWEST]
    asked = {run.pk: query.get(f"want{run.pk}", "") for run in runs}
    wants = {run: want for run, want in asked.items() if want in comparing.WANTS}
    metric, text = common.chosen_metric(request, dataset), query.get("q", "").strip()
    place = query.get("in", "") if query.get("in") in search.PLACES else "sentence"
    context: dict[str, Any] = {
        "dataset": dataset,
        "gold": gold,
        "changeable": [(run, len(variants.modules_on(run))) for run in runs],
        "options": [
            (run, run in runs, wants.get(run.pk)) for run in dict.fromkeys([*runs, *finished])
        ],
        "bad_count": not FEWEST <= len(runs) <= MOST,
        "too_long": len(text) > search.LONGEST,
        "metrics": {k: v for k, v in MEASURES[dataset.task].labels.items() if k != "change"},
        "metric": metric,
        "places": search.PLACES,
        "place": place,
    }
    if context["bad_count"] or context["too_long"]:
        return common.page(request, TEMPLATE, context)

    mask, outcomes = np.ones(dataset.size, bool), {}
    if gold:
        context["waiting"] = common.waiting(list(work.estimates(runs, gold).values()))
        if context["waiting"]:
            return common.page(request, TEMPLATE, context)
        outcomes = comparing.outcomes(gold, runs, metric)
        mask = comparing.matching(outcomes, wants, "differ" in query)
    if text:
        mask &= search.search(dataset, gold, runs, place, text)
    page = http.page_of(request, np.flatnonzero(mask), common.PAGE_SIZE)
    positions = [int(position) for position in page.object_list]
    words = {run.pk: scoring.candidates_at(run, positions) for run in runs}
    shown = None if dataset.task == Dataset.Task.RANK else 10
    rows = []
    for at, instance in storage.instances_at(dataset, positions, gold).items():
        lists = [words[run.pk].get(at, ())[:shown] for run in runs]
        results = [int(outcomes[run.pk][at]) if gold else 0 for run in runs]
        proposed = [word for found in lists for word in found]
        rows.append((at, instance, list(zip(runs, lists, results, strict=True)), proposed))
    return common.page(request, TEMPLATE, context | {"page": page, "rows": rows})
