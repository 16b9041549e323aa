"""The writing aid's operations. Each changes a Passage in place and says what it did."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from simplifier import systems
from simplifier.lexicon import index
from simplifier.pipeline.analyse import SpanishAnalyser
from simplifier.ranking.personal import personalise
from simplifier.writing import passages
from simplifier.writing.audience import USUAL_LEVEL, Audience
from simplifier.writing.marking import Marker, overlaps
from simplifier.writing.passages import CHANGED, GLOSSED, KEPT, OPEN, REMOVED, Edit, Mark, Passage
from simplifier.writing.suggestions import Place, Suggestion

REWRITTEN = "rewritten"
EASY_ODDS = -4.0  # For a substitute with no content word, such as "para".


class Change(NamedTuple):
    """`kind` is a mark's state, or REWRITTEN. `before` and `after` are the sentence."""

    kind: str
    word: str
    substitute: str
    before: str
    after: str


@lru_cache(maxsize=1)
def marker() -> Marker:
    """Needs only the tagger and the lexicon."""
    lexicon = index.shipped()
    return Marker(SpanishAnalyser(lexicon, entities=False), lexicon)


def mark_text(text: str, audience: Audience) -> list[Passage]:
    return marker().mark(list(passages.split(text)), audience.phrases)


class Aid:
    def __init__(self, audience: Audience) -> None:
        self.audience, self.marker = audience, marker()
        self.system = personalise(systems.load("less-plus"), audience.profile, "substitute")

    def places(self, passage: Passage, marks: Sequence[Mark]) -> list[Place]:
        prose = self.marker.read([passage])[0] if marks else None
        lexicon = self.marker.lexicon
        return [
            Place(self.system, lexicon, self.audience, passage, prose, m) for m in marks if prose
        ]

    def place(self, passage: Passage, mark: Mark) -> Place:
        return self.places(passage, [mark])[0]

    def accept(self, place: Place, chosen: Suggestion) -> Change:
        mark, passage = place.mark, place.passage
        change = _apply(place, CHANGED, [*chosen.edits, *_without_gloss(mark)], chosen.word)
        mark.note, mark.new_lemma = chosen.definition, chosen.lemma
        fresh = self.marker.marks(self.marker.read([passage])[0])
        inside = (m.odds for m in fresh if overlaps(m.start, m.end, [(mark.start, mark.end)]))
        mark.new_odds = max(inside, default=EASY_ODDS)
        return change

    def repeat(self, place: Place, chosen: Suggestion, word: str) -> Change | None:
        """Makes elsewhere the choice that was made for `word`. None where that is not safe."""
        if chosen.swap is None or chosen.reading is None:
            same = place.word.lower() == word.lower()
            typed = chosen.word if word.islower() else chosen.word[:1].lower() + chosen.word[1:]
            return (
                self.accept(place, place.exact(typed.lower() if word.isupper() else typed))
                if same
                else None
            )
        key = chosen.reading.lemma, chosen.reading.upos
        reading = next((r for r in place.context.readings if (r.lemma, r.upos) == key), None)
        fitted = place.fit(chosen.swap, reading, chosen.source) if reading else None
        if fitted is None or fitted.problem:
            return None
        return self.accept(place, replace(fitted, definition=chosen.definition))

    def keep(self, place: Place, definition: str = "", gloss: bool = False) -> Change:
        """With `gloss`, the definition follows the word in brackets."""
        mark = place.mark
        written = f" ({definition})" * gloss
        edits = (
            [Edit(mark.end, mark.end + len(mark.gloss), written)] if written or mark.gloss else []
        )
        change = _apply(place, GLOSSED if gloss else KEPT, edits, definition * gloss)
        mark.note = definition
        return change

    def rewrite(self, place: Place, sentence: str) -> Change:
        """Replaces the mark's whole sentence. Its unchanged words keep their formatting."""
        passage = place.passage
        start, end = place.sentence
        before = passage.text[start:end]
        edits = list(_differences(before, sentence, start))
        spans = [edit[:2] for edit in edits]
        for mark in passage.marks:
            if overlaps(mark.start, mark.end + len(mark.gloss), spans):
                mark.state = REMOVED
        passage.apply(edits)
        held = [(mark.start, mark.end) for mark in passage.marks if mark.state != REMOVED]
        for mark in self.marker.marks(self.marker.read([passage])[0], self.audience.phrases):
            if start <= mark.start < start + len(sentence) and not overlaps(
                mark.start, mark.end, held
            ):
                mark.key = len(passage.original) + len(passage.marks)
                passage.marks.append(mark)
        passage.marks.sort(key=lambda mark: mark.start)
        return Change(REWRITTEN, place.word, "", before, sentence)

    def simplify(self, passage: Passage, level: int = USUAL_LEVEL) -> list[Change]:
        """Makes the recommended change for each hard word that has one."""
        made = []
        hard = [mark for mark, _ in self.audience.hard_words(passage, level) if mark.state == OPEN]
        prose = None
        for mark in hard:
            prose = prose or self.marker.read([passage])[0]
            place = Place(self.system, self.marker.lexicon, self.audience, passage, prose, mark)
            if best := next((s for s in place.suggestions()[:3] if s.recommended), None):
                made.append(self.accept(place, best))
                prose = None
        return made


def _without_gloss(mark: Mark) -> list[Edit]:
    return [Edit(mark.end, mark.end + len(mark.gloss), "")] if mark.gloss else []


def _apply(place: Place, state: str, edits: list[Edit], substitute: str) -> Change:
    passage, (start, end) = place.passage, place.sentence
    old, word = passage.text, place.word
    passage.apply(edits)
    place.mark.state = state
    after = passage.text[start : end + len(passage.text) - len(old)]
    return Change(state, word, substitute, old[start:end], after)


def _differences(old: str, new: str, offset: int) -> Iterator[Edit]:
    ours, theirs = (re.findall(r"[\w\u0300-\u036f]+|\s+|.", text) for text in (old, new))
    starts = list(accumulate(map(len, ours), initial=offset))
    for kind, first, stop, left, right in SequenceMatcher(None, ours, theirs).get_opcodes():
        if kind != "equal":
            yield Edit(starts[first], starts[stop], "".join(theirs[left:right]))
