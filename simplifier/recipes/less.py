"""LeSS, as Štajner et al. (2023) describe it. docs/systems.md lists the differences."""

from typing import TYPE_CHECKING

from simplifier.messages import Message
from simplifier.pipeline.settings import Settings
from simplifier.recipes import Recipe

if TYPE_CHECKING:
    from simplifier.pipeline.system import System

MODULES = {
    "wss": Message("Word similarity (WSS)"),
    "css": Message("Context similarity (CSS)"),
    "wf": Message("Word frequency (WF)"),
    "bf": Message("Bigram frequency (BF)"),
}


def build(settings: Settings) -> "System":
    from simplifier.lexicon import index
    from simplifier.pipeline import scorers
    from simplifier.pipeline.analyse import SpanishAnalyser
    from simplifier.pipeline.generators.neighbours import Neighbours
    from simplifier.pipeline.generators.target import Target
    from simplifier.pipeline.inflect import Inflector
    from simplifier.pipeline.rank import RankSum
    from simplifier.pipeline.space import Space
    from simplifier.pipeline.system import System
    from simplifier.resources import defaults

    lexicon, space = index.shipped(), Space.load(settings.vectors)
    return System(
        analyser=SpanishAnalyser(lexicon),
        generators=[Target(), Neighbours(space, lexicon, settings.neighbours)],
        adapters=[Inflector(lexicon)],
        scorers=[scorers.create(name, settings) for name in MODULES],
        combiner=RankSum(settings),
        resources=defaults.fingerprints(defaults.TAGGER, settings.vectors, settings.ngrams),
    )


RECIPES = [
    Recipe(
        "less",
        Message("The published LeSS pipeline: nearest words in the vectors, by a sum of ranks."),
        build,
        MODULES,
        settings=("vectors", "ngrams", "neighbours"),
    )
]
