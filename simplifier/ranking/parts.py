"""The parts that every ranking system shares. They need no tagger."""

from collections.abc import Iterable, Sequence

from simplifier.instances import Instance
from simplifier.morphology import Reading
from simplifier.pipeline.parts import Candidate, Combiner, Context, Scorer, Token
from simplifier.pipeline.rank import ValueSum
from simplifier.pipeline.settings import Settings
from simplifier.pipeline.system import System
from simplifier.ranking.slot import Slot


class NoTagger:
    """Rankers read the sentence through a `Slot`, so a context holds only its target."""

    def __init__(self, language: str) -> None:
        self.language = language

    def tag(self, texts: Iterable[str]) -> list[list[Token]]:
        return [[] for _ in texts]

    def context(self, instance: Instance, tokens: Sequence[Token]) -> Context:
        reading = Reading(Slot.of(instance, self.language).lemma, "", {})
        return Context(instance, [], [Token(instance.target, instance.start)], [], [reading])


class Given:
    name = "given"

    def generate(self, context: Context, found: Sequence[Candidate]) -> list[Candidate]:
        return [Candidate(word, word.lower(), self.name) for word in context.instance.options]


def ranker(
    settings: Settings,
    scorers: Sequence[Scorer],
    resources: dict[str, str],
    combiner: Combiner | None = None,
) -> System:
    analyser = NoTagger(settings.language)
    return System(analyser, [Given()], [], scorers, combiner or ValueSum(settings), resources)
