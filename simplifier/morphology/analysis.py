"""Every analysis of a word: lemmas are guessed, then confirmed by generating the word again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from simplifier.morphology import clitics, nominals, tables
from simplifier.morphology.derivation import masculines
from simplifier.morphology.features import Cell, features_of
from simplifier.morphology.spelling import stress, stressed_at
from simplifier.morphology.verb_guesses import guesses, spellings

IsLemma = Callable[[str, str], bool]


@dataclass(frozen=True)
class Reading:
    """What `inflect` needs to give the word back."""

    lemma: str
    upos: str
    features: dict[str, str] = field(hash=False)
    clitics: tuple[str, ...] = ()


def readings(form: str, is_lemma: IsLemma) -> list[Reading]:
    """The analyses of one lower-case word whose lemma passes `is_lemma(lemma, upos)`.

    It is asked about NOUN, ADJ, ADV and VERB, verbs without -se. Gender is left out where the
    form does not show it (grande, periodista). "Ha" is read as AUX, since VERB generates "hay".
    """
    if not form:
        return []
    found = [*_nominal_readings(form, is_lemma), *_verb_readings(form, is_lemma)]
    if is_lemma(form, "ADV"):
        found.append(Reading(form, "ADV", {}))
    return found


def _singulars(form: str) -> Iterator[tuple[str, str]]:
    yield form, "Sing"
    candidates = [tables.inverse("plurals").get(form), form]
    if form.endswith("s"):
        candidates.append(form[:-1])
    if form.endswith("es"):
        stem = form[:-3] + "z" if form.endswith("ces") else form[:-2]
        candidates.append(stressed_at(stem, stress(form)))
    yield from ((word, "Plur") for word in dict.fromkeys(candidates) if word)


def _nominal_readings(form: str, is_lemma: IsLemma) -> Iterator[Reading]:
    for singular, number in _singulars(form):
        if number == "Plur" and nominals.plural(singular) != form:
            continue
        lemmas = [singular, *masculines(singular), tables.inverse("feminines").get(singular)]
        for lemma in filter(None, dict.fromkeys(lemmas)):
            for upos in ("NOUN", "ADJ"):
                if not is_lemma(lemma, upos):
                    continue
                feminine = nominals.decline(lemma, upos, True, False)
                if singular in (lemma, feminine):
                    gender = _gender(lemma, upos, feminine) if singular == lemma else "Fem"
                    features = {"Gender": gender} if gender else {}
                    yield Reading(lemma, upos, {**features, "Number": number})
    if (full := nominals.FULL_FORMS.get(form)) and is_lemma(full, "ADJ"):
        features = {"Gender": "Masc"} if full.endswith("o") else {}
        yield Reading(full, "ADJ", {**features, "Number": "Sing", "Variant": "Short"})


def _gender(lemma: str, upos: str, feminine: str) -> str | None:
    if feminine != lemma:
        return "Masc"
    return (
        None if upos == "ADJ" or nominals.is_common_gender(lemma) else nominals.noun_gender(lemma)
    )


def _verb_readings(form: str, is_lemma: IsLemma) -> Iterator[Reading]:
    found: dict[tuple[str, Cell, tuple[str, ...]], None] = {}
    for verb, cells in guesses("ha" if form == "hay" else form):
        if is_lemma(verb, "VERB"):
            for cell in cells:
                if form in spellings(verb, cell) or (form, verb) == ("hay", "haber"):
                    found[verb, cell, ()] = None
    for host, pronouns in clitics.splits(form):
        for verb, cells in _host_guesses(host, pronouns[0]):
            hosts = [cell for cell in cells if cell[0] in clitics.HOSTS]
            if hosts and is_lemma(verb, "VERB"):
                for cell in hosts:
                    if clitics.attach(verb, cell, pronouns) == form:
                        found[verb, cell, pronouns] = None
    for verb, cell, pronouns in found:
        yield Reading(verb, "AUX" if form == "ha" else "VERB", features_of(cell), pronouns)


def _host_guesses(host: str, pronoun: str) -> Iterator[tuple[str, list[Cell]]]:
    """Guesses also with the letter that an imperative loses: vámo(s)nos, senta(d)os."""
    yield from guesses(host)
    if host.endswith("mo"):
        yield from guesses(host + "s")
    if pronoun == "os":
        yield from guesses(host + "d")
