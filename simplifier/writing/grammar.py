"""The edits that put a substitute in a word's place and leave the sentence grammatical."""

from dataclasses import dataclass

from simplifier import morphology
from simplifier.lexicon.index import GENDERS, Lexicon, plain_verb
from simplifier.morphology import Reading
from simplifier.morphology.tables import listed
from simplifier.writing import nouns, prepositions, references, words
from simplifier.writing.draft import Draft, Unsafe
from simplifier.writing.passages import Edit
from simplifier.writing.prose import Prose, Span, readings_of
from simplifier.writing.verbs import VerbChange
from simplifier.writing.words import Form

_COMPARATIVES = ("mejor", "peor", "mayor", "menor")


@dataclass(frozen=True)
class Swap:
    """`lemma` is the substitute's dictionary form, with -se if it is pronominal, and `needs` its
    preposition. `had`, `pronominal` and `word_class` describe the sense that it replaces."""

    lemma: str
    needs: str = ""
    had: str = ""
    pronominal: bool = False
    word_class: str = ""


def rewrite(prose: Prose, span: Span, reading: Reading, swap: Swap, lexicon: Lexicon) -> list[Edit]:
    """`span` counts in `prose.text`, and the edits in `prose.raw`. Raises Unsafe."""
    draft = Draft(prose, span, lexicon)
    plural = reading.upos in ("NOUN", "ADJ") and reading.features.get("Number") == "Plur"
    if plural and "que" in swap.lemma.split():
        raise Unsafe("number")  # "persona que fuma" has a verb of its own
    if reading.features.get("Derived") == "adverb":
        if " " in swap.lemma:
            raise Unsafe("place")
        _adverb(draft, morphology.adverb_of(swap.lemma))
    elif reading.upos in ("VERB", "AUX"):
        VerbChange(draft, reading, swap.pronominal, swap.lemma).make()
    elif reading.upos in ("NOUN", "PROPN"):
        _noun(draft, reading, swap)
    elif reading.upos == "ADJ":
        _adjective(draft, reading, swap.lemma)
    else:
        _adverb(draft, swap.lemma)
    prepositions.govern(draft, reading, swap.had, _needs(draft, reading, swap))
    _check_repeats(draft)
    return draft.edits()


def _needs(draft: Draft, reading: Reading, swap: Swap) -> str:
    """An entry may leave out a preposition that the substitute shares with its headword."""
    if swap.needs or not swap.had:
        return swap.needs
    entries = draft.lexicon.entries(plain_verb(swap.lemma), reading.upos)
    senses = [sense for entry in entries if entry.headword == swap.lemma for sense in entry.senses]
    if senses and senses[0].preposition == swap.had:
        return swap.had
    *rest, last = swap.lemma.split()
    if rest and listed(last, "link"):
        return ""
    has_object = rest and not last.endswith("r") and "a" not in rest  # "tener sitio"
    governs = any(sense.preposition for sense in senses[:1]) or swap.had in {
        s.preposition for s in senses
    }
    following = draft.word(draft.skip(draft.stop, 1, "ADV"))
    complemented = words.CONTRACTIONS.get(following, following) == swap.had
    if reading.upos == "VERB" and complemented and (has_object or governs):
        raise Unsafe("preposition")
    return ""


def _noun(draft: Draft, reading: Reading, swap: Swap) -> None:
    lexicon, lemma = draft.lexicon, swap.lemma
    previous = draft[draft.first - 1]
    named = any(r.upos == "NOUN" for r in readings_of(previous.text.lower(), lexicon))
    if (
        named
        and previous.upos in ("NOUN", "ADJ")
        and "VerbForm=Part" in draft[draft.first].features
    ):
        raise Unsafe("place")  # It describes that word, and is no noun here.
    fixed = GENDERS.get(swap.word_class) or lexicon.gender(reading.lemma)
    person = swap.word_class in ("nv", "nc") or not fixed
    plural_only = swap.word_class in ("nmp", "nfp")
    number = "Plur" if plural_only else reading.features.get("Number", "Sing")
    own = _own_gender(draft.word(draft.first), reading) if person else fixed or ""
    old = nouns.shown_form(draft, draft.first, Form(own, number))
    old = Form(old.gender, number if "Number" in reading.features else old.number)
    gender = lexicon.gender(lemma)
    follows = person and (gender is None or lexicon.varies(lemma))
    if (
        follows
        and not old.gender
        and morphology.has_feminine(lemma.split()[0])
        and number == "Sing"
    ):
        raise Unsafe("gender")
    old = Form(old.gender or "Masc", old.number)
    new = Form(old.gender if follows else gender or "Masc", old.number)
    if written := _plural_form(lemma, lexicon, plural_only):
        new = written
        draft.replace_target(lemma)
    elif plural_only:
        new = Form(new.gender, "Sing")
        draft.replace_target(lemma)
    else:
        features = new.features if follows else {"Number": new.number}
        draft.replace_target(morphology.inflect(lemma, "NOUN", features))
    change = nouns.NounChange(draft, old, new)
    start = change.before()
    if old != new:
        references.References(change, start, change.after()).follow()


def _own_gender(word: str, reading: Reading) -> str:
    """A person's gender, if the noun itself shows it."""
    forms = (morphology.inflect(reading.lemma, "NOUN", {"Gender": g}) for g in ("Masc", "Fem"))
    varies = len(set(forms)) > 1 or word.removesuffix("s") != reading.lemma.removesuffix("s")
    return reading.features.get("Gender", "") if varies else ""


