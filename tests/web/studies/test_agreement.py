import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier.evaluation import agreement, kappa

# Krippendorff, "Computing Krippendorff's Alpha-Reliability" (2011): 4 observers and 12 units.
UNITS = ["111", "2232", "3333", "3333", "2222", "1234", "4444", "1121", "2222", "555", "11", "3"]


@pytest.mark.parametrize(
    ("level", "published"), [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849)]
)
def test_alpha_matches_the_published_example(level, published):
    found = agreement.alpha([list(map(int, unit)) for unit in UNITS], level)
    assert (round(found.value, 3), found.items) == (published, 11)


@given(st.lists(st.lists(st.integers(1, 5), max_size=5), max_size=8))
@settings(derandomize=True, deadline=None)
def test_alpha_is_a_number_up_to_one_or_has_a_reason(items):
    found = agreement.alpha(items, "ordinal")
    assert (found.value is None) == (found.reason is not None)
    assert found.value is None or (math.isfinite(found.value) and found.value <= 1)


def test_undefined_agreement_says_why():
    assert "two people" in str(agreement.alpha([[1], [2]]).reason)
    assert "same" in str(agreement.alpha([[1, 1], [1, 1]]).reason)
    assert "tied" in str(agreement.ranking_kappa([[[["a", "b"]], [["a", "b"]]]]).reason)


def test_ranking_kappa_pools_every_two_people():
    a, b, c = [["x"], ["y"], ["z"]], [["x", "y"], ["z"]], [["z"], ["y"], ["x"]]
    expected = kappa.kappa([(a, b), (a, c), (b, c)])
    assert agreement.ranking_kappa([[a, b, c], [a]]).value == pytest.approx(expected)


def test_overlap_is_the_mean_share_of_common_words():
    items = [[frozenset("ab"), frozenset("bc")], [frozenset(), frozenset()]]
    assert agreement.overlap(items).value == pytest.approx((1 / 3 + 1) / 2)
