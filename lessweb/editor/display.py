"""A page of a document, and a word's substitutes, as pieces for the templates."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext, gettext_lazy

from lessweb.editor.choices import Word
from lessweb.editor.models import Section
from simplifier.writing.audience import Audience, degree
from simplifier.writing.passages import CHANGED, GLOSSED, KEPT, OPEN, REMOVED
from simplifier.writing.suggestions import Place, Suggestion

SHOWN = 5
REACH = 70  # characters of the sentence on each side of a change
LABELS = {
    "degree-0": gettext_lazy("Probably easy"),
    "degree-1": gettext_lazy("Somewhat hard word"),
    "degree-2": gettext_lazy("Hard word"),
    "degree-3": gettext_lazy("Very hard word"),
    CHANGED: gettext_lazy("Replaced"),
    KEPT: gettext_lazy("Kept as it is"),
    GLOSSED: gettext_lazy("Explained"),
}
SOURCES = {
    "glossary": gettext_lazy("Team glossary"),
    "project": gettext_lazy("Project's entry"),
    "general": gettext_lazy("More general"),
    "guess": gettext_lazy("A guess: check the meaning"),
    "exact": gettext_lazy("As typed: check the grammar"),
}


class Piece(NamedTuple):
    """Plain text or, with an `id`, a marked word. `kind` is a key of LABELS."""

    text: str
    id: str = ""
    kind: str = ""

    @property
    def waiting(self) -> bool:
        return self.kind.startswith("degree")


def pieces(section: Section, audience: Audience, level: int) -> Iterator[Piece]:
    passage, done = section.passage(), 0
    hard = {mark.key: hardness for mark, hardness in audience.hard_words(passage, level)}
    for mark in audience.considered(passage):
        if mark.start >= done and (mark.key in hard or mark.state not in (OPEN, REMOVED)):
            kind = f"degree-{degree(hard[mark.key])}" if mark.state == OPEN else mark.state
            yield Piece(passage.text[done : mark.start])
            yield Piece(passage.text[mark.start : mark.end], f"{section.position}-{mark.key}", kind)
            done = mark.end
    yield Piece(passage.text[done:])


def preview(place: Place, suggestion: Suggestion) -> list[tuple[str, bool]]:
    """The sentence with the change made, in parts that are new or not."""
    text, (start, end) = place.passage.text, place.sentence
    edits = sorted(suggestion.edits)
    before, after = text[start : edits[0].start], text[edits[-1].end : end]
    parts = [("… " + before[-REACH:].partition(" ")[2] if before[REACH:] else before, False)]
    for edit, following in zip(edits, [*(e.start for e in edits[1:]), 0], strict=True):
        parts += [(edit.text, True), (text[edit.end : following], False)]
    parts.append((after[:REACH].rpartition(" ")[0] + " …" if after[REACH:] else after, False))
    return [part for part in parts if part[0]]


def panel(word: Word, typed: str) -> dict[str, Any]:
    place, found = word.place, word.suggestions()
    definitions = place.definitions()

    def rows(suggestions: list[Suggestion]) -> list[dict[str, Any]]:
        return [
            {
                "it": suggestion,
                "parts": [] if suggestion.problem else preview(place, suggestion),
                "source": SOURCES.get(suggestion.source, ""),
                "sense": suggestion.definition * (suggestion.definition not in definitions[:1]),
            }
            for suggestion in suggestions
        ]

    safe = [suggestion for suggestion in found if not suggestion.problem]
    start, end = place.sentence
    return {
        "text": place.word,
        "original": word.mark.word if word.mark.new_lemma else "",
        "definitions": definitions,
        "best": rows(safe[:SHOWN]),
        "more": rows(safe[SHOWN : 3 * SHOWN]),
        "unsafe": [suggestion for suggestion in found[:SHOWN] if suggestion.problem],
        "typed": rows(word.suggestions(typed)) if typed else [],
        "others": len(word.others()),
        "sentence": place.passage.text[start:end],
    }


def kind_of_change(kind: str) -> str:
    return str(LABELS.get(kind) or gettext("Rewritten"))
