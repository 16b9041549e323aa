"""WSS as a scorer: the cosine between the candidate and the target."""

from collections.abc import Sequence

from simplifier.pipeline.parts import Candidate, Context
from simplifier.pipeline.settings import Settings
from simplifier.pipeline.space import Space


class WordSimilarity:
    name = "wss"

    def __init__(self, space: Space) -> None:
        self.space = space

    def score(self, context: Context, candidates: Sequence[Candidate]) -> list[float | None]:
        return self.space.dots(candidates, self.space.vector(context.word, context.reading.lemma))


def create(settings: Settings) -> WordSimilarity:
    return WordSimilarity(Space.load(settings.vectors))
