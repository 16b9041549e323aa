"""An editor's choices, each saved at once as a step that can be undone.

A choice names the revision that the editor saw. It is worked out with no lock held, and saved only
if the document is still at that revision.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from lessweb.editor.models import Document, Section, Step
from lessweb.editor.vocabulary import audience_of
from lessweb.readers import lists, preferences
from simplifier.limits import MAX_TARGET_LENGTH
from simplifier.messages import Message, UserError
from simplifier.ranking.wordlists import Entry
from simplifier.text import check_characters, normalise_words
from simplifier.writing.aid import Aid, Change
from simplifier.writing.passages import LONGEST, OPEN, REMOVED, Mark, Passage
from simplifier.writing.suggestions import Place, Suggestion

MOST_AT_ONCE = 200  # occurrences that one choice changes
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


STALE = Message(
    "This document was changed in another tab or by another person, so your last action was not "
    "saved. This is the newest version."
)


class Stale(UserError):
    def __init__(self) -> None:
        super().__init__(STALE.template)


@dataclass(frozen=True)
class Options:
    everywhere: bool = False
    glossary: bool = False
    judgment: bool = False


@dataclass(frozen=True)
class Outcome:
    """`left` counts the other occurrences that were asked for and not changed."""

    changes: list[Change]
    left: int = 0


def one_line(text: str) -> str:
    cleaned = "".join(normalise_words([_NOT_TEXT.sub(" ", text)]))
    if not cleaned or len(cleaned) > MAX_TARGET_LENGTH:
        raise UserError("Write from 1 to %(limit)s characters.", limit=MAX_TARGET_LENGTH)
    return cleaned


class Word:
    """One mark of a document, and what can be done with it."""

    def __init__(self, document: Document, position: int, key: int) -> None:
        section = document.sections.filter(position=position).first()
        passage = section.passage() if section else Passage("", "")
        mark = passage.mark(key)
        audience = audience_of(document)
        if (
            not section
            or not mark
            or mark.state == REMOVED
            or mark not in audience.considered(passage)
        ):
            raise UserError("That word is no longer marked.")
        self.document, self.section, self.mark = document, section, mark
        self.aid = Aid(audience)
        self.place = self.aid.place(passage, mark)
        self._touched = {section: passage}

    def suggestions(self, typed: str = "") -> list[Suggestion]:
        return self.place.typed(one_line(typed)) if typed else self.place.suggestions()

    def others(self) -> list[tuple[Section, Passage, Mark]]:
        """The other occurrences, in any form, that still wait for a choice."""
        found = []
        for section in self.document.sections.filter(lemmas__contains=f"|{self.mark.lemma}|"):
            own = section == self.section
            passage = self.place.passage if own else section.passage()
            for mark in self.aid.audience.considered(passage):
                if mark.lemma == self.mark.lemma and mark.state == OPEN and mark is not self.mark:
                    found.append((section, passage, mark))
        return found

    def _places(self, others: list[tuple[Section, Passage, Mark]]) -> Iterator[Place]:
        for section, passage, mark in others:
            self._touched[section] = passage
            yield self.aid.place(passage, mark)

    def accept(self, user: Any, suggestion: str, typed: str, options: Options) -> Outcome:
        """`suggestion` is the id of one of `suggestions(typed)`."""
        offered = (s for s in self.suggestions(typed) if not s.problem and s.id == suggestion)
        if (chosen := next(offered, None)) is None:
            raise UserError("That substitute is no longer offered. Choose again.")
        word = self.place.word
        lemma = self.place.headword if chosen.swap else word  # Exact words suit this form only.
        others = self.others() * options.everywhere
        changes = [self.aid.accept(self.place, chosen)]
        for tried, place in enumerate(self._places(others), start=1):
            changes += filter(None, [self.aid.repeat(place, chosen, word)])
            if len(changes) >= MOST_AT_ONCE or tried >= 3 * MOST_AT_ONCE:
                break
        needs = chosen.swap.needs if chosen.swap else ""
        entry = Entry(lemma, f"{chosen.lemma} {needs}".strip(), chosen.definition)
        judgment = [chosen.lemma, lemma] * options.judgment
        self._save(user, changes, entry if options.glossary else None, judgment)
        return Outcome(changes, len(others) + 1 - len(changes))

    def keep(self, user: Any, options: Options, gloss: str | None = None) -> Outcome:
        """With `gloss`, that definition follows the word in brackets."""
        definition = "".join(self.place.definitions()[:1]) if gloss is None else one_line(gloss)
        term = self.place.headword
        others = self.others() * options.everywhere
        changes = [self.aid.keep(self.place, definition, gloss is not None)]
        for place in self._places(others[: MOST_AT_ONCE - 1]):
            changes.append(self.aid.keep(place, definition, gloss is not None))
        entry = Entry(term, "", definition) if options.glossary and definition else None
        self._save(user, changes, entry)
        return Outcome(changes, len(others) + 1 - len(changes))

    def rewrite(self, user: Any, sentence: str) -> Outcome:
        start, end = self.place.sentence
        old = self.place.passage.text[start:end]
        new = _NOT_TEXT.sub(" ", sentence.replace("\r\n", "\n")).strip()
        check_characters(new)
        new = new.replace("\n", "\r\n") if "\r\n" in old else new
        if new == old:
            raise UserError("The sentence is as it was.")
        if len(self.place.passage.text) - len(old) + len(new) > 4 * LONGEST:
            raise UserError("A paragraph may grow to %(limit)s characters.", limit=4 * LONGEST)
        changes = [self.aid.rewrite(self.place, new)]
        self._save(user, changes)
        return Outcome(changes)

    @transaction.atomic
    def _save(
        self,
        user: Any,
        changes: list[Change],
        entry: Entry | None = None,
        judgment: list[str] | None = None,
    ) -> None:
        document, states = self.document, {}
        _advance(document)
        for section, passage in self._touched.items():
            states[section.position] = section.state
            section.hold(passage)
        Section.objects.bulk_update(self._touched, ["state", "lemmas"], batch_size=100)
        document.steps.filter(undone=True).delete()
        step = document.steps.create(
            position=self.section.position,
            key=self.mark.key,
            states=states,
            changes=changes,
            reader=document.reader if judgment else None,
            judgment=judgment or [],
        )
        _judge(step, user)
        if entry:
            lists.add_terms(document.project, "es", [entry])


def check(document: Document, revision: int) -> None:
    if revision != document.revision:
        raise Stale


def _advance(document: Document) -> None:
    same = Document.objects.filter(pk=document.pk, revision=document.revision)
    if not same.update(revision=F("revision") + 1, saved_at=timezone.now()):
        raise Stale


def _judge(step: Step, user: Any) -> None:
    if step.reader and step.undone:
        preferences.withdraw(step.reader, f"step:{step.pk}")
    elif step.reader:
        easier, harder = step.judgment
        preferences.record(step.reader, easier, [harder], user=user, key=f"step:{step.pk}")


@transaction.atomic
def travel(document: Document, user: Any, forward: bool) -> Step:
    """Undoes the last step or, with `forward`, redoes the first that was undone."""
    _advance(document)
    steps = document.steps.filter(undone=forward)
    if (step := steps.first() if forward else steps.last()) is None:
        raise UserError("There is no such step to undo or redo.")
    sections = list(document.sections.filter(position__in=list(step.states)))
    for section in sections:
        other, step.states[str(section.position)] = (
            step.states[str(section.position)],
            section.state,
        )
        section.hold(Passage.from_json(section.original, other))
    Section.objects.bulk_update(sections, ["state", "lemmas"], batch_size=100)
    step.undone = not forward
    step.save()
    _judge(step, user)
    return step
