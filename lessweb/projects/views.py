from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from lessweb.projects import access, trash
from lessweb.projects.forms import ProjectForm
from lessweb.projects.models import Project, Role
from lessweb.projects.services import create_project


def home(request: HttpRequest) -> HttpResponse:
    form = ProjectForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(create_project(request.user, form.cleaned_data["name"]))
    projects = access.visible(request.user, Project, Role.ANNOTATOR).annotate(
        dataset_count=Count("datasets", filter=Q(datasets__deleted_at=None))
    )
    deleted = trash.deleted_projects(request.user)
    context = {"projects": projects.order_by("-id"), "form": form, "deleted": deleted}
    return render(request, "projects/home.html", context)


def project(request: HttpRequest, pk: int) -> HttpResponse:
    """Annotators must not see gold or runs, so their project is its list of studies."""
    access.fetch(request, Project, pk, Role.ANNOTATOR)
    return redirect("datasets" if vars(request)["is_reviewer"] else "studies", pk)
