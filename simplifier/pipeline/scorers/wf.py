"""WF, word frequency: frequent words are usually simpler."""

from collections.abc import Sequence
from functools import lru_cache

from simplifier.pipeline.parts import Candidate, Context
from simplifier.pipeline.settings import Settings


@lru_cache(maxsize=200_000)
def zipf(word: str, language: str = "es") -> float:
    """log10 of the occurrences per billion words in wordfreq; 0 for an unseen word."""
    import wordfreq

    return wordfreq.zipf_frequency(word, language)


class WordFrequency:
    name = "wf"

    def __init__(self, language: str = "es") -> None:
        self.language = language

    def score(self, context: Context, candidates: Sequence[Candidate]) -> list[float | None]:
        return [zipf(candidate.word, self.language) or None for candidate in candidates]


def create(settings: Settings) -> WordFrequency:
    return WordFrequency()
