"""Systems that order given words: ANNLOR (Ligozat et al. 2012), its baseline, and rank-plus."""

from importlib.metadata import version
from typing import TYPE_CHECKING

from simplifier.messages import Message
from simplifier.pipeline.settings import Settings
from simplifier.recipes import Recipe, lm_missing

if TYPE_CHECKING:
    from simplifier.pipeline.parts import Scorer
    from simplifier.pipeline.system import System

WORDFREQ = "wordfreq"
SIMPLE_WIKIPEDIA = "en-simplewiki"
WEB = "en-web"

FREQUENCY = {"wf": Message("Word frequency (WF)")}
SIMPLE = {"simple": Message("Frequency in Simple English Wikipedia")}
WINDOW = {"window": Message("Probability in its window")}


def _counted(settings: Settings, module: str) -> "System":
    from simplifier.ranking import parts, scorers, tables

    table, resources = tables.load(settings.ngrams)
    scorer = scorers.TableFrequency(module, table, settings.order)
    return parts.ranker(settings, [scorer], resources)


def frequency(settings: Settings) -> "System":
    from simplifier.pipeline.scorers.wf import WordFrequency
    from simplifier.ranking import parts

    if settings.ngrams != WORDFREQ:
        return _counted(settings, "wf")
    return parts.ranker(settings, [WordFrequency(settings.language)], {WORDFREQ: version(WORDFREQ)})


def in_context(settings: Settings) -> "System":
    from simplifier.ranking import parts, scorers, tables

    table, resources = tables.load(settings.ngrams)
    scorer = scorers.WindowProbability("window", scorers.BackoffModel(table), settings.window)
    return parts.ranker(settings, [scorer], resources | {"lemminflect": version("lemminflect")})


def in_context_lm(settings: Settings) -> "System":
    from simplifier.ranking import causal, parts, scorers

    model = causal.CausalModel()
    scorer = scorers.WindowProbability("window", model, settings.window)
    resources = model.fingerprints | {"lemminflect": version("lemminflect")}
    return parts.ranker(settings, [scorer], resources)


def svm_inputs(settings: Settings) -> tuple[list["Scorer"], dict[str, str]]:
    """The rankers that the SVM combines, and their resources."""
    systems = [
        _counted(settings, "simple"),
        in_context(Settings(ngrams=WEB)),
        frequency(Settings(ngrams=WORDFREQ)),
    ]
    resources = {name: value for system in systems for name, value in system.resources.items()}
    return [system.scorers[0] for system in systems], resources


def svm(settings: Settings) -> "System":
    from simplifier.ranking import default, parts, scorers

    inputs, resources = svm_inputs(settings)
    weights = default.fitted("en-svm")["weights"]
    scaled = [scorers.Scaled(scorer, weights) for scorer in inputs]
    return parts.ranker(settings, scaled, resources | default.fingerprints("en"))


def rank_plus(settings: Settings) -> "System":
    from simplifier.ranking import default, features, parts, scorers

    language = settings.language
    modules = [scorers.Fitted(name, language) for name in features.MODULES[language]]
    return parts.ranker(settings, modules, default.fingerprints(language))


RECIPES = [
    Recipe(
        "rank-plus",
        Message("Our best ranker: frequency and length and, in English, ratings and context."),
        rank_plus,
        {
            "frequency": Message("Frequency of the word"),
            "shape": Message("Words and syllables"),
            "family": Message("Frequency of its lemma (Spanish)"),
            "rated": Message("Rated complexity (English)"),
            "context": Message("Fit with its neighbours (English)"),
            "original": Message("Being the original word (English)"),
        },
        settings=("language",),
        languages=("en", "es"),
        task="rank",
    ),
    Recipe(
        "frequency",
        Message("The baseline: the more frequent word is the simpler."),
        frequency,
        FREQUENCY,
        settings=("language", "ngrams", "order"),
        defaults={"ngrams": WORDFREQ},
        languages=("en", "es", "pt", "ca", "fr", "de", "it"),
        task="rank",
    ),
    Recipe(
        "annlor-simple",
        Message("ANNLOR: frequency in Simple English Wikipedia."),
        lambda settings: _counted(settings, "simple"),
        SIMPLE,
        settings=("ngrams", "order"),
        defaults={"ngrams": SIMPLE_WIKIPEDIA},
        languages=("en",),
        task="rank",
    ),
    Recipe(
        "annlor-context",
        Message("ANNLOR: the inflected word among its neighbours, by an n-gram table."),
        in_context,
        WINDOW,
        settings=("ngrams", "window"),
        defaults={"ngrams": WEB},
        languages=("en",),
        task="rank",
    ),
    Recipe(
        "annlor-context-lm",
        Message("ANNLOR: the inflected word among its neighbours, by a small language model."),
        in_context_lm,
        WINDOW,
        settings=("window",),
        languages=("en",),
        task="rank",
        unavailable=lm_missing,
    ),
    Recipe(
        "annlor-svm",
        Message("ANNLOR: a pairwise linear SVM over the other rankers."),
        svm,
        SIMPLE | WINDOW | FREQUENCY,
        settings=("ngrams",),
        defaults={"ngrams": SIMPLE_WIKIPEDIA},
        languages=("en",),
        task="rank",
    ),
]
