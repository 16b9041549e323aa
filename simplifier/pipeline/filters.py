"""Why a candidate may be dropped, and the filter that guards what readers see."""

from simplifier.lexicon.index import Lexicon, plain_verb
from simplifier.lexicon.opposites import are_opposites
from simplifier.messages import Message
from simplifier.morphology import strip_accents
from simplifier.pipeline.parts import Candidate, Context

REASONS = {
    "same-lemma": Message("Dropped as a form of the target"),
    "repeat": Message("Dropped as a form of a closer candidate"),
    "not-letters": Message("Dropped as not a word"),
    "unknown": Message("Dropped as not in the lexicon in this part of speech"),
    "opposite": Message("Dropped as an opposite"),
    "offensive": Message("Dropped as offensive"),
    "unattested": Message("Dropped as a form that is not in use"),
}


class Guard:
    """Drops misspellings, names, opposites, offensive words and forms of the target."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def __call__(self, context: Context, candidate: Candidate) -> None:
        if candidate.source == "target":
            return
        reading, lemma = candidate.reading or context.reading, candidate.lemma
        tags = candidate.origin.substitute.tags if candidate.source == "lexicon" else ()
        same_spelling = strip_accents(candidate.word) == strip_accents(context.word.lower())
        if same_spelling or any(lemma == other.lemma for other in context.readings):
            candidate.dropped = "same-lemma"
        elif candidate.source != "lexicon" and not self.lexicon.has(lemma, reading.upos):
            candidate.dropped = "unknown"
        elif are_opposites(lemma, reading.lemma):
            candidate.dropped = "opposite"
        elif "vulg" in tags or self.lexicon.is_offensive(plain_verb(lemma), reading.upos):
            candidate.dropped = "offensive"
