"""Spanish inflection and analysis by rule; the irregular classes are in data/morphology."""

from simplifier.morphology.analysis import Reading, readings
from simplifier.morphology.derivation import adverb_of, base_forms
from simplifier.morphology.features import parse_features
from simplifier.morphology.generation import inflect
from simplifier.morphology.nominals import apocope, has_feminine, is_common_gender, noun_gender
from simplifier.morphology.spelling import match_case, starts_with_stressed_a, strip_accents

__all__ = [
    "Reading",
    "adverb_of",
    "apocope",
    "base_forms",
    "has_feminine",
    "inflect",
    "is_common_gender",
    "match_case",
    "noun_gender",
    "parse_features",
    "readings",
    "starts_with_stressed_a",
    "strip_accents",
]
