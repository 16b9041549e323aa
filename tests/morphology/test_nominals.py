import pytest

from simplifier import morphology
from simplifier.messages import UserError
from simplifier.morphology import inflect, parse_features


def cases(text):
    return [case.strip().split(":") for case in text.split(",")]


@pytest.mark.parametrize(
    ("lemma", "form"),
    cases("""luz:luces, joven:jóvenes, canción:canciones, país:países, crisis:crisis, mes:meses,
    régimen:regímenes, rey:reyes, menú:menús, robot:robots, broker:brokers, truhan:truhanes,
    pueblo pequeño:pueblos pequeños, casa de campo:casas de campo, gran hombre:grandes hombres,
    coche bomba:coches bomba, Casa:Casas, CASA:CASAS, ONG:ONG, 1990:1990"""),
)
def test_noun_plural(lemma, form):
    assert inflect(lemma, "NOUN", {"Number": "Plur"}) == form


@pytest.mark.parametrize(
    ("lemma", "form"),
    cases("""actor:actriz, abogado:abogada, profesor:profesora, casa:casa, testigo:testigo,
    puerto:puerto, sombrero:sombrero, útero:útero, buen amigo:buena amiga,
    pueblo pequeño:pueblo pequeño, artista famoso:artista famosa"""),
)
def test_only_people_and_animals_have_a_feminine(lemma, form):
    assert inflect(lemma, "NOUN", {"Gender": "Fem"}) == form


@pytest.mark.parametrize(
    ("lemma", "form"),
    cases("""inglés:inglesas, cortés:corteses, mejor:mejores, hablador:habladoras, feliz:felices,
    español:españolas, muy grande:muy grandes, poco claro:poco claras, bajo:bajas,
    lleno de agua:llenas de agua, sin fuerza:sin fuerza, bajo control:bajo control"""),
)
def test_adjective_agrees(lemma, form):
    assert inflect(lemma, "ADJ", {"Gender": "Fem", "Number": "Plur"}) == form


def test_short_forms():
    assert morphology.apocope("Bueno", "Masc", "Sing") == "Buen"
    assert morphology.apocope("grande", "Fem", "Sing") == "gran"
    assert morphology.apocope("buena", "Fem", "Sing") == "buena"
    assert inflect("tercero", "ADJ", {"NumType": "Ord"}) == "tercer"
    assert inflect("tercero", "ADJ", {"NumType": "Ord", "Variant": "Full"}) == "tercero"


@pytest.mark.parametrize(
    ("lemma", "gender"),
    cases("""mano:Fem, problema:Masc, crema:Fem, canción:Fem, avión:Masc, pez:Masc, vejez:Fem,
    análisis:Masc, afueras:Fem, gran casa:Fem, día de fiesta:Masc"""),
)
def test_noun_gender(lemma, gender):
    assert morphology.noun_gender(lemma) == gender


@pytest.mark.parametrize(
    ("word", "base", "kind"),
    cases("""poquito:poco:diminutive, arbolitos:árbol:diminutive, florecita:flor:diminutive,
    cochecito:coche:diminutive, lucecita:luz:diminutive, golpazo:golpe:augmentative,
    riquísimas:rico:superlative, amabilísimo:amable:superlative, felicísimo:feliz:superlative,
    paupérrima:pobre:superlative, rápidamente:rápido:adverb, fácilmente:fácil:adverb"""),
)
def test_derived_word_offers_its_base(word, base, kind):
    assert (base, kind) in morphology.base_forms(word)


def test_spelling_helpers():
    stressed = [morphology.starts_with_stressed_a(w) for w in ("agua", "hacha", "arena", "")]
    assert stressed == [True, True, False, False]
    assert morphology.adverb_of("rápido") == "rápidamente"
    assert morphology.strip_accents("Ñandú pingüino") == "Ñandu pinguino"
    assert [morphology.match_case(m, "él") for m in ("yo", "Yo", "YO")] == ["él", "Él", "ÉL"]


def test_features_in_any_case_or_a_clear_error():
    assert parse_features("_") == {}
    assert inflect("luz", "noun", parse_features(" number = plur ")) == "luces"
    assert inflect("ayer", "ADV", {"Number": "Plur"}) == "ayer"
    with pytest.raises(UserError, match="Plur"):
        parse_features("Plur")


@pytest.mark.parametrize(
    ("lemma", "upos", "form"),
    [
        ("que no se oxida", "ADJ", "que no se oxidan"),
        ("que está solo", "ADJ", "que están solas"),
        ("persona que paga impuestos", "NOUN", "personas que pagan impuestos"),
        ("menor que el átomo", "ADJ", "menores que el átomo"),
    ],
)
def test_the_verb_of_a_relative_clause_agrees(lemma, upos, form):
    assert inflect(lemma, upos, {"Number": "Plur", "Gender": "Fem"}) == form
