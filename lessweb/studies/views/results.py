"""Progress, agreement, gold and exports."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessweb.core import http
from lessweb.datasets import storage
from lessweb.datasets.models import GoldVersion
from lessweb.jobs import queue
from lessweb.projects import access
from lessweb.projects.models import Role
from lessweb.studies import exports, gold, people, progress, report
from lessweb.studies.forms import FreezeForm
from lessweb.studies.models import Participant, Study
from lessweb.studies.tasks import TASKS
from lessweb.studies.views import common


def overview(request: HttpRequest, pk: int) -> HttpResponse:
    study = access.fetch(request, Study, pk, Role.ANNOTATOR)
    if not vars(request)["is_reviewer"]:
        common.participant_in(request, study)
        return redirect("study-work", pk)
    page = http.page_of(request, study.participants.select_related("user"))
    context = {
        "study": study,
        "totals": progress.totals(study),
        "page": page,
        "people": progress.by_person(study, page),
    }
    return render(request, "studies/overview.html", context)


def items(request: HttpRequest, pk: int) -> HttpResponse:
    study = access.fetch(request, Study, pk)
    page = http.page_of(request, range(study.size))
    span: Any = page.object_list
    units = study.units.filter(index__gte=span.start, index__lt=span.stop).order_by("index")
    context = {"study": study, "page": page, "rows": with_instances(study, units)}
    return render(request, "studies/items.html", context)


def with_instances(study: Study, units: Any) -> list[tuple[Any, Any]]:
    instances = storage.instances_at(study.dataset, [unit.position for unit in units])
    return [(unit, instances[unit.position]) for unit in units]


def results(request: HttpRequest, pk: int) -> HttpResponse:
    study = access.fetch(request, Study, pk)
    task, (data, current) = TASKS[study.task], report.latest(study)
    context = {"study": study, "task": task, "report": data, "current": current}
    if data:
        matrix = data["matrix"]
        named = list(study.participants.filter(pk__in=list(matrix)))
        cells = [(a, [matrix[str(a.pk)].get(str(b.pk)) for b in named]) for a in named]
        reasons = {str(c["reason"]): c for _p, row in cells for c in row if c and c["reason"]}
        context |= {
            "parts": [(label, data["parts"][key]) for key, label in task.parts.items()],
            "matrix": cells,
            "undefined": reasons.values(),
            "systems": [
                (system, [system["scores"].get(key) for key in task.score_names])
                for system in data["systems"]
            ],
        }
    context["alive"] = current or queue.worker_alive()
    return render(request, "studies/results.html", context)


def gold_page(request: HttpRequest, pk: int) -> HttpResponse:
    study = access.fetch(request, Study, pk)
    form = FreezeForm(study, common.is_owner(request), common.posted(request))
    if form.is_valid():
        with common.reporting(request):
            if version := gold.freeze_soon(study, **form.cleaned_data):
                messages.success(request, _("Gold is frozen as %(name)s.") % {"name": version})
            return redirect("study-gold", pk)
    freezes = study.freezes.filter(gold__dataset__deleted_at=None).select_related("gold__dataset")
    waiting = queue.pending(gold.job_group(study))
    context = {
        "study": study,
        "task": TASKS[study.task],
        "form": form,
        "freezes": [(f, exports.GOLD_LAYOUTS[f.gold.dataset.task].items()) for f in freezes],
        "totals": progress.totals(study),
        "waiting": waiting,
        "alive": not waiting or queue.worker_alive(),
    }
    return render(request, "studies/gold.html", context)


def export_judgments(request: HttpRequest, pk: int, layout: str) -> StreamingHttpResponse:
    identified, history = (request.GET.get(name) == "1" for name in ("identified", "history"))
    study = access.fetch(request, Study, pk, Role.OWNER if identified else Role.REVIEWER)
    if layout == "tsv":
        raise Http404
    lines = exports.judgment_lines(study, layout, identified, history)
    return http.download(f"{study.name} judgments", layout, lines)


def export_people(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    study = access.fetch(request, Study, pk, Role.OWNER)
    return http.download(f"{study.name} people", "csv", exports.people_lines(study, "csv"))


def export_gold(request: HttpRequest, pk: int, layout: str) -> StreamingHttpResponse:
    version = access.fetch(request, GoldVersion, pk)
    layouts = exports.GOLD_LAYOUTS[version.dataset.task]
    if layout not in layouts:
        raise Http404
    name = f"{version.dataset} v{version.number} {layout}"
    return http.download(name, layouts[layout][1], exports.gold_lines(version, layout))


def person(request: HttpRequest, pk: int) -> HttpResponse:
    participant = access.fetch(request, Participant, pk, Role.OWNER)
    ((_same, row),) = progress.by_person(participant.study, [participant])
    context = {"study": participant.study, "person": participant, "row": row}
    return render(request, "studies/person.html", context)


def person_data(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    participant = access.fetch(request, Participant, pk, Role.OWNER)
    return http.download(participant.pseudonym, "json", [exports.own_data(participant)])


@require_POST
def change_person(request: HttpRequest, pk: int) -> HttpResponse:
    participant = access.fetch(request, Participant, pk, Role.OWNER)
    action = request.POST.get("action")
    if action in ("exclude", "include"):
        people.set_excluded(participant, action == "exclude")
    elif action == "erase" and "sure" in request.POST:
        people.erase(participant)
    else:
        messages.error(request, _("Nothing was erased. Tick the box if you are sure."))
        return redirect("study-person", pk)
    messages.success(request, _("Saved."))
    return redirect("study", participant.study_id)
