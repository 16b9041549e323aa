import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from simplifier import formats
from simplifier.evaluation import intervals, significance
from simplifier.evaluation.measures import MEASURES

SUBSTITUTE, RANK = MEASURES["substitute"], MEASURES["rank"]


def pair_counts(seed, size=60, skill=0.6):
    chance, pairs = np.random.default_rng(seed), np.random.default_rng(0).integers(3, 20, size)
    return np.stack([pairs, chance.binomial(pairs, skill), chance.binomial(pairs, 0.2)], 1) * 1.0


def p_value(measure, metric, first, second):
    return significance.p_value(measure, metric, *map(significance.signed_means, (first, second)))


def hits(values):
    return np.repeat(np.array(values, float)[:, None], SUBSTITUTE.width, axis=1)


@pytest.fixture(scope="module")
def published_rows(shared):
    folder = shared / "data/tsar2022"
    instances = formats.read_instances((folder / "es_dev_gold.tsv").read_bytes()).strict()
    outputs = (folder / f"es_dev_outputs/{name}.tsv" for name in ("less", "lsbert"))
    found = (formats.read_predictions(path.read_bytes(), instances) for path in outputs)
    return [SUBSTITUTE.rows(zip(instances, words, strict=True)) for words in found]


def test_intervals_agree_with_scipy(published_rows):
    rows = published_rows[0]
    theirs = stats.bootstrap((rows,), np.mean, method="percentile", batch=500, random_state=1)
    ours = np.array(list(intervals.bootstrap(SUBSTITUTE, rows).values()))
    one_instance = 1 / len(rows)
    assert pytest.approx(np.array(theirs.confidence_interval), abs=1.01 * one_instance) == ours.T


def test_kappas_interval_resamples_whole_instances_as_scipy_does():
    rows = pair_counts(1)

    def kappa(*columns, axis):
        return RANK.finish(np.stack([column.mean(axis) for column in columns], -1))[..., 0]

    theirs = stats.bootstrap(tuple(rows.T), kappa, paired=True, method="percentile", random_state=1)
    ours = intervals.bootstrap(RANK, rows)["kappa"]
    assert ours == pytest.approx(tuple(theirs.confidence_interval), abs=0.004)


def test_intervals_ignore_the_order_of_rows_and_rows_without_gold():
    rows = pair_counts(2)
    padded = np.concatenate([rows[::-1], np.full((5, 3), np.nan)])
    assert intervals.bootstrap(RANK, padded) == intervals.bootstrap(RANK, rows)
    assert intervals.bootstrap(RANK, padded[-5:]) == {}


@pytest.mark.parametrize("metric", ["acc@1", "map@3", "accuracy"])
def test_p_values_agree_with_scipy(published_rows, metric):
    first, second = (rows[:, list(SUBSTITUTE.labels).index(metric)] for rows in published_rows)
    theirs = stats.permutation_test(
        (first - second,), np.mean, permutation_type="samples", n_resamples=30_000, random_state=1
    )
    assert p_value(SUBSTITUTE, metric, *published_rows) == pytest.approx(theirs.pvalue, abs=0.025)


@pytest.mark.parametrize(("wins", "losses"), [(3, 0), (9, 2), (40, 25), (5, 5)])
def test_right_or_wrong_gives_the_exact_sign_test(wins, losses):
    first, second = [1] * wins + [0] * losses + [1] * 7, [0] * wins + [1] * losses + [1] * 7
    exact = stats.binomtest(wins, wins + losses).pvalue
    assert p_value(SUBSTITUTE, "acc@1", hits(first), hits(second)) == pytest.approx(
        exact, abs=0.015
    )


def test_kappas_test_equals_swapping_rows_one_by_one():
    first, second = pair_counts(1), pair_counts(2, skill=0.63)
    swaps = np.random.default_rng(3).random((20_000, len(first), 1)) < 0.5
    one, other = np.where(swaps, second, first), np.where(swaps, first, second)
    gaps = RANK.finish(one.mean(axis=1)) - RANK.finish(other.mean(axis=1))
    seen = RANK.totals(first)["kappa"] - RANK.totals(second)["kappa"]
    expected = np.mean(abs(gaps) >= abs(seen))
    assert 0.02 < expected < 0.9
    assert p_value(RANK, "kappa", first, second) == pytest.approx(expected, abs=0.02)
    assert p_value(RANK, "kappa", first, first) == 1


def test_holm_follows_the_textbook():
    assert significance.holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert significance.holm([]) == []


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.floats(0, 1), max_size=8))
def test_holm_lies_between_no_correction_and_bonferroni(p_values):
    for plain, adjusted in zip(p_values, significance.holm(p_values), strict=True):
        assert plain <= adjusted <= min(1, plain * len(p_values))


def test_the_largest_family_of_tests_can_still_find_a_difference():
    pairs = significance.MOST_SYSTEMS * (significance.MOST_SYSTEMS - 1) / 2
    assert pairs * p_value(SUBSTITUTE, "acc@1", hits([1] * 50), hits([0] * 50)) < significance.LEVEL
