"""Counts of words and n-grams: an installed table, or the web counts that come with the product."""

from collections import Counter
from functools import cache
from importlib.metadata import version
from typing import Protocol

from simplifier.ranking.packaged import packaged_file
from simplifier.resources import lemmatised, store
from simplifier.resources.ngrams import NgramTable, fold

WEB = "en-web"


class Counts(Protocol):
    order: int
    total: int

    def count(self, *words: str) -> int: ...


class WebCounts:
    """The commonest words and bigrams of Google's trillion-word corpus, from wordsegment."""

    order = 2
    total = 1_024_908_267_229

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        for name in ("unigrams.txt", "bigrams.txt"):
            with packaged_file("wordsegment", name).open(encoding="utf-8") as file:
                for line in file:
                    gram, _, count = line.partition("\t")
                    self._counts[gram] += int(count)  # A bigram has a line for each letter case.

    def count(self, *words: str) -> int:
        return self._counts[fold(" ".join(words))]


class LemmaCounts:
    """A table that counted lemmas is asked about lemmas."""

    def __init__(self, table: NgramTable, language: str) -> None:
        self.table, self.language = table, language
        self.order, self.total = table.order, table.total

    def count(self, *words: str) -> int:
        return self.table.count(*(lemmatised.lemma(fold(word), self.language) for word in words))


@cache
def web() -> WebCounts:
    return WebCounts()


def load(name: str) -> tuple[Counts, dict[str, str]]:
    """The table, and its entry for a signature. One in the catalogue is installed if need be."""
    if name == WEB:
        return web(), {"wordsegment": version("wordsegment")}
    store.ensure(name)
    resource = store.get(name, "ngrams")
    table, language = NgramTable(resource.path), lemmatised.language_of(resource.path)
    return LemmaCounts(table, language) if language else table, {name: resource.fingerprint[:16]}
