"""Changes the preposition that a word governs: carecer de, renunciar a."""

from simplifier.morphology import Reading
from simplifier.pipeline.surroundings import own_reflexive
from simplifier.writing import verbs, words
from simplifier.writing.draft import Draft, Unsafe

_STRESSED = ("mí", "ti", "sí", "él", "ella", "ellos", "ellas", "ello", "usted", "ustedes")
_PEOPLE = (*_STRESSED, "nosotros", "nosotras", "vosotros", "alguien", "nadie", "todos", "quien")
_OBJECT_TAGS = ("DET", "NOUN", "PROPN", "NUM", "ADJ", "PRON")
_INDEFINITE = ("un", "una", "unos", "unas")


def _preposition(draft: Draft, at: int) -> str:
    word = draft.word(at)
    return words.CONTRACTIONS.get(word, word)


def _set(draft: Draft, at: int, preposition: str) -> None:
    if preposition in ("con", "según", "entre") and draft.word(at + 1) in _STRESSED[:3]:
        raise Unsafe("preposition")  # conmigo
    article = "el" if draft.word(at) in words.CONTRACTIONS else ""
    draft.put(at, f"{preposition} {article}".strip())


def _clause(draft: Draft, start: int, step: int = 1) -> range:
    at = start
    while draft[at].upos not in ("PUNCT", "SCONJ") and not words.is_finite(draft[at]):
        at += step
    return range(start, at + (step < 0 and draft.word(at) == "que") * step, step)


def _head(draft: Draft, at: int) -> int:
    return draft.skip(at, 1, "DET", "ADJ", "NUM")


def _personal_a(draft: Draft, preposition: int) -> str:
    """What a direct object starts with: "a" for a known person, else nothing."""
    head = _head(draft, preposition + 1)
    if draft[head].upos == "PROPN" or draft.word(head) in _PEOPLE:
        raise Unsafe("preposition")  # A name may be a place, and a pronoun must be doubled.
    bare = head == preposition + 1 and draft.word(preposition) not in words.CONTRACTIONS
    known = not bare and draft.word(preposition + 1) not in _INDEFINITE
    person = draft[head].upos == "NOUN" and words.is_person(draft[head], draft.lexicon)
    return "a" if known and person else ""


def govern(draft: Draft, reading: Reading, had: str, needs: str) -> None:
    """`had` is the preposition of the target's sense, and `needs` is the substitute's."""
    if had == needs:
        return
    at = draft.skip(draft.stop, 1, "ADV")
    is_verb = reading.upos in ("VERB", "AUX")
    passive = is_verb and verbs.is_passive(draft, reading)
    if had and _preposition(draft, at) == had:
        if not needs and (passive or not is_verb):
            if reading.upos == "NOUN" and had == "de":
                return
            raise Unsafe("preposition")
        _replace(draft, at, had, needs)
    elif had:
        before = _clause(draft, verbs.group_start(draft) - 1, -1)
        near = (*_clause(draft, at), *before, before.stop, before.stop - 1)
        if any(_preposition(draft, other) == had for other in near):
            raise Unsafe("preposition")  # The complement is somewhere else: "del que carece".
        if is_verb and needs and (draft[at].upos in _OBJECT_TAGS or draft[at].upos == "VERB"):
            raise Unsafe("preposition")  # It has an object, so this is not its sense.
        if is_verb and needs:
            _add(draft, reading, at, needs)
    elif passive:
        raise Unsafe("preposition")
    elif is_verb:
        _add(draft, reading, at, needs)
    elif draft[at].upos == "ADP" and _preposition(draft, at) != needs:
        raise Unsafe("preposition")


def _replace(draft: Draft, at: int, had: str, needs: str) -> None:
    places = [at]
    for other in _clause(draft, at + 1):
        if _preposition(draft, other) != had:
            continue
        if draft.word(other - 1) in words.CONJUNCTIONS:
            if had == "de" and any(
                _preposition(draft, p) == had for p in range(places[-1] + 1, other)
            ):
                raise Unsafe("preposition")  # "de agua de mar y de río"
            places.append(other)
        elif had != "de":
            raise Unsafe("preposition")  # "insta a los vecinos a salir"
    end = _clause(draft, at + 1).stop
    if draft.word(end) == "," and _preposition(draft, end + 1) == had:
        raise Unsafe("preposition")
    for place in places:
        _set(draft, place, needs or _personal_a(draft, place))


def _add(draft: Draft, reading: Reading, at: int, needs: str) -> None:
    """A direct object becomes the preposition's complement."""
    head = verbs.group_start(draft)
    outside = [place for place in verbs.pronouns_before(draft, head) if draft.now(place)]
    pronouns = {*map(draft.word, outside), *reading.clitics} - {own_reflexive(reading)}
    if pronouns - {"le", "les"} or (pronouns and needs != "a"):
        raise Unsafe("preposition")
    token, word, noun = draft[at], draft.word(at), draft[_head(draft, at)]
    if _preposition(draft, at) == "a":
        noun = draft[_head(draft, at + 1)]
        if needs == "a":
            return
        if noun.upos != "PROPN" and not words.is_person(noun, draft.lexicon):
            raise Unsafe("preposition")
        _set(draft, at, needs)
    elif noun.lemma in words.TIMES:
        raise Unsafe("preposition")
    elif token.upos in _OBJECT_TAGS or word == "que" or "VerbForm=Inf" in token.features:
        draft.put(at - 1, f"{draft.now(at - 1)} {needs}".strip())
    elif _preposition(draft, at) != needs:
        before = {draft.word(place) for place in _clause(draft, head - 1, -1)}
        later = any(
            draft[p].upos == "DET" and draft[p - 1].upos != "ADP" for p in _clause(draft, at)
        )
        if later or word in (*words.CONJUNCTIONS, ",", ":") or before & {*words.RELATIVES, "qué"}:
            raise Unsafe("preposition")
