"""N-gram tables that count lemmas in place of words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from simplifier.resources import ngram_builder
from simplifier.resources.ngram_builder import Batch
from simplifier.resources.ngrams import fold

_MARKER = "lemmatised.txt"


@lru_cache(maxsize=500_000)
def lemma(word: str, language: str) -> str:
    import simplemma

    found = fold(simplemma.lemmatize(word, language))
    return word if " " in found else found


def build(folder: Path, batches: Iterable[Batch], min_count: int, language: str) -> None:
    ngram_builder.build(folder, _lemmatised(batches, language), min_count)
    (folder / _MARKER).write_text(language)


def language_of(folder: Path) -> str:
    """The language in which the table was lemmatised; empty if it counts plain words."""
    return (folder / _MARKER).read_text() if (folder / _MARKER).exists() else ""


def _lemmatised(batches: Iterable[Batch], language: str) -> Iterator[Batch]:
    for batch in batches:
        merged: Counter[str] = Counter()
        for gram, count in batch.items():
            merged[" ".join(lemma(word, language) for word in gram.split())] += count
        yield merged
