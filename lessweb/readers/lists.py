"""A project's easy-word list, frequency corpus and glossary."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from lessweb.core import wording
from lessweb.jobs import queue
from lessweb.projects.models import Project
from lessweb.readers.models import Term, WordLists
from simplifier.messages import Message, UserError
from simplifier.ranking import wordlists
from simplifier.ranking.wordlists import Entry


def of(project: Project, language: str) -> WordLists:
    """Unsaved and empty, if the project has none yet."""
    found = project.word_lists.defer("upload").filter(language=language).first()
    return found or WordLists(project=project, language=language)


def glossary(project: Project, language: str) -> dict[str, list[str]]:
    """Each term's substitute and definition, of which one may be empty."""
    rows = project.terms.filter(language=language).values_list("term", "substitute", "definition")
    return {term: [substitute, definition] for term, substitute, definition in rows}


def for_profile(project: Project, language: str) -> dict[str, Any]:
    held = of(project, language)
    return {"easy": held.easy, "corpus": held.corpus, "glossary": glossary(project, language)}


def _update(project: Project, language: str, **values: Any) -> WordLists:
    return project.word_lists.update_or_create(language=language, defaults=values)[0]


def set_easy_words(project: Project, language: str, words: Iterable[str]) -> None:
    _update(project, language, easy=wordlists.easy_words(words))


@transaction.atomic
def set_corpus(project: Project, language: str, name: str, data: bytes) -> None:
    """The corpus before it stays in use until a worker has counted this one."""
    queue.cancel(of(project, language).job_group)
    held = _update(project, language, upload=data, failure={})
    queue.enqueue(CountCorpus, held.job_group, [{"lists": held.pk, "name": name}])


@transaction.atomic
def remove_corpus(project: Project, language: str) -> None:
    queue.cancel(of(project, language).job_group)
    _update(project, language, corpus={}, corpus_name="", corpus_size=0, upload=b"", failure={})


@dataclass
class CountCorpus(queue.Handler):
    lists: int
    name: str

    def compute(self) -> tuple[dict[str, float], int]:
        held = WordLists.objects.get(pk=self.lists)
        return wordlists.read_corpus(bytes(held.upload), self.name, held.language)

    def store(self, result: tuple[dict[str, float], int]) -> None:
        self._finish(corpus=result[0], corpus_size=result[1], corpus_name=self.name)

    def fail(self, reason: Message) -> None:
        self._finish(failure=wording.to_json(reason))

    def _finish(self, **values: Any) -> None:
        WordLists.objects.filter(pk=self.lists).update(upload=b"", **values)


@transaction.atomic
def add_terms(project: Project, language: str, entries: Iterable[Entry]) -> int:
    """All or nothing. An entry replaces the one for the same term."""
    checked = {entry.term: entry for entry in (wordlists.entry(*given) for given in entries)}
    Term.objects.bulk_create(
        [Term(project=project, language=language, **e._asdict()) for e in checked.values()],
        update_conflicts=True,
        unique_fields=["project", "language", "term"],
        update_fields=["substitute", "definition"],
    )
    if project.terms.filter(language=language).count() > wordlists.MAX_TERMS:
        raise UserError("A glossary holds at most %(limit)s terms.", limit=wordlists.MAX_TERMS)
    return len(checked)
