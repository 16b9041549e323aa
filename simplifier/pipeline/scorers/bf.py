"""BF, bigram frequency: how often the candidate is seen beside the target's neighbours."""

from collections.abc import Sequence

from simplifier.pipeline.parts import Candidate, Context, Token
from simplifier.pipeline.settings import Settings
from simplifier.resources.ngrams import NgramTable


def _word(tokens: Sequence[Token]) -> str:
    """Punctuation counts as an edge, since no n-gram in a table crosses it."""
    return tokens[0].text.lower() if tokens and tokens[0].text.isalpha() else ""


class BigramFrequency:
    name = "bf"

    def __init__(self, table: NgramTable) -> None:
        self.table = table

    def sides(self, context: Context, candidates: Sequence[Candidate]) -> list[list[int]]:
        """The candidates' counts with the word before, then the word after, where one exists."""
        left, right = _word(context.before[-1:]), _word(context.after[:1])
        words = [candidate.word.lower().split() for candidate in candidates]
        sides = [[(left, parts[0]) for parts in words]] if left else []
        sides += [[(parts[-1], right) for parts in words]] if right else []
        return [[int(count) for count in self.table.counts(side)] for side in sides]

    def score(self, context: Context, candidates: Sequence[Candidate]) -> list[float | None]:
        sides = self.sides(context, candidates)
        if not sides:
            return [None] * len(candidates)
        return [sum(counts) / len(counts) or None for counts in zip(*sides, strict=True)]


def create(settings: Settings) -> BigramFrequency:
    return BigramFrequency(NgramTable.load(settings.ngrams))
