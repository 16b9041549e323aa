"""CR, candidate ranking: the combiners that turn modules' values into one order."""

from collections.abc import Sequence

from simplifier.pipeline.parts import Candidate, Context
from simplifier.pipeline.settings import Settings

MISSING_RANK = 10_000


def ranks_of(values: Sequence[float | None]) -> list[int]:
    """1 for the highest value. Equal values share a rank, as in 1, 2, 2, 4."""
    places: dict[float | None, int] = {None: MISSING_RANK}
    known = sorted((value for value in values if value is not None), reverse=True)
    for place, value in enumerate(known, start=1):
        places.setdefault(value, place)
    return [places[value] for value in values]


class RankSum:
    """The paper's combiner: the lowest sum of ranks wins.

    Ties keep the order of generation, which is fixed: the target, then by similarity.
    """

    name = "rank-sum"

    def __init__(self, settings: Settings) -> None:
        self.weight = settings.weight

    def rank(self, context: Context, candidates: list[Candidate]) -> list[Candidate]:
        for candidate in candidates:
            candidate.score = sum(self.weight(n) * rank for n, rank in candidate.ranks.items())
        return sorted(candidates, key=lambda candidate: candidate.score)


class ValueSum:
    """The highest sum of values wins. For modules whose values are on one learned scale."""

    name = "value-sum"

    def __init__(self, settings: Settings) -> None:
        self.weight = settings.weight

    def rank(self, context: Context, candidates: list[Candidate]) -> list[Candidate]:
        for candidate in candidates:
            values = candidate.values.items()
            candidate.score = sum(self.weight(name) * (value or 0.0) for name, value in values)
        return sorted(candidates, key=lambda candidate: -candidate.score)
