"""CSS, context similarity: the paper's equation 1."""

from collections.abc import Sequence

from simplifier.pipeline.parts import CONTENT_TAGS, Candidate, Context
from simplifier.pipeline.settings import Settings
from simplifier.pipeline.space import Space

WINDOW = 2


class ContextSimilarity:
    """The mean cosine with the content words among the two words on each side of the target."""

    name = "css"

    def __init__(self, space: Space) -> None:
        self.space = space

    def score(self, context: Context, candidates: Sequence[Candidate]) -> list[float | None]:
        before = [token for token in context.before if token.upos != "PUNCT"][-WINDOW:]
        after = [token for token in context.after if token.upos != "PUNCT"][:WINDOW]
        content = [token for token in before + after if token.upos in CONTENT_TAGS]
        # Vectors have length 1, so the mean of the cosines is the dot product with their mean.
        return self.space.dots(candidates, self.space.mean(content))


def create(settings: Settings) -> ContextSimilarity:
    return ContextSimilarity(Space.load(settings.vectors))