def _plural_form(lemma: str, lexicon: Lexicon, expected: bool) -> Form | None:
    """The form of a substitute that the lexicon gives in the plural: alimentos, vacaciones."""
    head = lemma.split()[0]
    entries = lexicon.entries(head, "NOUN")
    if entries:
        word_class = entries[0].word_class
        return Form(GENDERS[word_class], "Plur") if word_class in ("nmp", "nfp") else None
    for reading in morphology.readings(head, lexicon.has):
        if reading.upos == "NOUN" and reading.features["Number"] == "Plur":
            gender = lexicon.gender(reading.lemma) or reading.features.get("Gender", "Masc")
            return Form(gender, "Plur")
    return Form(morphology.noun_gender(head), "Plur") if expected and head.endswith("s") else None


def _adjective(draft: Draft, reading: Reading, lemma: str) -> None:
    first = lemma.split()[0]
    graded = draft.word(draft.first - 1) in words.DEGREES
    owner = draft.skip(draft.first - 1, -1, "ADV", "ADJ", "CCONJ")
    noun = draft.skip(draft.stop, 1, "ADJ", "CCONJ")
    precedes = draft[noun].upos == "NOUN" and not words.is_noun(draft[owner])
    precedes &= draft[draft.stop].upos != "CCONJ" or noun > draft.stop + 1
    unbending = listed(first, "link") or first in (*words.DEGREES, *_COMPARATIVES, "no")
    if (graded and unbending) or (precedes and " " in lemma):
        raise Unsafe("place")
    found = words.adjective(draft[draft.first], draft.lexicon)
    shown = found[1].gender if found else ""
    if "Derived" in reading.features:
        shown = "Fem" if draft.word(draft.first).endswith(("a", "as")) else "Masc"
    number = reading.features.get("Number", "Sing")
    short = precedes and noun == draft.stop and not graded
    features = {"Number": number, "Variant": "Short" if short else "Full"}
    forms = {g: morphology.inflect(lemma, "ADJ", features | {"Gender": g}) for g in ("Masc", "Fem")}
    if not shown and len(set(forms.values())) > 1:
        shown = _described_gender(draft, noun if precedes else None, number)
    draft.replace_target(forms[shown or "Masc"])


def _described_gender(draft: Draft, following: int | None, number: str) -> str:
    """The gender of what an adjective such as "loable" describes, if only one is possible."""
    owner = draft.skip(draft.first - 1, -1, "ADV", "ADJ", "CCONJ")
    first = draft.skip(owner + 1, 1, "ADV")
    verb = references.copula_before(draft, first)
    if following is not None:
        owners = [following]
    elif words.is_noun(draft[owner]):
        owners = [owner, *nouns.outer_nouns(draft, owner)]
    elif form := words.form_in(draft.word(owner), words.DETERMINERS + words.OBJECTS):
        return form.gender
    elif verb is not None and words.is_noun(draft[subject := draft.skip(verb - 1, -1, "ADJ")]):
        chain = [subject, *nouns.outer_nouns(draft, subject)]
        start = nouns.phrase_start(draft, chain[-1])
        joined = any(draft.word(at) in words.CONJUNCTIONS for at in range(start, subject))
        owners = chain[-1:] if references.opens_clause(draft, start) and not joined else []
    elif verb is not None and (
        draft.word(draft.stop) == "que" or "VerbForm=Inf" in draft[draft.stop].features
    ):
        return "Masc"
    else:
        owners = []
    forms = [nouns.form_at(draft, at) for at in owners]
    genders = {form.gender for form in forms if form.number in (number, "")}
    if len(genders) != 1 or "" in genders:
        raise Unsafe("gender")
    return genders.pop()


def _adverb(draft: Draft, text: str) -> None:
    """Also a preposition or a conjunction."""
    before, after = draft.word(draft.first - 1), draft[draft.stop]
    grades = after.upos in ("ADJ", "ADV") or "VerbForm=Part" in after.features
    shares_ending = (  # "lenta y pausadamente"
        before in words.CONJUNCTIONS
        and draft.word(draft.first).endswith("mente")
        and draft[draft.first - 2].upos != "NOUN"
        and draft.word(draft.first - 2).endswith("a")
        and words.adjective(draft[draft.first - 2], draft.lexicon)
    )
    if (
        (shares_ending and not text.endswith("mente"))
        or (text in ("pero", "aunque") and after.text == ",")
        or (text in ("muy", "tan") and not grades)
        or (text == "mucho" and after.upos == "ADJ")
        or (before in words.DEGREES and (" " in text or text in ("mucho", "muy", *_COMPARATIVES)))
        or (after.text.lower() in ("mí", "ti", "sí") and text.endswith(("con", "según")))
    ):
        raise Unsafe("place")
    draft.replace_target(text)


def _check_repeats(draft: Draft) -> None:
    """ "Viejo y vetusto" must not become "viejo y viejo"."""
    new = draft.now(draft.first).split()
    for edge, step, word in ((draft.first - 1, -1, new[0]), (draft.stop, 1, new[-1])):
        joined = len(new) == 1 and draft.word(edge) in (*words.CONJUNCTIONS, ",")
        if draft.now(edge + step * joined) == word:
            raise Unsafe("repeat")
