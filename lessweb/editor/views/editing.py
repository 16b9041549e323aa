"""The page where a text is worked on. Every action answers with the whole workspace."""

import re
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from lessweb.core import http, wording
from lessweb.editor import choices, display, documents, vocabulary
from lessweb.editor.choices import Options, Outcome, Word
from lessweb.editor.forms import MarkingForm
from lessweb.editor.models import Document
from lessweb.jobs import queue
from lessweb.projects import access
from simplifier.messages import UserError
from simplifier.writing import readability

_WORD_ID = re.compile(r"([0-9]{1,7})-([0-9]{1,7})")


def word_of(document: Document, word_id: str) -> Word:
    if not (match := _WORD_ID.fullmatch(word_id)):
        raise UserError("That word is no longer marked.")
    return Word(document, int(match[1]), int(match[2]))


def _status(document: Document) -> dict[str, Any]:
    if not document.ready:
        return {"alive": queue.worker_alive(), "queued": queue.pending(document.job_group)}
    audience = vocabulary.audience_of(document)
    before, after = readability.compare(documents.passages_of(document), audience)
    return {"before": before, "after": after}


def status(request: HttpRequest, pk: int) -> HttpResponse:
    """Progress while the text is being marked, and then its figures."""
    document = access.fetch(request, Document, pk)
    return render(request, "editor/_status.html", {"document": document, **_status(document)})


def _page_of(request: HttpRequest, document: Document, word_id: str) -> Any:
    page = http.page_of(request, range(document.pages), 1)
    match = _WORD_ID.fullmatch(word_id)
    section = document.sections.filter(position=match[1]).only("page").first() if match else None
    return page.paginator.page(section.page) if section else page


def _panel(request: HttpRequest, document: Document, word_id: str, typed: str) -> dict[str, Any]:
    try:
        word = word_of(document, word_id)
    except UserError as error:
        if request.method == "GET":
            messages.error(request, wording.say(error))
        return {}
    try:
        return display.panel(word, typed)
    except UserError as error:
        messages.error(request, wording.say(error))
        return display.panel(word, "")


def _focus(pieces: list[display.Piece], at: str, onward: bool) -> str:
    """The word to put the cursor on: that one or, `onward`, the next that waits for a choice."""

    def place(word_id: str) -> tuple[int, ...]:
        return tuple(map(int, word_id.split("-")))

    if not _WORD_ID.fullmatch(at):
        return ""
    marked = [piece for piece in pieces if piece.id]
    later = [p for p in marked if place(p.id) >= place(at)]
    waiting = [p for p in later if p.waiting and onward]
    return next((piece.id for piece in (*waiting, *later, *marked[::-1])), "")


def _workspace(request: HttpRequest, document: Document, code: int = 200) -> HttpResponse:
    given = request.POST if request.method == "POST" else request.GET
    word_id, at = given.get("word", ""), given.get("at") or given.get("after", "")
    page = _page_of(request, document, word_id or at)
    sections = list(document.sections.filter(page=page.number))
    audience = vocabulary.audience_of(document)
    pieces = [p for s in sections for p in display.pieces(s, audience, document.level)]
    typed = given.get("typed", "").strip()
    panel = _panel(request, document, word_id, typed) if word_id else {}
    steps = set(document.steps.order_by().values_list("undone", flat=True).distinct())
    settings = {"reader": document.reader_id, "level": document.level}
    context = {
        "document": document,
        "page": page,
        "pieces": pieces,
        "waiting": sum(piece.waiting for piece in pieces),
        "unmarked": not all(section.state for section in sections),
        "labels": display.LABELS,
        "word": word_id if panel else "",
        "panel": panel,
        "typed": typed,
        "given": given,
        "focus": "" if panel else _focus(pieces, at or word_id, "after" in given),
        "can_undo": False in steps,
        "can_redo": True in steps,
        "marking": MarkingForm(document.project, initial=settings),
        # A long text's figures come in a request of their own, so that no action waits for them.
        **(_status(document) if document.pages <= 2 or not document.ready else {}),
    }
    partial = bool(vars(request)["htmx"])
    template = "editor/_update.html" if partial else "editor/document.html"
    response = render(request, template, context, status=200 if partial else code)
    add_never_cache_headers(response)
    return response


def document_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _workspace(request, access.fetch(request, Document, pk))


@require_POST
def marking(request: HttpRequest, pk: int) -> HttpResponse:
    document = access.fetch(request, Document, pk)
    form = MarkingForm(document.project, request.POST)
    if form.is_valid():
        Document.objects.filter(pk=pk).update(**form.cleaned_data)
    else:
        messages.error(request, _("This profile has been deleted."))
    return redirect(f"{document.get_absolute_url()}?page={_page_of(request, document, '').number}")


def _choose(request: HttpRequest, word: Word) -> Outcome:
    sent, user = request.POST, request.user
    options = Options(*(name in sent for name in ("everywhere", "glossary", "judgment")))
    if "suggestion" in sent:
        return word.accept(user, sent["suggestion"], "", options)
    if "own" in sent:
        return word.accept(user, sent["own"], sent.get("previewed", ""), options)
    if sent.get("action") == "rewrite":
        return word.rewrite(user, sent.get("sentence", ""))
    if sent.get("action") == "gloss":
        return word.keep(user, options, sent.get("gloss", ""))
    if sent.get("action") == "keep":
        return word.keep(user, options)
    raise UserError("That substitute is no longer offered. Choose again.")


def _report(request: HttpRequest, outcome: Outcome) -> None:
    count = len(outcome.changes)
    said = ngettext("Saved in %(count)s place.", "Saved in %(count)s places.", count)
    messages.success(request, f"{said % {'count': count}} {outcome.changes[0].after}")
    if outcome.left:
        said = _("Occurrences that are unchanged and still marked: %(count)s.")
        messages.warning(request, said % {"count": outcome.left})


def _act(request: HttpRequest, document: Document) -> str:
    """Does what was asked, and returns the query of the page to show."""
    sent = request.POST
    action, revision = sent.get("action"), sent.get("revision", "")
    choices.check(document, int(revision) if re.fullmatch("[0-9]{1,9}", revision) else -1)
    if action in ("undo", "redo"):
        step = choices.travel(document, request.user, forward=action == "redo")
        said = _("Undone: %(word)s") if step.undone else _("Redone: %(word)s")
        messages.success(request, said % {"word": step.changes[0][1]})
        return f"at={step.position}-{step.key}"
    word = word_of(document, sent.get("word", ""))
    if action == "protect":
        vocabulary.protect(document.project, [word.place.word])
        messages.success(
            request, _("“%(word)s” is now a protected term.") % {"word": word.place.word}
        )
    else:
        _report(request, _choose(request, word))
    return f"after={sent['word']}"


@require_POST
def act(request: HttpRequest, pk: int) -> HttpResponse:
    """After an error the page comes back with what the editor had typed."""
    document = access.fetch(request, Document, pk)
    if request.POST.get("action") == "preview":
        return _workspace(request, document)
    try:
        return redirect(f"{document.get_absolute_url()}?{_act(request, document)}")
    except UserError as error:
        messages.error(request, wording.say(error))
        code = 409 if isinstance(error, choices.Stale) else 400
        return _workspace(request, access.fetch(request, Document, pk), code)
