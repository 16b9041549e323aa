"""Inflects a word or a phrase."""

import re
import unicodedata
from collections.abc import Sequence

from simplifier.morphology import nominals
from simplifier.morphology.clitics import HOSTS, attach, split_infinitive
from simplifier.morphology.derivation import superlative
from simplifier.morphology.features import Cell, Features, cell_of, normalised
from simplifier.morphology.spelling import match_case
from simplifier.morphology.tables import listed
from simplifier.morphology.verbs import conjugate

_CONJUNCTIONS = ("y", "e", "o", "u", "ni")
_NEGATIONS = ("no", "nunca", "jamás", "ni")
_ADJECTIVE_ENDING = re.compile("(?:[oelzí]|[aoe]n|[ao]r|ón|és|ún|ista)$")
_ACRONYM = re.compile("[A-Z]{1,3}[^AEIOULNRSZ]")


def inflect(lemma: str, upos: str, features: Features, clitics: Sequence[str] = ()) -> str:
    """The form of a noun, adjective or verb, or of a phrase it heads, with these UD features.

    Beyond UD, Variant=Se asks for the -se imperfect subjunctive and Variant=Short for gran or
    buen; an ordinal is short unless Variant=Full.
    Pronouns are attached where Spanish attaches them, and otherwise go before the verb.
    """
    written = unicodedata.normalize("NFC", lemma).split()
    words = [word.lower() for word in written]
    wanted, upos = normalised(features), upos.upper()
    if not words:
        return lemma
    if upos in ("VERB", "AUX"):
        forms = _verb_phrase(words, upos, wanted, [pronoun.lower() for pronoun in clitics])
    elif upos == "NOUN":
        forms = _noun_phrase(words, wanted)
    elif upos == "ADJ":
        forms = [_adjective(words[0], wanted)] if len(words) == 1 else _agreeing(words, wanted)
    else:
        return lemma
    return " ".join(map(_with_capitals, written, forms))


def _with_capitals(model: str, form: str) -> str:
    if form == model.lower() or (form == model.lower() + "s" and _ACRONYM.fullmatch(model)):
        return model
    if model.islower():
        return form
    if not model.isupper() and form.startswith(model.lower()):
        return model + form[len(model) :]
    return match_case(model, form)


def _adjective(word: str, features: Features) -> str:
    gender, number = features.get("Gender"), features.get("Number")
    if features.get("Degree") == "Abs":
        word = superlative(word)
    form = nominals.decline(word, "ADJ", gender == "Fem", number == "Plur")
    # An ordinal normally stands before its noun: el primer día.
    variant = features.get("Variant", "Short" if features.get("Numtype") == "Ord" else "Full")
    return nominals.apocope(form, gender, number) if variant == "Short" else form


def _is_adverb(word: str) -> bool:
    return listed(word, "adverb") or word.endswith("mente")


def _agreeing(words: list[str], features: Features) -> list[str]:
    """Inflect the adjectives that come before any complement."""
    if words[:1] == ["que"]:
        return _relative(words, features)
    forms: list[str] = []
    for at, word in enumerate(words):
        # Adjectives in "clase baja" and "bajo en sal"; not in "bajo control" or "medio lleno".
        is_adjective = word in ("bajo", "medio", "junto") and (
            at == len(words) - 1 or (word == "bajo" and words[at + 1] in ("en", "de"))
        )
        if not is_adjective and (listed(word, "link") or listed(word, "apposed")):
            return forms + words[at:]
        fixed = not is_adjective and (word in _CONJUNCTIONS or _is_adverb(word))
        forms.append(word if fixed else _adjective(word, features))
    return forms


def _relative(words: list[str], features: Features) -> list[str]:
    """Its verb is in the present: "que no se oxida" gives "que no se oxidan"."""
    at = next((n for n, word in enumerate(words) if word not in ("que", "se", *_NEGATIONS)), 0)
    verb, rest = words[at], words[at + 1 :]
    if verb in ("es", "está"):
        rest = _predicate(rest, features)
    if at and features.get("Number") == "Plur" and (verb == "es" or verb[-1] in "aáe"):
        verb = "son" if verb == "es" else verb + "n"
    return [*words[:at], verb, *rest]


def _noun_phrase(words: list[str], features: Features) -> list[str]:
    at = nominals.head_position(words)
    # NumForm=Digit marks the unit of an amount in figures, which is plural: 300 libras.
    number = features.get("Number", "Plur" if features.get("Numform") == "Digit" else "Sing")
    noun = words[at]
    feminine = features.get("Gender") == "Fem"
    form = nominals.decline(noun, "NOUN", feminine, number == "Plur")
    if len(words) == 1:
        return [form]
    if words[0] == "no":
        return ["no", *_noun_phrase(words[1:], features)]
    if listed(words[0], "link") and not at:
        return words
    agreement = {"Number": number}
    if feminine and (nominals.has_feminine(noun) or nominals.is_common_gender(noun)):
        agreement["Gender"] = "Fem"
    before = [_adjective(word, agreement) for word in words[:at]]
    return [*before, form, *_agreeing(words[at + 1 :], agreement)]


def _verb_phrase(words: list[str], upos: str, features: Features, clitics: list[str]) -> list[str]:
    cell = cell_of(features)
    for at, word in enumerate(words):
        if listed(word, "link"):
            break
        if not (infinitive := split_infinitive(word)):
            continue
        verb, own = infinitive
        before, rest = words[:at], words[at + 1 :]
        if cell[0] == "Command" and any(word in _NEGATIONS for word in before):
            cell = ("SubPres", cell[1])
        # The reflexive depends on the subject, so the caller gives it; "pasarlo bien" keeps "lo".
        pronouns = clitics + [pronoun for pronoun in own if pronoun not in ("se", *clitics)]
        form = _verb(verb, cell, pronouns)
        if form == "ha" and upos == "VERB" and rest[:1] != ["de"]:
            form = "hay"
        if len(rest) > 1 and rest[0] in _CONJUNCTIONS:
            rest = [rest[0], *_verb_phrase(rest[1:], upos, features, clitics)]
        elif listed(word, "copula"):
            rest = _predicate(rest, features)
        return [*before, form, *rest]
    return words


def _verb(verb: str, cell: Cell, pronouns: list[str]) -> str:
    if cell[0] in HOSTS:
        return attach(verb, cell, pronouns)
    form = conjugate(verb, cell)
    return form if cell[0] == "Part" else " ".join([*pronouns, form])


def _predicate(words: list[str], features: Features) -> list[str]:
    """What follows a copula agrees if it is an adjective: quedan claros, but se hacen cargo."""
    first = next((word for word in words if not _is_adverb(word)), "")
    if (
        not _ADJECTIVE_ENDING.search(first)
        or listed(first, "not-adjective")
        or first.endswith(("ando", "iendo", "yendo"))
    ):
        return words
    return _agreeing(words, {name: features.get(name, "") for name in ("Gender", "Number")})
