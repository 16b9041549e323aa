"""WSS as a generator: the target's nearest words in the vectors, with the paper's filters."""

from collections.abc import Iterator, Sequence

from simplifier.lexicon.index import Lexicon, plain_verb
from simplifier.morphology import readings
from simplifier.pipeline.parts import Candidate, Context
from simplifier.pipeline.space import Space

LEAST_LETTERS = 0.95


class Neighbours:
    name = "vectors"

    def __init__(self, space: Space, lexicon: Lexicon, count: int) -> None:
        self.space, self.lexicon, self.count = space, lexicon, count

    def generate(self, context: Context, found: Sequence[Candidate]) -> Iterator[Candidate]:
        key = self.space.key(context.word, context.reading.lemma)
        if key is None or context.is_name:
            return
        own, seen = {reading.lemma for reading in context.readings}, set()
        for word, _ in self.space.vectors.neighbours(key, self.count):
            candidate = self._candidate(context, word.lower())
            letters = word.replace(" ", "")
            if candidate.lemma in own or candidate.word == context.word.lower():
                candidate.dropped = "same-lemma"
            elif sum(map(str.isalpha, letters)) <= LEAST_LETTERS * len(letters):
                candidate.dropped = "not-letters"
            elif candidate.lemma in seen:
                candidate.dropped = "repeat"
            seen.add(candidate.lemma)
            yield candidate

    def _candidate(self, context: Context, word: str) -> Candidate:
        """Only a word of the target's own class gets its reading, and so its inflection."""
        target = context.reading
        if self.lexicon.has(word, target.upos):
            return Candidate(word, word, self.name, target)
        found = readings(word, self.lexicon.has)
        for reading in found:
            if reading.upos == target.upos:
                return Candidate(word, reading.lemma, self.name, target)
        if found or self.space.of_lemmas:
            return Candidate(word, found[0].lemma if found else word, self.name)
        import simplemma

        return Candidate(word, plain_verb(simplemma.lemmatize(word, "es")), self.name, target)
