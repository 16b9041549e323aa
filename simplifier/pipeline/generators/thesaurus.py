"""The thesaurus as a generator."""

from collections.abc import Iterator, Sequence

from simplifier.lexicon.index import plain_verb
from simplifier.pipeline.parts import CONTENT_TAGS, Candidate, Context
from simplifier.pipeline.space import Space
from simplifier.resources.thesaurus import Thesaurus


class ThesaurusSynonyms:
    """With a `space`, it offers only the sense whose synonyms are most like the sentence."""

    name = "thesaurus"

    def __init__(self, thesaurus: Thesaurus, space: Space | None = None) -> None:
        self.thesaurus, self.space = thesaurus, space

    def generate(self, context: Context, found: Sequence[Candidate]) -> Iterator[Candidate]:
        reading = context.reading
        listed = self.thesaurus.senses(reading.lemma) or self.thesaurus.senses(reading.lemma + "se")
        senses = [
            [Candidate(word, plain_verb(word), self.name, reading) for word in sense]
            for sense in listed
        ]
        if senses and (space := self.space):
            around = (*context.before, *context.after)
            subject = space.mean(token for token in around if token.upos in CONTENT_TAGS)
            fits = [sum(filter(None, space.dots(sense, subject))) / len(sense) for sense in senses]
            senses = [senses[fits.index(max(fits))]]
        for sense in senses:
            yield from sense
