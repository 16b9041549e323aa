import numpy as np
import pytest

from simplifier.ranking.profile import Profile
from simplifier.writing import cwi, exports, readability
from simplifier.writing.aid import Aid, mark_text
from simplifier.writing.audience import Audience

HOME = "morada | nf | lugar donde se vive: hogar, casa"


def marked(text, level=3, **audience):
    readers = Audience(**audience)
    return [m.word for p in mark_text(text, readers) for m, _ in readers.hard_words(p, level)]


def place_of(text, word, **audience):
    aid = Aid(Audience(**audience))
    passage = mark_text(text, aid.audience)[0]
    return aid, aid.place(passage, next(m for m in passage.marks if m.word == word))


def test_hardness_reaches_its_target_on_the_development_set(shared):
    rows = cwi.read((shared / "data/cwi2018/es_dev.tsv").read_bytes())
    labels = np.array([int(row.label) for row in rows])
    assert cwi.macro_f1(labels, cwi.predict([row._replace(label="") for row in rows])) >= 0.79


def test_macro_f1_is_the_mean_of_both_classes():
    found = cwi.macro_f1(np.array([1, 1, 1, 0]), np.array([1, 1, 0, 0]))
    assert found == pytest.approx((4 / 5 + 2 / 3) / 2)


def test_rare_words_are_hard_and_the_level_says_how_many_are_marked():
    text = "La casa tiene un estipendio exiguo."
    assert marked(text) == ["estipendio", "exiguo"]
    assert marked(text, 5) == ["casa", "tiene", "estipendio", "exiguo"]


def test_a_set_phrase_is_one_mark():
    assert "llevaron a cabo" in marked("Ayer llevaron a cabo el plan.", 5)
    assert "en aras del" in marked("Lo hizo en aras del bien.", 5)


@pytest.mark.parametrize(
    "text",
    [
        "con Eustaquio Morada y el INSS",
        "Eustaquio Morada",
        "de 1.234,50 a 3º, 500mg o veintisiete",
        "en la calle del Estipendio 4, piso 2",
        "en https://sede.example/estipendio/exiguo o en estipendio@correo.example",
        "con `estipendio exiguo`",
        "```\nestipendio exiguo\n\notro estipendio\n```\n",
    ],
)
def test_names_numbers_addresses_and_code_are_left_alone(text):
    assert marked(text, 5) == []


def test_a_heading_in_capitals_and_a_sentences_first_word_are_considered():
    assert marked("PAGO DEL ESTIPENDIO\n\nEfectúe el pago.") == ["ESTIPENDIO", "Efectúe"]


def test_a_protected_term_is_left_alone_in_any_case_and_form():
    text = "Cobra estipendios y una pension no contributiva."
    assert marked(text, protected=["Estipendio", "pensión no contributiva"], level=5) == ["Cobra"]


def test_a_change_that_would_alter_a_protected_term_is_not_offered():
    _, place = place_of("Vio la morada rústica.", "morada", protected=["rústica"], overrides=[HOME])
    assert {s.lemma: bool(s.problem) for s in place.suggestions()} == {"hogar": True, "casa": False}


def test_the_profile_decides_what_its_reader_finds_hard():
    profile = Profile(known=["estipendio"], hard=["casa"])
    assert marked("Las casas dan un estipendio.", profile=profile) == ["casas"]


def test_the_glossary_outranks_the_lexicon_and_is_inflected():
    profile = Profile(glossary={"morada": ["piso", "donde vive usted"]})
    aid, place = place_of("Vio las moradas antiguas.", "moradas", profile=profile)
    assert place.definitions()[0] == "donde vive usted"
    assert aid.accept(place, place.suggestions()[0]).after == "Vio los pisos antiguos."


def test_a_phrase_of_the_glossary_is_marked_and_replaced_whole():
    profile = Profile(glossary={"unidad de convivencia": ["hogar", ""]})
    aid, place = place_of(
        "Es de la unidad de convivencia.", "unidad de convivencia", profile=profile
    )
    assert aid.accept(place, place.suggestions()[0]).after == "Es del hogar."


def test_only_a_sense_that_is_not_in_doubt_is_changed_unseen():
    aid, place = place_of("El curso es arduo. Se procederá al abono.", "abono")
    assert [change.word for change in aid.simplify(place.passage)] == ["arduo"]


def test_two_choices_in_one_phrase_agree_with_each_other():
    aid, place = place_of("Dejó la vetusta morada.", "morada")
    aid.accept(place, place.typed("hogar")[0])
    place = aid.place(place.passage, next(m for m in place.passage.marks if m.word == "vetusta"))
    assert aid.accept(place, place.typed("viejo")[0]).after == "Dejó el viejo hogar."


@pytest.mark.parametrize("typed", ["enviar", "enviarán", "envía"])
def test_a_typed_word_is_fitted_from_any_of_its_forms(typed):
    _, place = place_of("Le remitirán la carta.", "remitirán")
    assert place.typed(typed)[0].word == "enviarán"
    assert place.typed(typed)[-1].word == typed


def test_a_gloss_does_not_get_in_the_way_of_later_changes():
    aid, place = place_of("Vio la morada antigua.", "morada")
    assert aid.keep(place, "la casa", gloss=True).after == "Vio la morada (la casa) antigua."
    place = aid.place(place.passage, place.mark)
    assert aid.accept(place, place.typed("hogar")[0]).after == "Vio el hogar antiguo."


def test_a_rewritten_sentence_is_marked_again():
    aid, place = place_of("Hola. Vio la morada. Adiós.", "morada")
    aid.rewrite(place, "Vio el estipendio.")
    assert place.passage.text == "Hola. Vio el estipendio. Adiós."
    words = [mark.word for mark, _ in aid.audience.hard_words(place.passage)]
    assert "estipendio" in words and "morada" not in words


def test_the_index_follows_its_formula_and_the_share_of_hard_words_falls():
    aid, place = place_of("El plazo es exiguo. Ven hoy.", "exiguo")
    aid.accept(place, place.typed("corto")[0])
    before, after = readability.compare([place.passage], aid.audience)
    assert before.index == pytest.approx(206.835 - 62.3 * 9 / 6 - 6 / 2)
    assert after.index == pytest.approx(206.835 - 62.3 * 8 / 6 - 6 / 2)
    assert after.hard_share == pytest.approx(before.hard_share - 1 / 6)


def test_instances_point_at_their_word_in_the_original_sentence():
    aid, place = place_of("Hola 🏠. El plazo\nes **exiguo**. Ven.", "exiguo")
    aid.accept(place, place.typed("corto")[0])
    found = list(exports.instances([place.passage], aid.audience, 1))[-1]
    assert found.sentence[found.start : found.end] == "exiguo"
    assert found.sentence.startswith("El plazo es")
