"""The adjudication queue, and one item's answers."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from lessweb.core import http
from lessweb.projects import access
from lessweb.studies import adjudication, assigning
from lessweb.studies.models import Study, Task, Unit
from lessweb.studies.tasks import TASKS
from lessweb.studies.tasks.judge import verdict
from lessweb.studies.views import common
from lessweb.studies.views.results import with_instances


def queue(request: HttpRequest, pk: int) -> HttpResponse:
    study, show = access.fetch(request, Study, pk), request.GET.get("show", "")
    page = http.page_of(request, adjudication.listed(study, show))
    context = {"study": study, "show": show, "page": page, "rows": with_instances(study, page)}
    return render(request, "studies/queue.html", context)


def review(request: HttpRequest, pk: int) -> HttpResponse:
    unit = access.fetch(request, Unit, pk)
    study, task = unit.study, TASKS[unit.study.task]
    rows = list(unit.assignments.select_related("participant").order_by("participant"))
    decisions = unit.decisions
    if request.method == "POST":
        typed, ticked = _decisions(request.POST), request.POST.getlist("rejected")
        for row in rows:
            row.rejected = str(row.pk) in ticked
        with common.reporting(request):
            adjudication.decide(unit, typed, [row.pk for row in rows if row.rejected])
            if following := adjudication.queue(study).first():
                messages.success(request, _("Saved. This is the next item to review."))
                return redirect("study-review", following.pk)
            return redirect("study-queue", study.pk)
        decisions = decisions | typed
    instance, written = assigning.instance_of(study, unit), adjudication.words_of(unit)
    counted = unit.assignments.counted().answers()
    hints = adjudication.likely_spellings(written) if study.task == Task.SUGGEST else {}
    words = [
        {
            "word": word,
            "count": count,
            "decision": decisions.get(word),
            "hint": hints.get(word),
            "verdict": verdict(counted, word, None) if study.task == Task.JUDGE else None,
        }
        for word, count in written.most_common()
    ]
    context = {
        "study": study,
        "task": task,
        "unit": unit,
        "instance": instance,
        "words": words,
        "answers": [(row, task.describe(row.answer)) for row in rows if row.answer],
        "flags": [row for row in rows if row.flag],
        "gold": task.gold(counted, unit, instance.target) if counted else (),
    }
    return render(request, "studies/review.html", context)


def _decisions(data: QueryDict) -> dict[str, Any]:
    """The form names each word, since new answers may have changed their order."""
    found: dict[str, Any] = {}
    for number, word in enumerate(data.getlist("word")):
        choice, into = data.get(f"decision-{number}"), data.get(f"merge-{number}", "").strip()
        found[word] = {"merge": into} if into and choice != "reject" else choice or None
    return found
