"""What a worked text gives besides itself: a glossary, and its hard words as instances."""

from collections.abc import Iterable, Iterator

from simplifier.instances import Instance
from simplifier.morphology import strip_accents
from simplifier.text import make_instance
from simplifier.writing.audience import Audience
from simplifier.writing.passages import CHANGED, GLOSSED, KEPT, Passage, sentence_spans
from simplifier.writing.prose import Prose


def glossary(passages: Iterable[Passage]) -> list[tuple[str, str, str]]:
    """Term, substitute and definition, in alphabetical order, for each word with a choice."""
    rows = {
        (mark.lemma, mark.new_lemma, mark.note)
        for passage in passages
        for mark in passage.marks
        if mark.state in (CHANGED, GLOSSED, KEPT) and (mark.new_lemma or mark.note)
    }
    return sorted(rows, key=lambda row: (strip_accents(row[0]), row))


def instances(passages: Iterable[Passage], audience: Audience, level: int) -> Iterator[Instance]:
    """Each marked word in its original sentence. There is no gold: the editor's choices were
    made from one system's list, and would favour it."""
    for passage in passages:
        marks = [m for m, _ in audience.hard_words(passage, level) if m.key < len(passage.original)]
        prose = Prose(passage.original if marks else "")
        spans = sentence_spans(prose.text)
        for mark in marks:
            at = prose.span(mark.key, mark.key)[0]
            start, end = next(span for span in spans if span[1] > at)
            sentence = prose.text[start : max(end, at + len(mark.word))]
            yield make_instance(sentence, mark.word, at - start)
