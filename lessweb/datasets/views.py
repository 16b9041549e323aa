from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessweb.core import http, wording
from lessweb.datasets import importing, storage
from lessweb.datasets.forms import DatasetForm, UploadForm
from lessweb.datasets.models import Dataset, GoldVersion, Upload
from lessweb.projects import access
from lessweb.projects.models import Project
from simplifier import formats
from simplifier.formats import semeval
from simplifier.instances import Instance
from simplifier.messages import UserError
from simplifier.resources import catalogue


def chosen_gold(request: HttpRequest, dataset: Dataset) -> GoldVersion | None:
    """The version whose number is in ?gold=, or else the first."""
    versions = list(dataset.golds.all())
    wanted = request.GET.get("gold")
    for version in versions:
        if not wanted or wanted == str(version.number):
            return version
    if wanted:
        raise Http404
    return None


def datasets(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.fetch(request, Project, pk)
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            upload = importing.hold_files(project, request.user, form.cleaned_data["file"])
            return redirect("upload", upload.pk)
        except UserError as error:
            form.add_error("file", wording.say(error))
    listed = project.datasets.filter(deleted_at=None).annotate(run_count=Count("runs"))
    context = {"datasets": listed.order_by("-id"), "form": form, "public": catalogue.DATASETS}
    return render(request, "datasets/list.html", context)


def upload(request: HttpRequest, pk: int) -> HttpResponse:
    held = access.fetch(request, Upload, pk)
    if "discard" in request.POST:
        held.delete()
        return redirect("datasets", held.project_id)
    initial = importing.suggested(held)
    form = DatasetForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            created = importing.accept(held, "skip" in request.POST, **form.cleaned_data)
            messages.success(request, _("Instances imported: %(count)s.") % {"count": created.size})
            return redirect(created)
        except UserError as error:
            form.add_error(None, wording.say(error))
    problems = [(problem.line, problem.message) for problem in importing.problems(held)]
    rows = [Instance(**row) for row in held.preview["rows"]]
    context = {"upload": held, "preview": held.preview, "problems": problems, "rows": rows}
    return render(request, "datasets/preview.html", context | {"form": form})


@require_POST
def add_public(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    project = access.fetch(request, Project, pk)
    if key not in catalogue.DATASETS:
        raise Http404
    try:
        return redirect(importing.add_public(project, key))
    except UserError as error:
        messages.error(request, wording.say(error))
        return redirect("datasets", pk)


def instances(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = access.fetch(request, Dataset, pk)
    gold = chosen_gold(request, dataset)
    page = http.page_of(request, range(dataset.size))
    rows = storage.instances_at(dataset, page.object_list, gold)  # type: ignore[arg-type]
    context = {"dataset": dataset, "gold": gold, "page": page, "rows": rows.items()}
    return render(request, "datasets/instances.html", context)


def export(request: HttpRequest, pk: int, layout: str) -> StreamingHttpResponse:
    dataset = access.fetch(request, Dataset, pk)
    stored = storage.all_instances(dataset, chosen_gold(request, dataset))
    lines = formats.write(layout, ((instance, instance.gold) for instance in stored), "gold")
    return http.download(dataset.name, layout, lines)


def export_semeval(request: HttpRequest, pk: int, part: str) -> StreamingHttpResponse:
    """One of a ranking dataset's three files."""
    dataset = access.fetch(request, Dataset, pk)
    gold = chosen_gold(request, dataset)
    stored = storage.all_instances(dataset, gold)
    files = {
        "contexts": ("xml", semeval.write_contexts(stored, dataset.language)),
        "substitutions": ("txt", semeval.write_substitutions(stored)),
    }
    if gold:
        files["gold-rankings"] = "txt", semeval.write_rankings(item.gold for item in stored)
    if dataset.task != Dataset.Task.RANK or part not in files:
        raise Http404
    return http.download(f"{dataset.name} {part}", *files[part])
