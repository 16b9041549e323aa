"""A project's own say about words: protected terms, and corrections to the lexicon."""

from typing import Any

from django.db import transaction

from lessweb.editor.models import Correction, Document, ProtectedTerm
from lessweb.projects.models import Project
from lessweb.readers import profiles
from lessweb.readers.models import LONGEST_WORD, Reader
from simplifier.lexicon import source
from simplifier.lexicon.source import Entry
from simplifier.messages import UserError
from simplifier.text import normalise_words
from simplifier.writing.audience import Audience

MAX_PROTECTED = 10_000


def audience_of(document: Document) -> Audience:
    return audience_in(document.project, document.reader)


def audience_in(project: Project, reader: Reader | None) -> Audience:
    return Audience(
        profiles.current(project, "es", reader),
        list(project.protected_terms.values_list("term", flat=True)),
        list(project.corrections.exclude(override="").values_list("override", flat=True)),
    )


@transaction.atomic
def protect(project: Project, lines: list[str]) -> None:
    """All or nothing."""
    terms = normalise_words(lines)
    if not terms or max(map(len, terms)) > LONGEST_WORD:
        raise UserError(
            "Write each term on its own line, in at most %(limit)s characters.", limit=LONGEST_WORD
        )
    rows = [ProtectedTerm(project=project, term=term) for term in terms[: MAX_PROTECTED + 1]]
    ProtectedTerm.objects.bulk_create(rows, ignore_conflicts=True)
    if len(terms) > MAX_PROTECTED or project.protected_terms.count() > MAX_PROTECTED:
        raise UserError("A project protects at most %(limit)s terms.", limit=MAX_PROTECTED)


@transaction.atomic
def correct(
    project: Project,
    user: Any,
    entry: Entry,
    comment: str,
    definition: str = "",
    substitutes: str = "",
) -> Correction:
    """Reports the entry. With a definition, the project's version replaces it from now on."""
    override = _override(entry, definition, substitutes) if definition or substitutes else ""
    if not override and not comment.strip():
        raise UserError("Say what is wrong, or give a better definition.")
    same = {"project": project, "headword": entry.headword, "upos": entry.upos}
    if override:
        Project.objects.select_for_update(no_key=True).get(pk=project.pk)
        Correction.objects.filter(**same).update(override="")
    reported = str(entry) if entry.senses else ""
    return Correction.objects.create(
        user=user, entry=reported, comment=comment, override=override, **same
    )


def _override(entry: Entry, definition: str, substitutes: str) -> str:
    """The new sense keeps the preposition that every old one had."""
    meaning, listed = ("".join(normalise_words([text])) for text in (definition, substitutes))
    prepositions = {sense.preposition for sense in entry.senses}
    if (
        len(prepositions) == 1
        and "" not in prepositions
        and not meaning.startswith("+")
        and meaning
    ):
        meaning = f"+{prepositions.pop()} {meaning}"
    listed = listed.lower().replace(";", ",").rstrip(".")
    try:
        made = source.parse(
            f"{entry.headword} | {entry.word_class} | {meaning.rstrip('.')}: {listed}"
        )
    except ValueError:
        made = None
    if made is None or len(made.senses) != 1:
        raise UserError(
            "Write a definition without the signs : | @ + ~, and the easier words in their "
            "dictionary form, with commas between them."
        )
    return str(made)
