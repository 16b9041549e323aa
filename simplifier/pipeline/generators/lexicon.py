"""The lexicon as a generator: the substitutes of every sense of every reading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from simplifier.lexicon.index import Lexicon, plain_verb
from simplifier.lexicon.source import Entry, Sense, Substitute
from simplifier.pipeline.parts import Candidate, Context, Generator


@dataclass(frozen=True, slots=True)
class Origin:
    entry: Entry
    order: int  # of the sense in its entry
    place: int  # of the substitute in its sense

    @property
    def sense(self) -> Sense:
        return self.entry.senses[self.order]

    @property
    def substitute(self) -> Substitute:
        return self.sense.substitutes[self.place]


class LexiconSubstitutes:
    name = "lexicon"

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def generate(self, context: Context, found: Sequence[Candidate]) -> Iterator[Candidate]:
        for reading in context.readings:
            upos = "VERB" if reading.upos == "AUX" else reading.upos
            for entry in self.lexicon.entries(reading.lemma, upos):
                for order, sense in enumerate(entry.senses):
                    for place, substitute in enumerate(sense.substitutes):
                        word = substitute.lemma
                        lemma = plain_verb(word) if upos == "VERB" else word
                        origin = Origin(entry, order, place)
                        yield Candidate(word, lemma, self.name, reading, origin, sense.definition)


class Fallback:
    """Runs another generator only for a target that the lexicon lacks, until one answers."""

    def __init__(self, generator: Generator) -> None:
        self.generator, self.name = generator, generator.name

    def generate(self, context: Context, found: Sequence[Candidate]) -> Iterator[Candidate]:
        if not context.known and all(other.dropped for other in found):
            yield from self.generator.generate(context, found)
