"""Spanish's closed classes, and the gender and number that a word shows."""

from typing import NamedTuple

from simplifier import morphology
from simplifier.lexicon.index import Lexicon
from simplifier.morphology.features import AGREEMENTS
from simplifier.pipeline.parts import Token
from simplifier.pipeline.surroundings import CONTRACTIONS, REFLEXIVES

__all__ = ["CONTRACTIONS", "REFLEXIVES"]


class Form(NamedTuple):
    """An empty gender or number is one that the word does not show."""

    gender: str
    number: str

    @property
    def features(self) -> dict[str, str]:
        return {"Gender": self.gender, "Number": self.number}

    def allows(self, other: "Form") -> bool:
        return all(not a or not b or a == b for a, b in zip(self, other, strict=True))


Paradigm = tuple[str, ...]  # in the order of AGREEMENTS


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _paradigms(listed: str, stems: str = "") -> list[Paradigm]:
    regular = [tuple(stem + end for end in ("o", "a", "os", "as")) for stem in stems.split()]
    return [
        tuple(word.replace("_", " ") for word in p.split()) for p in listed.split(",")
    ] + regular


_SHARED = "este esta estos estas, ese esa esos esas, aquel aquella aquellos aquellas"
_STEMS = "otr much poc tod tant cuant cuánt mism demasiad nuestr vuestr"
ARTICLES = _paradigms("el la los las, del de_la de_los de_las, al a_la a_los a_las")
DETERMINERS = ARTICLES + _paradigms(
    f"{_SHARED}, un una unos unas, algún alguna algunos algunas, ningún ninguna - -,"
    "- - ambos ambas, - - varios varias, - - sendos sendas, - - veintiún veintiuna",
    f"{_STEMS} cuy dich ciert doscient trescient cuatrocient quinient seiscient setecient "
    "ochocient novecient",
)
STANDING_ALONE = _paradigms(
    f"{_SHARED}, uno una unos unas, alguno alguna algunos algunas, ninguno ninguna - -,"
    "- - ambos ambas, - - varios varias, éste ésta éstos éstas, ése ésa ésos ésas",
    _STEMS,
)
PERSONAL = _paradigms("él ella ellos ellas")
POSSESSIVES = _paradigms("suyo suya suyos suyas", "mí tuy nuestr vuestr")
OBJECTS = _paradigms("lo la los las")
SHORT_BEFORE_A = word_set("el del al un algún ningún")
CLITICS = word_set("se me te nos os le les lo la los las")
QUOTES = frozenset("\"'«»“”‘’[]")
CONJUNCTIONS = word_set("y e o u ni")
NEGATIONS = word_set("no nunca jamás ni tampoco sin nadie nada")
DEGREES = word_set("muy más menos tan bastante demasiado poco algo")
RELATIVES = word_set("que cual cuales quien quienes")
COPULAS = word_set(
    "ser estar quedar resultar parecer permanecer seguir continuar encontrar hallar mantener "
    "volver ver"
)
TIMES = word_set(
    "día año mes semana mañana tarde noche vez hora lunes martes miércoles jueves viernes sábado "
    "domingo verano invierno otoño primavera siglo"
)


def paradigm_of(word: str, paradigms: list[Paradigm]) -> Paradigm | None:
    return next((p for p in paradigms if word in p and word != "-"), None)


def form_in(word: str, paradigms: list[Paradigm]) -> Form | None:
    paradigm = paradigm_of(word, paradigms)
    return Form(*AGREEMENTS[paradigm.index(word)]) if paradigm else None


def declined(word: str, paradigms: list[Paradigm], form: Form) -> str:
    """ "-" where the paradigm has no such form."""
    paradigm = paradigm_of(word, paradigms)
    return paradigm[AGREEMENTS.index(form)] if paradigm else "-"


def is_finite(token: Token) -> bool:
    return token.upos in ("VERB", "AUX") and "VerbForm=Fin" in token.features


def is_noun(token: Token) -> bool:
    return token.upos in ("NOUN", "PROPN")


def _form(features: dict[str, str]) -> Form:
    return Form(features.get("Gender", ""), features.get("Number", ""))


def noun_form(token: Token, lexicon: Lexicon) -> Form:
    """By the lexicon where it is sure, else by the tagger."""
    found = [r for r in morphology.readings(token.text.lower(), lexicon.has) if r.upos == "NOUN"]
    tagged = _form(morphology.parse_features(token.features))
    forms = {
        Form(lexicon.gender(r.lemma) or r.features.get("Gender", ""), r.features["Number"])
        for r in found
    }
    return forms.pop() if len(forms) == 1 and token.upos != "PROPN" else tagged


def adjective(token: Token, lexicon: Lexicon) -> tuple[str, Form] | None:
    """The masculine singular of a word that may be an adjective or participle, and its form."""
    word = token.text.lower()
    tagged = token.upos == "ADJ" or "VerbForm=Part" in token.features
    for reading in morphology.readings(word, lexicon.has):
        if reading.upos == "ADJ":
            return reading.lemma, _form(reading.features)
        if reading.features.get("VerbForm") == "Part":
            return word.removesuffix("s")[:-1] + "o", _form(reading.features)
    if not tagged or not word.isalpha():
        return None
    guesses = morphology.readings(word, lambda lemma, upos: upos == "ADJ" and lemma == token.lemma)
    singular, number = word.removesuffix("s"), "Plur" if word.endswith("s") else "Sing"
    if singular.endswith(("o", "a")) and not singular.endswith(("ista", "ícola", "ita", "cida")):
        lemma = (
            singular[:-1] if singular.endswith(("dora", "tora", "sora")) else singular[:-1] + "o"
        )
        lemma = guesses[0].lemma if guesses and not token.lemma.endswith("a") else lemma
        return lemma, Form("Masc" if singular.endswith("o") else "Fem", number)
    return (guesses[0].lemma, _form(guesses[0].features)) if guesses else (word, Form("", number))


def is_person(token: Token, lexicon: Lexicon) -> bool:
    people = word_set("persona gente hombre mujer madre padre familia víctima")
    return token.lemma in people or lexicon.gender(token.lemma) is None
