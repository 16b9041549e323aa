import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier.evaluation.metrics import METRICS, evaluate, matches, score_instance
from simplifier.formats import read_instances, read_predictions
from simplifier.instances import Instance
from simplifier.messages import UserError


def score(gold, candidates):
    return dict(zip(METRICS, score_instance("t", gold, candidates), strict=True))


def test_target_and_repeats_are_dropped_before_ranks_are_counted():
    values = score("tttaab", "txxbba")  # Scored as x, b, a.
    assert values["map@3"] == pytest.approx((1 / 2 + 2 / 3) / 3)
    assert values["map@10"] == pytest.approx((1 / 2 + 2 / 3) / 10)
    assert [values[k] for k in ("acc@1", "potential@3", "acc@2@top1", "acc@3@top1")] == [0, 1, 0, 1]


def test_every_word_tied_for_most_votes_is_a_top_word():
    assert score("aabbc", "b")["acc@1@top1"] == 1


@pytest.mark.parametrize(
    ("candidates", "expected"),
    [("ta", [1, 0, 0]), ("a", [1, 1, 1]), ("A", [0, 0, 1]), ("", [0] * 3)],
)
def test_precision_accuracy_and_change_keep_the_target(candidates, expected):
    assert list(score("ta", candidates).values())[-3:] == expected


def test_matches_mark_what_the_scores_count():
    assert matches("t", "ta", "taAx") == [False, True, False, False]


def test_missing_line_is_a_miss_and_no_gold_is_left_out():
    with_gold, without = Instance("t", "t", 0, ("a",)), Instance("t", "t", 0)
    scores = evaluate([with_gold, with_gold, without], [["a"], None, None])
    assert (scores.values["acc@1"], scores.count, scores.missing, scores.without_gold) == (
        0.5,
        2,
        1,
        1,
    )
    with pytest.raises(UserError, match="no gold"):
        evaluate([without], [["a"]])


WORDS = st.lists(st.sampled_from("tabcdefghijklm"), max_size=20)


@settings(derandomize=True, deadline=None)
@given(WORDS, WORDS)
def test_map_and_potential_follow_their_definitions(gold, candidates):
    values = score(gold, candidates)
    hits = [word in gold for word in sorted(set(candidates) - {"t"}, key=candidates.index)]
    for k in (3, 5, 10):
        precisions = [sum(hits[: n + 1]) / (n + 1) for n, hit in enumerate(hits[:k]) if hit]
        assert values[f"map@{k}"] == pytest.approx(sum(precisions) / k)
        assert values[f"potential@{k}"] == any(hits[:k])
    assert values["accuracy"] == values["precision"] * values["change"]


@pytest.mark.parametrize(
    ("folder", "gold", "expected", "output"),
    [
        ("tsar2022", "es_dev_gold.tsv", "es_dev_expected.json", "es_dev_outputs/{}.tsv"),
        ("alexsis", "dev.tsv", "dev_expected.json", "dev_{}_candidates.txt"),
    ],
)
def test_published_outputs_get_their_reference_scores(shared, folder, gold, expected, output):
    data = shared / "data" / folder
    instances = read_instances((data / gold).read_bytes()).strict()
    for system, values in json.loads((data / expected).read_text()).items():
        predictions = read_predictions((data / output.format(system)).read_bytes(), instances)
        scores = evaluate(instances, predictions).values
        assert [key for key in METRICS if key in values] == list(values)
        assert {key: scores[key] for key in values} == pytest.approx(values, abs=0.0001)
