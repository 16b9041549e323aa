"""The two systems that the LeSS paper compares itself with."""

import os
from typing import TYPE_CHECKING

from simplifier.messages import Message
from simplifier.pipeline.settings import Settings
from simplifier.recipes import Recipe, less, lm_missing

if TYPE_CHECKING:
    from simplifier.pipeline.system import System


def offered_models() -> list[str]:
    """The masked models that a server lets its users choose. The command line takes any."""
    tested = ["google-bert/bert-base-multilingual-cased", "FacebookAI/xlm-roberta-base"]
    return [Settings.model, *tested, *os.environ.get("SIMPLIFIER_MASKED_MODELS", "").split()]


def thesaurus(settings: Settings) -> "System":
    from simplifier.lexicon import index
    from simplifier.pipeline import scorers
    from simplifier.pipeline.analyse import SpanishAnalyser
    from simplifier.pipeline.filters import Guard
    from simplifier.pipeline.generators.target import Target
    from simplifier.pipeline.generators.thesaurus import ThesaurusSynonyms
    from simplifier.pipeline.inflect import Inflector
    from simplifier.pipeline.rank import RankSum
    from simplifier.pipeline.space import Space
    from simplifier.pipeline.system import System
    from simplifier.resources import defaults
    from simplifier.resources.thesaurus import Thesaurus

    words = Thesaurus.load(defaults.ensure(defaults.THESAURUS, "thesaurus").name)
    lexicon = index.shipped()
    return System(
        analyser=SpanishAnalyser(lexicon, entities=False),
        generators=[Target(), ThesaurusSynonyms(words, Space.load(settings.vectors))],
        adapters=[Inflector(lexicon), Guard(lexicon)],
        scorers=[scorers.create("wf", settings)],
        combiner=RankSum(settings),
        resources=defaults.fingerprints(defaults.TAGGER, defaults.THESAURUS, settings.vectors),
    )


def lsbert(settings: Settings) -> "System":
    from simplifier.lexicon import index
    from simplifier.pipeline import masked, scorers
    from simplifier.pipeline.analyse import SpanishAnalyser
    from simplifier.pipeline.rank import RankSum
    from simplifier.pipeline.system import System
    from simplifier.resources import defaults

    model, lexicon = masked.load(settings.model), index.shipped()
    shared = [scorers.create(name, settings) for name in ("wss", "wf")]
    return System(
        analyser=SpanishAnalyser(lexicon, entities=False),
        generators=[masked.MaskedWords(model, lexicon)],
        adapters=[],
        scorers=[masked.Probability(), masked.ContextFit(model), *shared],
        combiner=RankSum(settings),
        resources=defaults.fingerprints(defaults.TAGGER, settings.vectors) | model.fingerprints,
    )


RECIPES = [
    Recipe(
        "thesaurus",
        Message("A baseline like TUNER: the thesaurus's synonyms for one sense, by frequency."),
        thesaurus,
        {"wf": less.MODULES["wf"]},
        settings=("vectors",),
    ),
    Recipe(
        "lsbert",
        Message("A baseline like LSBert: a masked language model's words. It is slow."),
        lsbert,
        {
            "lm": Message("Probability in the language model"),
            "fit": Message("Fit in its context"),
            "wss": less.MODULES["wss"],
            "wf": less.MODULES["wf"],
        },
        settings=("model", "vectors"),
        unavailable=lm_missing,
    ),
]
