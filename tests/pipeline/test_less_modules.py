from math import sqrt

import pytest

from simplifier.pipeline.generators.neighbours import Neighbours
from simplifier.pipeline.parts import Candidate
from simplifier.pipeline.rank import RankSum, ranks_of
from simplifier.pipeline.scorers.bf import BigramFrequency
from simplifier.pipeline.scorers.css import ContextSimilarity
from simplifier.pipeline.scorers.wf import WordFrequency
from simplifier.pipeline.scorers.wss import WordSimilarity
from simplifier.pipeline.settings import Settings


def candidates(*words):
    return [Candidate(word, word, "test") for word in words]


def test_neighbours_are_filtered_by_lemma_and_letters(analyse, lexicon, space_of):
    words = ["morada", "moradas", "casas", "casa", "casa-2", "vivienda", "lejos"]
    space = space_of({word: [10, step] for step, word in enumerate(words)})
    found = Neighbours(space, lexicon, 5).generate(analyse("Entró en su morada.", "morada"), [])
    assert [(candidate.word, candidate.dropped) for candidate in found] == [
        ("moradas", "same-lemma"),
        ("casas", ""),
        ("casa", "repeat"),
        ("casa-2", "not-letters"),
        ("vivienda", ""),
    ]


def test_word_similarity_is_the_cosine_with_the_target(analyse, space_of):
    scorer = WordSimilarity(space_of({"morada": [1, 0], "casa": [1, 1]}))
    values = scorer.score(analyse("Entró en su morada.", "morada"), candidates("casa", "nada"))
    assert values == [pytest.approx(1 / sqrt(2)), None]


def test_context_similarity_averages_content_words_within_two(analyse, space_of):
    rows = {"casa": [1, 0], "enorme": [1, 0], "fría": [0, 1], "una": [-1, 0], "vio": [-1, 0]}
    context = analyse("Vio una enorme morada fría y oscura.", "morada")
    assert ContextSimilarity(space_of(rows)).score(context, candidates("casa")) == [0.5]


def test_word_frequency_prefers_common_words(analyse):
    context = analyse("Entró en su morada.", "morada")
    common, rare, unseen = WordFrequency().score(context, candidates("casa", "morada", "xqzzk"))
    assert common > rare and unseen is None


class Table:
    COUNTS = {("su", "casa"): 10, ("casa", "vieja"): 4}

    def counts(self, grams):
        return [self.COUNTS.get(gram, 0) for gram in grams]


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("Entró en su morada vieja.", 7),
        ("Morada vieja y fría.", 4),
        ("Entró en su morada.", 10),
        ("Era su morada. Vieja y fría.", 10),
        ("Entró en su morada nueva.", 5),
        ("Una morada nueva.", None),
        ("Morada", None),
    ],
)
def test_bigram_frequency_at_the_middle_and_edges(analyse, sentence, value):
    scorer = BigramFrequency(Table())
    assert scorer.score(analyse(sentence, "morada"), candidates("casa")) == [value]


def test_equal_values_share_a_rank_and_missing_ones_get_10000():
    assert ranks_of([0.2, None, 0.9, 0.2, 0.1]) == [2, 10000, 1, 2, 4]


@pytest.mark.parametrize(("weights", "order"), [({}, "abc"), ({"wf": 3}, "bac")])
def test_the_lowest_rank_sum_wins_and_ties_keep_their_order(weights, order):
    found = candidates("c", "a", "b")
    for candidate, (wss, wf) in zip(found, [(1, 10000), (2, 3), (3, 2)], strict=True):
        candidate.ranks = {"wss": wss, "wf": wf}
    ranked = RankSum(Settings(weights=weights)).rank(None, found)
    assert "".join(candidate.word for candidate in ranked) == order
