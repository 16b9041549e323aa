"""Pronouns attached to a verb."""

import re
from collections.abc import Iterator, Sequence

from simplifier.morphology.features import Cell
from simplifier.morphology.spelling import stress, stressed_at, unaccented
from simplifier.morphology.verbs import conjugate

HOSTS = ("Inf", "Ger", "Command")
# Pronouns come in this order, at most one from each group.
_ORDER = (("se",), ("te", "os"), ("me", "nos"), ("le", "les"), ("lo", "la", "los", "las"))
_PRONOUNS = "".join(f"({'|'.join(group)})?" for group in _ORDER)
_INFINITIVE = re.compile(rf"(\w*?[aeiáéí]r){_PRONOUNS}")
_LAST = tuple(pronoun for group in _ORDER for pronoun in group)


def attach(lemma: str, cell: Cell, clitics: Sequence[str]) -> str:
    """An infinitive, gerund or imperative with its pronouns, stressed as it was without."""
    form = conjugate(lemma, cell)
    if not clitics:
        return form
    position = stress(form)
    loses_s = cell == ("Command", 3) and clitics[0] in ("nos", "se", "os")
    loses_d = cell == ("Command", 4) and clitics[0] == "os" and lemma != "ir"
    return stressed_at((form[:-1] if loses_s or loses_d else form) + "".join(clitics), position)


def split_infinitive(word: str) -> tuple[str, tuple[str, ...]] | None:
    """Arreglárselas is arreglar with se and las. None if the word is no infinitive."""
    match = _INFINITIVE.fullmatch(word)
    if not match:
        return None
    verb, *pronouns = match.groups()
    if not unaccented(word).startswith(verb[:-2]):  # stressed on its stem: bárbaros
        return None
    return stressed_at(verb, len(verb) - 2), tuple(filter(None, pronouns))


def splits(word: str, groups: int = len(_ORDER)) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Every way to read the end of a word as pronouns, with what is left."""
    if not word.endswith(_LAST):
        return
    for rank, group in enumerate(_ORDER[:groups]):
        for pronoun in group:
            if word.endswith(pronoun) and (host := word.removesuffix(pronoun)):
                yield host, (pronoun,)
                for shorter, earlier in splits(host, rank):
                    yield shorter, (*earlier, pronoun)
