from dataclasses import replace

import numpy as np
import pytest

from simplifier import systems
from simplifier.messages import UserError
from simplifier.ranking import causal, levels, scorers, training
from simplifier.ranking.slot import Slot
from simplifier.text import make_instance


def instance(sentence, target, options):
    return replace(make_instance(sentence, target), options=tuple(options.split(";")))


def ranked(name, item, **settings):
    (result,) = systems.load(name, settings).simplify([item])
    assert not result.error
    return result.words


@pytest.mark.parametrize(
    "sentence, target, options, filled",
    [
        ("He purchased it", "purchased", "purchase;take", "He took it"),
        ("has purchased it", "purchased", "purchase;take", "has taken it"),
        ("He seeks it", "seeks", "seek;look for", "He looks for it"),
        ("two infants slept", "infants", "infant;young child", "two young children slept"),
        ("two sofas fell", "sofas", "sofa;piece of furniture", "two pieces of furniture fell"),
        ("the brightest boy", "brightest", "bright;intelligent", "the most intelligent boy"),
        ("A vast plain", "vast", "vast;enormous", "An enormous plain"),
        ("They cut it", "cut", "cut;slice", "They slice it"),
        ("He runs it", "runs", "run;zxqv", "He zxqv it"),
    ],
)
def test_a_substitute_is_inflected_like_the_target(sentence, target, options, filled):
    item = instance(sentence, target, options)
    parts = Slot.of(item, "en").fill(item.options[-1], 4, 4)
    assert " ".join(token for part in parts for token in part) == filled


@pytest.mark.parametrize("name", ["annlor-context", "annlor-context-lm"])
def test_the_window_decides_which_neighbours_count(name):
    if missing := systems.recipe(name).unavailable():
        pytest.skip(str(missing))
    texts = ("It was big school", "It was big rain")
    items = [instance(text, "big", "heavy;high") for text in texts]
    assert [ranked(name, item, window="0/3")[0] for item in items] == ["high", "heavy"]
    assert ranked(name, items[0], window="3/0") == ranked(name, items[1], window="3/0")


def test_a_language_models_score_does_not_depend_on_the_other_passages():
    pytest.importorskip("torch", reason="the lm extra is not installed")
    model, short = causal.CausalModel(), ["a", "dog"]
    together = model.log_probabilities([short, ["a", "very", "unusual", "dog"]])
    assert together[0] == pytest.approx(model.log_probabilities([short])[0], abs=1e-3)


@pytest.mark.parametrize("name", ["rank-plus", "frequency"])
def test_spanish_is_ranked_by_spanish_frequencies(name):
    item = instance("Vive en una morada.", "morada", "morada;casa;domicilio")
    assert ranked(name, item, language="es") == ["casa", "domicilio", "morada"]


def test_words_that_frequency_has_not_seen_are_tied_last():
    assert ranked("frequency", instance("a big one", "big", "zxqv;big;qvzx")) == [
        "big",
        "zxqv = qvzx",
    ]


def test_the_svm_combines_rankers_scaled_within_the_instance():
    assert scorers.scale([2.0, 4.0, None]) == [0.5, 1, 0]
    item = instance("We procure food", "procure", "procure;get;obtain")
    assert ranked("annlor-svm", item, ngrams="en-web") == ["get", "obtain", "procure"]


@pytest.mark.parametrize("settings", [{"window": "9/9"}, {"order": 4}, {"language": "fr"}])
def test_a_setting_out_of_range_is_refused(settings):
    with pytest.raises(UserError):
        systems.load("rank-plus", settings)


@pytest.mark.parametrize("loss", ["logistic", "hinge"])
def test_the_learner_finds_a_hidden_order_but_not_one_that_only_a_family_has(loss):
    tables = np.random.default_rng(0).normal(size=(40, 5, 2))
    examples = [training.Example(str(n % 4), rows, rows @ [-2, 1]) for n, rows in enumerate(tables)]
    assert training.agreement(examples, training.held_out_points(examples, 0.1, loss)) > 0.95
    split = [training.Example(str(n % 2), r, r[:, 0] * (-1) ** n) for n, r in enumerate(tables)]
    assert training.agreement(split, training.held_out_points(split, 0.1, loss)) < -0.8


def test_a_words_level_depends_on_the_class_that_its_synonyms_show():
    assert levels.likeliest_class(["table", "postpone", "propose"]) == "verb"
    assert levels.likeliest_class(["table", "desk", "chart"]) == "noun"
    assert levels.level("table", "noun") < levels.level("table", "") < levels.level("table", "verb")
    assert levels.level("zzqx", "noun") == levels.HARDEST
