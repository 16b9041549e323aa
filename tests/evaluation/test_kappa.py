import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier.evaluation.kappa import kappa
from simplifier.evaluation.measures import MEASURES
from simplifier.formats import semeval
from simplifier.instances import Instance
from simplifier.rankings import to_cells

RANK = MEASURES["rank"]


def grouped(places):
    return [[f"w{n}" for n, at in enumerate(places) if at == p] for p in sorted(set(places))]


four_words = st.lists(st.integers(0, 3), min_size=4, max_size=4).map(grouped)


@pytest.mark.parametrize("name, value", [("SF", 0.398632), ("NC", 0.050212), ("RAND", 0.016409)])
def test_the_trial_baselines_get_their_official_scores(shared, name, value):
    folder = shared / "data/semeval2012/trial"
    files = ("contexts.xml", "substitutions", "substitutions.gold-rankings")
    instances = semeval.read(*((folder / file).read_bytes() for file in files)).strict()
    found = semeval.read_predictions((folder / f"{name}-out").read_bytes(), instances)
    totals = RANK.totals(RANK.rows(zip(instances, found, strict=True)))
    assert totals["kappa"] == pytest.approx(value, abs=1e-6)


def test_ties_lower_the_chance_of_agreeing():
    # Two of three pairs agree; t = 1/6, so chance is 3/8.
    assert kappa([([["a", "b"], ["c"]], [["a"], ["b"], ["c"]])]) == pytest.approx(7 / 15)


def test_leaving_out_a_word_is_no_better_than_misplacing_it():
    gold = [["a"], ["b"], ["c"]]
    assert kappa([([["a"], ["b"]], gold)]) == kappa([([["c"], ["a"], ["b"]], gold)])


def test_nothing_to_compare_is_zero_and_all_ties_is_one():
    assert kappa([]) == kappa([([["a"]], [["a"]])]) == 0
    assert kappa([([["a", "b"]], [["b", "a"]])]) == 1


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.tuples(four_words, four_words), min_size=1, max_size=5))
def test_it_is_symmetric_and_the_measure_agrees_with_it(pairs):
    value = kappa(pairs)
    assert kappa((b, a) for a, b in pairs) == pytest.approx(value)
    assert kappa((a, a) for a, _ in pairs) == pytest.approx(1)
    rows = RANK.rows((Instance("x", "x", 0, to_cells(gold)), to_cells(a)) for a, gold in pairs)
    means = np.tile(rows.mean(axis=0), (2, 1))
    assert RANK.finish(means) == pytest.approx(np.full((2, 1), value))
