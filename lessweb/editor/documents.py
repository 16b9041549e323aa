"""Storing a text, and having its words marked."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePath

from django.db import transaction
from django.db.models import F

from lessweb.core import bulk, wording
from lessweb.datasets.models import Dataset
from lessweb.datasets.storage import create_dataset
from lessweb.editor.models import Document, Section, WordFile
from lessweb.editor.vocabulary import audience_of
from lessweb.jobs import queue
from lessweb.projects.models import Project
from lessweb.readers.models import Reader
from simplifier.messages import Message, UserError
from simplifier.text import normalise
from simplifier.writing import aid, exports, passages, sources
from simplifier.writing.passages import Passage

PAGE = 4000  # characters
LINE = 40  # What a paragraph adds to its page's size, so that a list of words makes short pages.
PAGES_AT_ONCE = 4  # Marked in one job or, if that is the whole text, in the request.


def from_file(
    project: Project, filename: str, data: bytes, name: str = "", reader: Reader | None = None
) -> Document:
    path, is_word = PurePath(filename), sources.is_word_file(data)
    extension = (
        "docx" if is_word else "md" if path.suffix.lower() in (".md", ".markdown") else "txt"
    )
    return _create(
        project, sources.read(data), name or path.stem, reader, extension, data * is_word
    )


def from_text(
    project: Project, text: str, name: str = "", reader: Reader | None = None
) -> Document:
    return _create(project, sources.checked(text), name, reader, "txt", b"")


def _create(
    project: Project, text: str, name: str, reader: Reader | None, extension: str, data: bytes
) -> Document:
    rows, page, filled = [], 1, 0
    for position, original in enumerate(passages.split(text)):
        if filled >= PAGE:
            page, filled = page + 1, 0
        filled += len(original) + LINE
        rows.append((position, page, original))
    with transaction.atomic():
        document = project.documents.create(
            name=(normalise(name) or " ".join(normalise(text[:500]).split()[:8]) or "…")[:120],
            extension=extension,
            reader=reader,
            size=len(rows),
            pages=page,
            words=len(text.split()),
        )
        columns = ["document_id", "position", "page", "original", "state", "lemmas"]
        bulk.insert(Section, columns, ((document.pk, *row, "{}", "") for row in rows))
        if data:
            WordFile.objects.create(document=document, data=data)
        if page > PAGES_AT_ONCE:
            mark_later(document)
    if page <= PAGES_AT_ONCE:
        job = MarkPages(document.pk, 1)
        try:
            job.store(job.compute())
        except UserError as error:  # Such as a tagger that cannot be fetched. The text is kept.
            job.fail(error.message)
        document.refresh_from_db()
    return document


@transaction.atomic
def mark_later(document: Document) -> None:
    """Queues the pages that are not marked yet."""
    queue.cancel(document.job_group)
    Document.objects.filter(pk=document.pk).update(failure={})
    pages = document.sections.filter(lemmas="").values_list("page", flat=True)
    firsts = (first for first, _ in groupby(page - (page - 1) % PAGES_AT_ONCE for page in pages))
    jobs = [{"document": document.pk, "page": first} for first in firsts]
    queue.enqueue(MarkPages, document.job_group, jobs)


@dataclass
class MarkPages(queue.Handler):
    document: int
    page: int

    def compute(self) -> list[Section]:
        document = Document.objects.filter(pk=self.document).first()
        if document is None:
            return []
        pages = (self.page, self.page + PAGES_AT_ONCE - 1)
        sections = list(document.sections.filter(page__range=pages, lemmas=""))
        marked = aid.marker().mark([s.original for s in sections], audience_of(document).phrases)
        for section, passage in zip(sections, marked, strict=True):
            section.hold(passage)
        return sections

    @transaction.atomic
    def store(self, result: list[Section]) -> None:
        """A section that is marked already may have been edited, so it is never written again."""
        unmarked = Section.objects.filter(lemmas="")
        done = sum(unmarked.filter(pk=s.pk).update(state=s.state, lemmas=s.lemmas) for s in result)
        Document.objects.filter(pk=self.document).update(marked=F("marked") + done)

    def fail(self, reason: Message) -> None:
        Document.objects.filter(pk=self.document).update(failure=wording.to_json(reason))


def passages_of(document: Document) -> Iterator[Passage]:
    """One query, so that they are all of one revision."""
    return (section.passage() for section in document.sections.defer("lemmas"))


def to_dataset(document: Document) -> Dataset:
    if not document.ready:
        raise UserError("Wait until the whole text is marked.")
    found = exports.instances(passages_of(document), audience_of(document), document.level)
    return create_dataset(document.project, list(found), name=document.name, language="es")


@transaction.atomic
def delete(document: Document) -> None:
    queue.cancel(document.job_group)
    document.delete()
