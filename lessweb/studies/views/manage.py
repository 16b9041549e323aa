"""Listing, creating and setting up studies."""

from typing import Any

from django.contrib import messages
from django.db.models import OuterRef, Subquery, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessweb.core import http
from lessweb.projects import access
from lessweb.projects.models import Project, Role
from lessweb.studies import assigning, building, managing
from lessweb.studies.forms import SettingsForm, StudyForm
from lessweb.studies.models import Participant, Study, Task, Unit
from lessweb.studies.tasks import TASKS
from lessweb.studies.views import common


def studies(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.fetch(request, Project, pk, Role.ANNOTATOR)
    own = common.own_participants(request)
    listed = access.visible(request.user, Study, Role.ANNOTATOR).filter(dataset__project=project)
    if getattr(request.user, "is_guest", False):
        listed = listed.filter(pk__in=own.values("study"))
    everyone = Participant.objects.filter(study=OuterRef("pk")).order_by().values("study")
    counted = listed.annotate(
        mine=Subquery(own.filter(study=OuterRef("pk")).values("answered")),
        answers=Subquery(everyone.annotate(n=Sum("answered")).values("n")),
    )
    context = {
        "page": http.page_of(request, counted),
        "datasets": project.datasets.filter(deleted_at=None),
        "tasks": [(value, label, TASKS[value].purpose) for value, label in Task.choices],
    }
    return render(request, "studies/list.html", context)


def new(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.fetch(request, Project, pk, Role.OWNER)
    task, wanted = request.GET.get("task", ""), request.GET.get("dataset", "")
    if task not in TASKS or not wanted.isdecimal() or len(wanted) > 18:
        return redirect("studies", pk)
    dataset = get_object_or_404(project.datasets, pk=int(wanted), deleted_at=None)
    if dataset.task not in TASKS[task].dataset_tasks:
        messages.error(request, _("This task cannot be done on this dataset."))
        return redirect("studies", pk)
    form = StudyForm(dataset, task, common.posted(request))
    if form.is_valid():
        with common.reporting(request, lambda text: form.add_error(None, text)):
            return redirect(building.create_study(dataset, task, **form.cleaned_data))
    context = {"form": form, "dataset": dataset, "task": TASKS[task], "label": Task(task).label}
    return render(request, "studies/new.html", context)


def settings(request: HttpRequest, pk: int) -> HttpResponse:
    study = access.fetch(request, Study, pk, Role.OWNER)
    form = SettingsForm(common.posted(request), instance=Study.objects.get(pk=pk))
    if form.is_valid():
        managing.update(study, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("study-settings", pk)
    path = study.guest_path
    context = {"study": study, "form": form, "link": path and request.build_absolute_uri(path)}
    return render(request, "studies/settings.html", context)


@require_POST
def switch(request: HttpRequest, pk: int) -> HttpResponse:
    study, action = access.fetch(request, Study, pk, Role.OWNER), request.POST.get("action")
    if action in ("open", "close"):
        managing.update(study, is_open=action == "open")
    elif action in ("link", "revoke"):
        managing.set_guest_link(study, action == "link")
    elif action == "delete":
        with common.reporting(request):
            managing.delete(study)
            return redirect("studies", study.dataset.project_id)
    else:
        raise Http404
    return redirect("study-settings", pk)


def known(request: HttpRequest, pk: int) -> HttpResponse:
    """The owner gives the known answer in the task's own form."""
    unit = access.fetch(request, Unit, pk, Role.OWNER)
    study, task = unit.study, TASKS[unit.study.task]
    answer: Any = unit.known or {}
    if request.method == "POST":
        answer = task.from_form(request.POST, unit.words)
        with common.reporting(request):
            managing.set_known(unit, request.POST.get("kind", ""), answer)
            messages.success(request, _("Saved."))
            page = unit.index // http.PAGE_SIZE + 1
            return redirect(reverse("study-items", args=[study.pk], query={"page": page}))
    context = {
        "study": study,
        "unit": unit,
        "task": task,
        "template": f"studies/tasks/{study.task}.html",
        "instance": assigning.instance_of(study, unit),
        "language": study.dataset.language,
        "form": task.form(answer, unit.words),
    }
    return render(request, "studies/known.html", context)
