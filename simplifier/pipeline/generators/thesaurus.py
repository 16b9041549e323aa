"""The thesaurus as a generator. A candidate's origin is the number of its sense."""

from collections.abc import Iterator, Sequence

from simplifier.lexicon.index import plain_verb
from simplifier.pipeline.parts import Candidate, Context
from simplifier.resources.thesaurus import Thesaurus


class ThesaurusSynonyms:
    name = "thesaurus"

    def __init__(self, thesaurus: Thesaurus) -> None:
        self.thesaurus = thesaurus

    def generate(self, context: Context, found: Sequence[Candidate]) -> Iterator[Candidate]:
        reading = context.reading
        senses = self.thesaurus.senses(reading.lemma) or self.thesaurus.senses(reading.lemma + "se")
        for order, sense in enumerate(senses):
            for word in sense:
                yield Candidate(word, plain_verb(word), self.name, reading, order)
