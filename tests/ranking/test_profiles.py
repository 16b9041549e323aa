import json
import random
from dataclasses import replace
from statistics import mean

import pytest

from simplifier import api, systems
from simplifier.messages import UserError
from simplifier.ranking import calibration, fitting, simulation
from simplifier.ranking.fitting import Judgment
from simplifier.ranking.profile import HARD, Profile
from simplifier.ranking.simulation import READERS, SimulatedReader, true_kappa
from simplifier.text import make_instance

SETS = simulation.synonym_sets(500)
ASKED, HELD_OUT = SETS[:350], SETS[350:]


def rankings(name, seed):
    reader = SimulatedReader(Profile(weights=READERS[name]), 1.0, random.Random(seed))
    return [reader.rank(words) for words in reader.chance.sample(ASKED, 50)]


@pytest.mark.parametrize("name", READERS)
def test_fifty_rankings_close_half_the_gap_to_a_simulated_reader_or_lose_nothing(name):
    truth = Profile(weights=READERS[name])
    fitted = (fitting.fit(rankings(name, seed), Profile()) for seed in range(16))
    after = mean(true_kappa(profile, truth, HELD_OUT) for profile in fitted)
    assert after >= min((true_kappa(Profile(), truth, HELD_OUT) + 1) / 2, 0.99)


def test_a_profile_is_called_better_only_when_held_out_answers_show_it():
    different, alike = (
        [fitting.cross_validate(rankings(name, seed), Profile()) for seed in range(5)]
        for name in ("long words are hard", "like the default")
    )
    assert sum(found.better for found in different) >= 3
    assert all(found.profile > found.default for found in different if found.better)
    assert not any(found.better for found in alike)


def test_what_a_reader_knows_does_not_help_to_predict_the_answers_that_told_it():
    judgments = [Judgment([(words[0], words[1])]) for words in ASKED[:4]]
    told = Profile(known=[words[0] for words in ASKED[:4]], hard=[w[1] for w in ASKED[:4]])
    assert fitting.cross_validate(judgments, told) == fitting.cross_validate(judgments, Profile())


def test_no_judgment_or_one_odd_one_leaves_the_default():
    odd = Judgment([("morada", "hogar")])
    assert fitting.fit([], Profile()) == fitting.fit([odd], Profile()) == Profile()
    assert fitting.cross_validate([Judgment([("casa", "Casa")])], Profile()) is None


def test_a_word_that_a_reader_keeps_preferring_gets_its_own_points():
    own = [Judgment([("morada", other)]) for other in ("casa", "hogar", "vivienda", "piso")]
    assert fitting.fit(rankings("like the default", 1) + own, Profile()).words["morada"] > 0


@pytest.mark.parametrize("language", ["es", "en"])
def test_a_calibration_repeats_no_word_and_finds_the_trait(language):
    truth = Profile(language, weights={"short": 2.5})
    answers = SimulatedReader(truth, 0.5, random.Random(0)).calibrate(calibration.QUESTIONS)
    assert len({word for answer in answers for word in answer.pairs[0]}) == 60
    weights = fitting.fit(answers, Profile(language)).weights
    assert max(weights, key=weights.get) == "short"


def test_difficulty_follows_the_default_until_the_reader_or_project_says_otherwise():
    assert Profile().difficulty("casa") < HARD < Profile().difficulty("exiguas")
    assert Profile("en").difficulty("house") < HARD < Profile("en").difficulty("exiguous")
    told = Profile.from_dict({"easy": ["Exiguo", "casa"], "hard": ["CASA"]})
    assert (told.difficulty("exiguas", "exiguo"), told.difficulty("Casa")) == (0, 1)
    assert Profile(corpus={"exiguo": 5.5}).difficulty("exiguo") < Profile().difficulty("exiguo")


@pytest.mark.parametrize("name", ["less", "less-plus"])
def test_a_profile_reorders_substitutes_and_is_named_in_the_signature(name):
    usual = api.simplify("Fue una tarea ardua.", "ardua", name).words
    word = next(word for word in usual if word in ("difícil", "complicada"))
    profile = json.loads(json.dumps(Profile(name="Ana", version=3, hard=[word]).to_dict()))
    own = api.simplify("Fue una tarea ardua.", "ardua", name, {"profile": profile}).words
    assert own.index(word) > usual.index(word)
    assert sorted(own) == sorted(usual) and own[6:] == usual[6:]
    signature = systems.load(name, {"profile": profile}).signature["profile"]
    assert (signature["name"], signature["version"]) == ("Ana", 3)
    assert "profile" not in systems.load(name).signature


def test_the_glossarys_substitute_comes_first_and_agrees_with_the_sentence():
    settings = {"profile": {"glossary": {"arduo": ["costoso", "que cuesta mucho"]}}}
    first = api.simplify("Son tareas arduas.", "arduas", settings=settings).candidates[0]
    assert (first.word, first.definition) == ("costosas", "que cuesta mucho")


def test_a_profile_breaks_a_ranking_systems_ties():
    item = replace(make_instance("a big one", "big"), options=("zxqv", "qvzx"))
    system = systems.load("frequency", {"profile": {"language": "en", "known": ["qvzx"]}})
    assert next(system.simplify([item])).words == ["qvzx", "zxqv"]


@pytest.mark.parametrize(
    "profile",
    [
        {"language": "en"},
        {"language": ["es"]},
        {"weights": {"short": float("nan")}},
        {"weights": {"colour": 1}},
        {"easy": "casa"},
        {"glossary": {"a": "bc"}},
        {"other": 1},
    ],
)
def test_a_bad_profile_is_refused(profile):
    with pytest.raises(UserError, match="profile"):
        systems.settings_for("less", {"profile": profile})
