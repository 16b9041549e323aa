import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier.morphology import Reading, base_forms, inflect, noun_gender, readings, tables
from simplifier.morphology.features import CELLS, features_of
from simplifier.morphology.verb_classes import models

LISTED = [*models("irregular_verbs"), *models("participles")] + [
    verb for name, verbs in tables.sections("stem_changes").items() for verb in verbs
]
VERBS = sorted({v for v in LISTED if v.endswith(("ar", "er", "ir", "ír")) and v[0] != "-"})
VERBS += ["mantener", "conducir", "sonreír", "construir", "argüir", "teñir", "coger", "delinquir"]
SEEDED = settings(derandomize=True, deadline=None, max_examples=400)


def only(*entries):
    return lambda lemma, upos: f"{lemma}/{upos}" in entries


@SEEDED
@given(st.sampled_from(VERBS), st.sampled_from(CELLS), st.sampled_from(["", "nos", "se lo", "os"]))
def test_every_generated_verb_form_is_read_back(verb, cell, pronouns):
    clitics = tuple(pronouns.split()) if cell[0] in ("Inf", "Ger", "Command") else ()
    form = inflect(verb, "VERB", features_of(cell), clitics)
    assert Reading(verb, "VERB", features_of(cell), clitics) in readings(form, only(f"{verb}/VERB"))


@SEEDED
@given(st.text("aeiouáíübcgqrsnlz -A1İ", max_size=9), st.sampled_from(CELLS))
def test_any_text_is_handled(text, cell):
    for upos in ("NOUN", "ADJ", "VERB"):
        assert bool(inflect(text, upos, features_of(cell)).strip()) == bool(text.strip())
    assert noun_gender(text) in ("Masc", "Fem")
    assert all(base for base, _ in base_forms(text))
    assert all(reading.lemma for reading in readings(text, lambda lemma, upos: True))


@pytest.mark.parametrize(
    ("form", "lemma", "upos"),
    [
        ("actrices", "actor", "NOUN"),
        ("jóvenes", "joven", "NOUN"),
        ("caracteres", "carácter", "NOUN"),
        ("inglesas", "inglés", "ADJ"),
        ("gran", "grande", "ADJ"),
        ("cantase", "cantar", "VERB"),
        ("hay", "haber", "VERB"),
        ("ha", "haber", "VERB"),
    ],
)
def test_a_reading_gives_its_word_back(form, lemma, upos):
    found = readings(form, only(f"{lemma}/{upos}"))
    assert {inflect(r.lemma, r.upos, r.features, r.clitics) for r in found} == {form}


def test_ambiguous_word_has_every_reading():
    found = readings("fue", only("ser/VERB", "ir/VERB"))
    assert {reading.lemma for reading in found} == {"ser", "ir"}


def test_second_participle_is_recognised():
    assert [r.lemma for r in readings("imprimidas", only("imprimir/VERB"))] == ["imprimir"]


def test_lookalikes_are_not_readings():
    assert readings("puerta", only("puerto/NOUN")) == []
    assert readings("pensa", only("pensar/VERB")) == []
