"""Protected terms, and reports on the lexicon."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessweb.core import http, wording
from lessweb.editor import vocabulary
from lessweb.editor.forms import CorrectionForm, ProtectForm
from lessweb.editor.models import Correction, Document, ProtectedTerm
from lessweb.editor.views.editing import word_of
from lessweb.projects import access
from lessweb.projects.models import Project
from simplifier.formats import csv_lines
from simplifier.messages import UserError


def protected(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.fetch(request, Project, pk)
    form = ProtectForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            vocabulary.protect(project, form.cleaned_data["terms"].splitlines())
            return redirect("protected-terms", pk)
        except UserError as error:
            form.add_error("terms", wording.say(error))
    page = http.page_of(request, project.protected_terms.all())
    return render(request, "editor/protected.html", {"form": form, "page": page})


@require_POST
def unprotect(request: HttpRequest, pk: int) -> HttpResponse:
    term = access.fetch(request, ProtectedTerm, pk)
    term.delete()
    return redirect("protected-terms", term.project_id)


def report(request: HttpRequest, pk: int, word: str) -> HttpResponse:
    document = access.fetch(request, Document, pk)
    try:
        entry = word_of(document, word).place.reportable()
    except UserError as error:
        messages.error(request, wording.say(error))
        return redirect(document)
    back = f"{document.get_absolute_url()}?word={word}"
    form = CorrectionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            vocabulary.correct(document.project, request.user, entry, **form.cleaned_data)
            messages.success(request, _("Your report is in the project's lexicon corrections."))
            return redirect(back)
        except UserError as error:
            form.add_error(None, wording.say(error))
    context = {"form": form, "entry": entry, "document": document, "back": back}
    return render(request, "editor/report.html", context)


def corrections(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.fetch(request, Project, pk)
    page = http.page_of(request, project.corrections.select_related("user"))
    return render(request, "editor/corrections.html", {"page": page})


def export_corrections(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    columns = ("headword", "entry", "comment", "override")
    rows = access.fetch(request, Project, pk).corrections.values_list(*columns)
    return http.download("lexicon-corrections", "csv", csv_lines([columns, *rows]))


@require_POST
def delete_correction(request: HttpRequest, pk: int) -> HttpResponse:
    correction = access.fetch(request, Correction, pk)
    correction.delete()
    return redirect("corrections", correction.project_id)
