"""The participant's screens. Nothing here may carry gold, a system's name or another's answer."""

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from lessweb.core import wording
from lessweb.projects import access
from lessweb.projects.models import Role
from lessweb.studies import assigning, people, progress
from lessweb.studies.forms import JoinForm
from lessweb.studies.models import Assignment, Participant, Study, Unit
from lessweb.studies.tasks import TASKS
from lessweb.studies.views import common
from simplifier.messages import UserError


@never_cache
def work(request: HttpRequest, pk: int) -> HttpResponse:
    """The welcome and consent, and from then on the item that the person holds."""
    study = access.fetch(request, Study, pk, Role.ANNOTATOR)
    if participant := common.participant_in(request, study):
        return _next(request, study, participant)
    form = JoinForm(study, common.posted(request))
    if form.is_valid():
        with common.reporting(request):
            people.join(study, request.user, **form.background())
        return redirect("study-work", pk)
    context = {"study": study, "task": TASKS[study.task], "form": form}
    return render(request, "studies/welcome.html", context)


@never_cache
def item(request: HttpRequest, pk: int) -> HttpResponse:
    """A form posts to the assignment that it shows, so a stale tab cannot answer another."""
    held = common.own(request, access.fetch(request, Assignment, pk, Role.ANNOTATOR))
    participant, study, data = held.participant, held.study, request.POST
    if request.method != "POST":
        return _show(request, study, held)
    answer = TASKS[study.task].from_form(data, assigning.shown_words(held))
    try:
        if data.get("action") == "flag":
            assigning.flag(held, data.get("comment", ""))
            return _show(request, study, held, answer=answer, flagged=True)
        if data.get("action") == "skip":
            assigning.skip(held)
        else:
            saved = assigning.submit(held, answer, data.get("key", ""), _seconds(request))
            if held.unit.kind == Unit.Kind.PRACTICE:
                held.answer = saved.answer
                return _show(request, study, held)
    except UserError as error:
        comment = data.get("comment", "")
        problem = {"answer": answer, "error": wording.say(error), "comment": comment}
        return _show(request, study, held, status=422, **problem)
    if "X-Requested-With" in request.headers:  # The page's script saves a round trip.
        return _next(request, study, participant)
    return redirect("study-work", study.pk)


@never_cache
def earlier(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    study = access.fetch(request, Study, pk, Role.ANNOTATOR)
    own = Assignment.objects.filter(participant=common.participant_in(request, study))
    return redirect("study-item", get_object_or_404(own, number=number).pk)


def _seconds(request: HttpRequest) -> float | None:
    try:
        return float(request.POST["seconds"])
    except (KeyError, ValueError):
        return None


def _next(request: HttpRequest, study: Study, participant: Participant) -> HttpResponse:
    here = reverse("study-work", args=[study.pk])
    if held := assigning.next_assignment(participant):
        held.participant = participant
        return _show(request, study, held, here=here)
    last = participant.served if participant.served >= common.first_number(request) else 0
    context = {"study": study, "participant": participant, "back": last, "here": here}
    return render(request, "studies/done.html", context)


def _show(
    request: HttpRequest, study: Study, held: Assignment, status: int = 200, **extra: Any
) -> HttpResponse:
    task, unit = TASKS[study.task], held.unit
    practice = unit.kind == Unit.Kind.PRACTICE
    shows_known = practice and held.answer and not extra
    context = {
        "study": study,
        "task": task,
        "template": f"studies/tasks/{study.task}.html",
        "participant": held.participant,
        "action": reverse("study-item", args=[held.pk]),
        "back": held.number - 1 if held.number > common.first_number(request) else 0,
        "instance": assigning.instance_of(study, unit),
        "language": study.dataset.language,
        "form": task.form(extra.get("answer") or held.answer or {}, assigning.shown_words(held)),
        "saved": held.answer is not None,
        "comment": held.flag,
        "practice": practice,
        "known": task.describe(unit.known or {}) if shows_known else None,
        "given": task.describe(held.answer or {}) if shows_known else None,
        "goal": progress.goal(study),
        "key": secrets.token_hex(12),
    }
    return render(request, "studies/item.html", context | extra, status=status)
