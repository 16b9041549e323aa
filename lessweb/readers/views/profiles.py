import json

from django.contrib import messages
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from lessweb.core import http
from lessweb.jobs import queue
from lessweb.projects import access
from lessweb.projects.models import Project
from lessweb.readers import calibrating, describing, lists, profiles
from lessweb.readers.forms import ReaderForm, TryForm
from lessweb.readers.models import Reader, Version, new_token
from simplifier.ranking.calibration import QUESTIONS
from simplifier.ranking.profile import Profile


def readers(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.fetch(request, Project, pk)
    data = request.POST if request.method == "POST" else None
    form = ReaderForm(project, request.user, vars(request)["is_owner"], data)
    if form.is_valid():
        return redirect(form.create())
    latest = Prefetch("versions", Version.objects.defer("profile")[:1], to_attr="latest")
    page = http.page_of(request, project.readers.prefetch_related(latest))
    return render(request, "readers/list.html", {"page": page, "form": form})


def reader_page(request: HttpRequest, pk: int) -> HttpResponse:
    reader = access.fetch(request, Reader, pk)
    versions = list(reader.versions.defer("profile"))
    wanted = request.GET.get("version")
    version = next((v for v in versions if wanted in (None, str(v.number))), None)
    if wanted and not version:
        raise Http404
    answered = calibrating.answers(reader).count()
    context = {
        "reader": reader,
        "versions": versions,
        "version": version,
        "fitting": queue.pending(reader.job_group),
        "alive": queue.worker_alive(),
        "answered": answered,
        "round_over": answered >= reader.rounds * QUESTIONS,
        "questions": QUESTIONS,
        "form": TryForm(request.GET if "words" in request.GET else None),
    }
    if version:
        context |= _learned(version, context["form"])  # type: ignore[arg-type]
    return render(request, "readers/profile.html", context)


def _learned(version: Version, form: TryForm) -> dict[str, object]:
    profile = Profile.from_dict(version.profile)
    now = lists.for_profile(version.reader.project, profile.language)
    typed = form.cleaned_data["words"].replace(";", ",").split(",") if form.is_valid() else []
    words = list(dict.fromkeys(filter(None, map(str.strip, typed))))
    return {
        "findings": describing.findings(profile),
        "own_words": describing.own_words(profile),
        "reversals": describing.reversals(profile),
        "lists_changed": any(version.profile[name] != held for name, held in now.items()),
        "own_order": describing.order(profile, words),
        "usual_order": describing.order(Profile(profile.language), words),
    }


def progress(request: HttpRequest, pk: int) -> HttpResponse:
    if not queue.pending(access.fetch(request, Reader, pk).job_group):
        return HttpResponseClientRefresh()
    return render(request, "readers/_waiting.html", {"alive": queue.worker_alive()})


@require_POST
def refit(request: HttpRequest, pk: int) -> HttpResponse:
    profiles.refit(access.fetch(request, Reader, pk))
    return redirect("reader", pk)


@require_POST
def another_round(request: HttpRequest, pk: int) -> HttpResponse:
    calibrating.another_round(access.fetch(request, Reader, pk))
    return redirect("reader", pk)


@require_POST
def new_link(request: HttpRequest, pk: int) -> HttpResponse:
    Reader.objects.filter(pk=access.fetch(request, Reader, pk).pk).update(token=new_token())
    messages.success(request, _("There is a new link. The old one no longer works."))
    return redirect("reader", pk)


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    reader = access.fetch(request, Reader, pk)
    if request.method != "POST":
        return render(request, "readers/delete.html", {"reader": reader})
    profiles.delete(reader)
    return redirect("readers", reader.project_id)


def export(request: HttpRequest, pk: int, number: int) -> StreamingHttpResponse:
    version = get_object_or_404(access.fetch(request, Reader, pk).versions, number=number)
    text = json.dumps(profiles.setting(version), ensure_ascii=False)
    return http.download(str(version), "json", [text, "\n"])
