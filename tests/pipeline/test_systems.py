from dataclasses import replace
from importlib.metadata import EntryPoint

import pytest

from simplifier import api, systems
from simplifier.messages import UserError
from simplifier.pipeline import scorers
from simplifier.text import make_instance


class Shortest:
    name = "shortest"

    def __init__(self, settings=None):
        pass

    def score(self, context, candidates):
        if context.word == "falla":
            raise ValueError("no")
        return [-len(candidate.word) for candidate in candidates]


def test_less_ranks_the_target_among_its_candidates_with_every_module():
    result = api.simplify("Los médicos erradicaron la viruela.", "erradicaron", "less")
    assert {"erradicaron", "eliminaron"} <= set(result.words)
    for candidate in result.candidates:
        assert list(candidate.ranks) == ["wss", "css", "wf", "bf"]
        assert candidate.score == sum(candidate.ranks.values())


def test_the_signature_names_system_settings_resources_and_version():
    signature = systems.load("less", {"neighbours": 5}).signature
    assert (signature["system"], signature["settings"]["neighbours"]) == ("less", 5)
    assert {"es-tagger", "es-default", "es-conha19"} <= set(signature["resources"])
    assert signature["version"]


def test_a_failing_instance_leaves_the_others_whole():
    system = replace(systems.load("less"), scorers=[Shortest()])
    instances = [make_instance(f"Es una {word}.", word) for word in ("casa", "falla", "mesa")]
    results = list(system.simplify(instances))
    assert [result.error for result in results] == ["", "ValueError: no", ""]
    assert results[0].words and results[2].words


def test_another_package_adds_a_scorer_through_an_entry_point(monkeypatch):
    entry = EntryPoint("shortest", "", scorers.GROUP)
    monkeypatch.setattr(EntryPoint, "load", lambda self: Shortest)
    monkeypatch.setattr(scorers, "entry_points", lambda group, name: [entry])
    weights = {"shortest": 1, "wss": 0, "css": 0, "wf": 0, "bf": 0}
    words = api.simplify("Es una vivienda.", "vivienda", "less", {"weights": weights}).words
    assert len(words) > 5 and words == sorted(words, key=len)


@pytest.mark.parametrize(
    "settings",
    [
        {"neighbours": 0},
        {"neighbors": 3},
        {"weights": {"wf": -1}},
        {"weights": {"xx": 1}},
        {"vectors": 1},
    ],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(UserError):
        systems.load("less", settings)


@pytest.mark.parametrize(
    ("sentence", "target"),
    [
        ("Vivo en una casa.", "casa"),
        ("Pidió una hipoteca al banco.", "hipoteca"),
        ("Habló con Pedro Delgado ayer.", "Delgado"),
        ("La obra se llevó a cabo ayer.", "cabo"),
        ("Compró un xqzzkw nuevo.", "xqzzkw"),
    ],
)
def test_less_plus_keeps_a_word_when_nothing_is_right_and_simpler(sentence, target):
    assert api.simplify(sentence, target).words[0] == target


def test_less_plus_chooses_the_sense_from_the_sentence():
    pay = api.simplify("El cliente abonó la factura del banco con su tarjeta.", "abonó").words
    soil = api.simplify(
        "El agricultor abonó la tierra del huerto para sembrar plantas.", "abonó"
    ).words
    assert pay[0] == "pagó"
    assert soil.index("fertilizó") < pay.index("fertilizó")
