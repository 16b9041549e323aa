"""LeSS with the lexicon as its generator, a choice of sense, and a learned ranker."""

import hashlib
from typing import TYPE_CHECKING

from simplifier.messages import Message
from simplifier.pipeline.settings import Settings
from simplifier.recipes import Recipe, less

if TYPE_CHECKING:
    from simplifier.pipeline.system import System

MODULES = {
    "order": Message("Place in the lexicon's entry"),
    "sense": Message("Sense in this sentence"),
    "grammar": Message("Grammatical fit"),
    **less.MODULES,
}


def build(settings: Settings) -> "System":
    from simplifier.lexicon import index
    from simplifier.pipeline.analyse import SpanishAnalyser
    from simplifier.pipeline.filters import Guard
    from simplifier.pipeline.generators.lexicon import Fallback, LexiconSubstitutes
    from simplifier.pipeline.generators.neighbours import Neighbours
    from simplifier.pipeline.generators.thesaurus import ThesaurusSynonyms
    from simplifier.pipeline.inflect import Inflector
    from simplifier.pipeline.parts import Generator
    from simplifier.pipeline.space import Space
    from simplifier.pipeline.system import System
    from simplifier.plus import ranker
    from simplifier.plus.features import Features
    from simplifier.resources import defaults, store
    from simplifier.resources.thesaurus import Thesaurus

    lexicon, space = index.shipped(), Space.load(settings.vectors)
    used = [defaults.TAGGER, settings.vectors, settings.ngrams]
    generators: list[Generator] = [LexiconSubstitutes(lexicon)]
    if thesaurus := store.find(defaults.THESAURUS):
        generators.append(Fallback(ThesaurusSynonyms(Thesaurus.load())))
        used.append(thesaurus.name)
    generators.append(Fallback(Neighbours(space, lexicon, settings.neighbours)))
    features, weights = Features(settings, lexicon).modules, ranker.load_weights()
    learned = hashlib.sha256(ranker.WEIGHTS.read_bytes()).hexdigest()[:16]
    return System(
        analyser=SpanishAnalyser(lexicon, entities=False),
        generators=generators,
        adapters=[Inflector(lexicon), Guard(lexicon)],
        scorers=[ranker.Learned(name, features[name], weights[name]) for name in MODULES],
        combiner=ranker.KeepUnlessBetter(settings, lexicon),
        resources=defaults.fingerprints(*used) | {"weights": learned},
    )


RECIPES = [
    Recipe(
        "less-plus",
        Message(
            "The most accurate: a model-written lexicon, a choice of sense and a learned ranker."
        ),
        build,
        MODULES,
        settings=("vectors", "ngrams"),
    )
]
