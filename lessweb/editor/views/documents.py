"""The list of documents, and what is done with a whole one."""

from collections.abc import Iterator
from io import BytesIO

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessweb.core import http, wording
from lessweb.editor import display, documents
from lessweb.editor.forms import DocumentForm
from lessweb.editor.models import Document
from lessweb.projects import access
from lessweb.projects.models import Project
from simplifier.formats import csv_lines
from simplifier.messages import UserError
from simplifier.writing import docx, exports


def listing(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.fetch(request, Project, pk)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = DocumentForm(project, *sent)
    if form.is_valid():
        text, file, name, reader = map(form.cleaned_data.__getitem__, form.field_order)
        try:
            if file:
                return redirect(documents.from_file(project, file.name, file.read(), name, reader))
            # A browser sends every line break as CRLF.
            return redirect(documents.from_text(project, text.replace("\r\n", "\n"), name, reader))
        except UserError as error:
            form.add_error("file" if file else "text", wording.say(error))
    page = http.page_of(request, project.documents.all())
    return render(request, "editor/list.html", {"form": form, "page": page})


def _changes(document: Document) -> Iterator[list[str]]:
    yield [_("Choice"), _("Word"), _("Substitute or gloss"), _("Before"), _("After")]
    for changes in document.steps.filter(undone=False).values_list("changes", flat=True):
        yield from ([display.kind_of_change(kind), *rest] for kind, *rest in changes)


def export(request: HttpRequest, pk: int, what: str) -> HttpResponseBase:
    document = access.fetch(request, Document, pk)
    passages, name = documents.passages_of(document), document.name
    if what == "text":
        extension = "md" if document.extension == "md" else "txt"
        return http.download(name, extension, [p.text for p in passages])
    if what == "changes":
        return http.download(f"{name} {_('changes')}", "csv", csv_lines(list(_changes(document))))
    if what == "glossary":
        rows = [(_("Term"), _("Easier word"), _("Definition")), *exports.glossary(passages)]
        return http.download(f"{name} {_('glossary')}", "csv", csv_lines(rows))
    if what != "docx" or document.extension != "docx":
        raise Http404
    data = docx.WordFile(bytes(document.word_file.data)).edited(passages)
    return FileResponse(
        BytesIO(data),
        as_attachment=True,
        filename=f"{slugify(name) or 'export'}.docx",
        content_type="application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    )


@require_POST
def to_dataset(request: HttpRequest, pk: int) -> HttpResponse:
    document = access.fetch(request, Document, pk)
    try:
        return redirect(documents.to_dataset(document))
    except UserError as error:
        messages.error(request, wording.say(error))
        return redirect(document)


@require_POST
def mark_again(request: HttpRequest, pk: int) -> HttpResponse:
    document = access.fetch(request, Document, pk)
    documents.mark_later(document)
    return redirect(document)


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    document = access.fetch(request, Document, pk)
    if request.method != "POST":
        return render(request, "editor/delete.html", {"document": document})
    documents.delete(document)
    messages.success(request, _("The document was deleted."))
    return redirect("documents", document.project_id)
