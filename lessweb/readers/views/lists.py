from itertools import chain
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from lessweb.core import http, wording
from lessweb.jobs import queue
from lessweb.projects import access
from lessweb.projects.models import Project
from lessweb.readers import lists
from lessweb.readers.forms import CorpusForm, EasyWordsForm, GlossaryFileForm, TermForm
from lessweb.readers.models import LANGUAGES, Term
from simplifier import formats
from simplifier.messages import UserError
from simplifier.pipeline.scorers.wf import zipf
from simplifier.ranking import wordlists
from simplifier.ranking.profile import key

SHOWN_WORDS = 60


def _open(request: HttpRequest, pk: int) -> tuple[Project, str]:
    project, language = access.fetch(request, Project, pk), request.GET.get("language", "es")
    if language not in dict(LANGUAGES):
        raise Http404
    return project, language


def _posted(request: HttpRequest, when: bool = True) -> dict[str, Any]:
    sent = request.method == "POST" and when
    return {"data": request.POST, "files": request.FILES} if sent else {}


def _back(view: str, pk: int, language: str) -> HttpResponse:
    return redirect(reverse(view, args=[pk], query={"language": language}))


def _page(request: HttpRequest, name: str, language: str, **context: Any) -> HttpResponse:
    context |= {"language": language, "languages": LANGUAGES}
    return render(request, f"readers/{name}.html", context)


def easy_words(request: HttpRequest, pk: int) -> HttpResponse:
    project, language = _open(request, pk)
    held = lists.of(project, language).easy
    form = EasyWordsForm(**_posted(request), initial={"words": "\n".join(held)})
    if form.is_valid():
        try:
            file = form.cleaned_data["file"]
            added = wordlists.read_easy_words(file.read()) if file else []
            lists.set_easy_words(project, language, [form.cleaned_data["words"], *added])
            messages.success(request, _("The list is saved."))
            return _back("easy-words", pk, language)
        except UserError as error:
            form.add_error(None, wording.say(error))
    return _page(request, "easy", language, form=form, count=len(held))


def corpus(request: HttpRequest, pk: int) -> HttpResponse:
    project, language = _open(request, pk)
    if "remove" in request.POST:
        lists.remove_corpus(project, language)
        return _back("corpus", pk, language)
    form = CorpusForm(**_posted(request))
    if form.is_valid():
        file = form.cleaned_data["file"]
        lists.set_corpus(project, language, file.name, file.read())
        return _back("corpus", pk, language)
    held = lists.of(project, language)
    counting, alive = queue.pending(held.job_group), queue.worker_alive()
    if request.headers.get("HX-Request"):
        waiting = render(request, "readers/_waiting.html", {"alive": alive})
        return waiting if counting else HttpResponseClientRefresh()
    typical = sorted(held.corpus, key=lambda word: zipf(word, language) - 2 * held.corpus[word])
    context = {"held": held, "counting": counting, "alive": alive, "typical": typical[:SHOWN_WORDS]}
    failure = wording.from_json(held.failure) if held.failure else None
    return _page(request, "corpus", language, form=form, failure=failure, **context)


def glossary(request: HttpRequest, pk: int) -> HttpResponse:
    project, language = _open(request, pk)
    terms, importing = project.terms.filter(language=language), "import" in request.POST
    edited: Any = terms.filter(term=key(request.GET.get("edit", ""))).values().first()
    form = TermForm(**_posted(request, not importing), initial=edited)
    file_form = GlossaryFileForm(**_posted(request, importing))
    if (sent := file_form if importing else form).is_valid():
        try:
            if importing:
                entries = wordlists.read_glossary(sent.cleaned_data["file"].read())
            else:
                entries = [wordlists.Entry(**sent.cleaned_data)]
            count = lists.add_terms(project, language, entries)
            messages.success(request, _("Terms saved: %(count)s.") % {"count": count})
            return _back("glossary", pk, language)
        except UserError as error:
            sent.add_error(None, wording.say(error))
    page = http.page_of(request, terms)
    return _page(request, "glossary", language, page=page, form=form, file_form=file_form)


@require_POST
def delete_term(request: HttpRequest, pk: int) -> HttpResponse:
    term = access.fetch(request, Term, pk)
    term.delete()
    messages.success(request, _("“%(term)s” was removed.") % {"term": term})
    return _back("glossary", term.project_id, term.language)


def export_glossary(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    project, language = _open(request, pk)
    rows = ((term, *rest) for term, rest in lists.glossary(project, language).items())
    lines = formats.csv_lines(chain([wordlists.Entry._fields], rows))
    return http.download(f"glossary {language}", "csv", lines)
