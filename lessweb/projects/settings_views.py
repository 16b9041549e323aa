from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessweb.core import wording
from lessweb.projects import access, trash
from lessweb.projects.forms import DeleteForm, ProjectForm
from lessweb.projects.models import Project, Role
from simplifier.messages import UserError


def settings(request: HttpRequest, pk: int) -> HttpResponse:
    project: Any = access.fetch(request, Project, pk, Role.OWNER)
    form = ProjectForm(request.POST if request.method == "POST" else None, instance=project)
    if form.is_valid():
        project.save(update_fields=["name"])
        messages.success(request, _("Saved."))
        return redirect("project-settings", pk)
    context = {
        "form": form,
        "datasets": project.datasets.filter(deleted_at=None),
        "deleted": trash.restorable(project.datasets),
    }
    return render(request, "projects/settings.html", context)


def delete_project(request: HttpRequest, pk: int) -> HttpResponse:
    project: Any = access.fetch(request, Project, pk, Role.OWNER)
    return _delete(request, project, project.datasets.all(), redirect("home"))


def delete_dataset(request: HttpRequest, pk: int) -> HttpResponse:
    model = trash.dataset_model()
    dataset = access.fetch(request, model, pk, Role.OWNER)
    after = redirect("project-settings", dataset.project_id)
    return _delete(request, dataset, model.objects.filter(pk=pk), after)


@require_POST
def restore_project(request: HttpRequest, pk: int) -> HttpResponse:
    return _restore(request, get_object_or_404(trash.deleted_projects(request.user), pk=pk))


@require_POST
def restore_dataset(request: HttpRequest, pk: int, dataset: int) -> HttpResponse:
    project: Any = access.fetch(request, Project, pk, Role.OWNER)
    return _restore(request, get_object_or_404(trash.restorable(project.datasets), pk=dataset))


def _delete(request: HttpRequest, thing: Any, datasets: Any, after: HttpResponse) -> HttpResponse:
    form = DeleteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            trash.delete(thing, form.cleaned_data["name"])
            text = _("“%(name)s” was deleted. You can restore it here for 30 days.")
            messages.success(request, text % {"name": thing.name})
            return after
        except UserError as error:
            form.add_error("name", wording.say(error))
    judgments = datasets.filter(studies__assignments__state="answered").count()
    context = {"thing": thing, "form": form, "judgments": judgments}
    return render(request, "projects/delete.html", context)


def _restore(request: HttpRequest, thing: Any) -> HttpResponse:
    try:
        trash.restore(thing)
    except UserError as error:
        messages.error(request, wording.say(error))
        return redirect("home")
    messages.success(request, _("“%(name)s” is back.") % {"name": thing.name})
    return redirect(thing)
