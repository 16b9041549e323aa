"""Any system, with its order changed to suit a reader profile."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace

from simplifier.lexicon import index
from simplifier.pipeline.inflect import Inflector
from simplifier.pipeline.parts import Candidate, Combiner, Context
from simplifier.pipeline.rank import MISSING_RANK, RankSum, ranks_of
from simplifier.pipeline.system import System
from simplifier.ranking.profile import Profile, key

MODULE = "profile"
SHORTLIST = 6
POINTS_PER_PLACE = 0.6


def personalise(system: System, profile: Profile, task: str) -> System:
    """A copy that shares the system's loaded parts."""
    kind = PersonalRanking if task == "rank" else PersonalSubstitutes
    signature = system.signature | {"profile": profile.signature}
    return replace(system, combiner=kind(system.combiner, profile), signature=signature)


class PersonalRanking:
    """Adds the profile's points to those of a ranking system."""

    def __init__(self, combiner: Combiner, profile: Profile) -> None:
        self.combiner, self.profile, self.name = combiner, profile, combiner.name

    def rank(self, context: Context, candidates: list[Candidate]) -> list[Candidate]:
        ranked = self.combiner.rank(context, candidates)
        for candidate, shift in zip(ranked, self.shifts(ranked), strict=True):
            candidate.score += shift
        return sorted(ranked, key=lambda candidate: -candidate.score)

    def shifts(self, candidates: list[Candidate]) -> list[float]:
        """Also notes them on the candidates, as one more module."""
        shifts = [self.profile.shift(candidate.word, candidate.lemma) for candidate in candidates]
        for candidate, shift, place in zip(candidates, shifts, ranks_of(shifts), strict=True):
            candidate.values[MODULE], candidate.ranks[MODULE] = shift, place
        return shifts


def _kind(candidate: Candidate) -> Hashable:
    general = candidate.source == "lexicon" and candidate.origin.substitute.general
    return candidate.source, candidate.definition, candidate.misfits, general


class PersonalSubstitutes(PersonalRanking):
    """Swaps candidates of one kind near the top, and leaves their scores as the system gave them.

    A profile knows what is easy, not what keeps the meaning. So it lifts no word from far down the
    list, from another sense or source, or over one that fits the sentence better, and a target
    that the system keeps stays first. Only the glossary's substitute comes before all of them.
    """

    def rank(self, context: Context, candidates: list[Candidate]) -> list[Candidate]:
        ranked = self.combiner.rank(context, candidates)
        points = [
            shift + (-POINTS_PER_PLACE * place if self.name == RankSum.name else candidate.score)
            for place, (candidate, shift) in enumerate(
                zip(ranked, self.shifts(ranked), strict=True)
            )
        ]
        kinds = defaultdict(list)
        for place, candidate in enumerate(ranked[:SHORTLIST]):
            kinds[_kind(candidate)].append(place)
        moved = list(ranked)
        for places in kinds.values():
            for new, old in zip(places, sorted(places, key=lambda at: -points[at]), strict=True):
                moved[new] = ranked[old]
        return self._from_glossary(context, moved) + moved

    def _from_glossary(self, context: Context, ranked: list[Candidate]) -> list[Candidate]:
        target, reading = context.instance.target, context.reading
        spellings = (key(target), key(context.word), key(reading.lemma))
        term = next(filter(self.profile.glossary.__contains__, spellings), "")
        substitute, definition = self.profile.glossary.get(term, ("", ""))
        if not substitute:
            return []
        found = Candidate(substitute, key(substitute), "glossary", definition=definition)
        if term == spellings[0] and (any(context.frame) or not substitute.islower()):
            found.source = "given"  # It takes neither the phrase's frame nor the target's case.
        elif term == spellings[2] and self.profile.language == "es":
            found.reading = reading
            Inflector(index.shipped())(context, found)
        elif term not in spellings[:2]:
            return []
        if ranked:
            found.score = ranked[0].score
            found.values = dict.fromkeys(ranked[0].values)
            found.ranks = dict.fromkeys(ranked[0].ranks, MISSING_RANK)
        return [] if found.dropped else [found]
