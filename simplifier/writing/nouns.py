"""Makes the words of a noun's own phrase agree with its substitute."""

from dataclasses import dataclass

from simplifier import morphology
from simplifier.writing import words
from simplifier.writing.draft import Draft, Unsafe
from simplifier.writing.words import DETERMINERS, Form

_JOINERS = words.CONJUNCTIONS | {",", "pero", "aunque"}


def is_modifier(draft: Draft, at: int, form: Form) -> bool:
    """An adjective or participle that could describe a noun of this form."""
    token = draft[at]
    tagged = token.upos == "ADJ" or "VerbForm=Part" in token.features
    found = words.adjective(token, draft.lexicon) if tagged else None
    return found is not None and found[1].allows(form)


def phrase_start(draft: Draft, noun: int) -> int:
    """Where the noun's determiners, numerals and adjectives begin."""
    at = noun
    while True:
        token, word, closed = draft[at - 1], draft.word(at - 1), _is_determiner(draft, at)
        if draft.word(at) in words.CONTRACTIONS:
            return at
        if words.paradigm_of(draft.word(at), words.ARTICLES):  # Only "todo" precedes an article.
            return at - (word in ("todo", "toda", "todos", "todas"))
        if _is_determiner(draft, at - 1) or token.upos == "NUM":
            at -= 1
        elif closed and at != noun:
            return at
        elif _may_precede(draft, at - 1) or (at != noun and _links_adjectives(draft, at - 1)):
            at -= 1
        else:
            return at


def _is_determiner(draft: Draft, at: int) -> bool:
    return draft[at].upos == "DET" or bool(words.paradigm_of(draft.word(at), DETERMINERS))


def _may_precede(draft: Draft, at: int) -> bool:
    token = draft[at]
    if token.upos == "ADJ":
        return not words.is_noun(draft[at - 1])
    misread = token.upos in ("NOUN", "PROPN", "VERB", "ADV") and _is_determiner(draft, at - 1)
    return misread and words.adjective(token, draft.lexicon) is not None


def _links_adjectives(draft: Draft, at: int) -> bool:
    if draft.word(at) in _JOINERS:
        before = draft.skip(at - 1, -1, "ADJ", "ADV")
        return _may_precede(draft, at - 1) and not words.is_noun(draft[before])
    return draft[at].upos == "ADV" and _is_determiner(draft, draft.skip(at, -1, "ADV"))


def shown_form(draft: Draft, noun: int, own: Form) -> Form:
    """The noun's form, by its determiner if that shows it: la testigo, el cólera."""
    for at in range(phrase_start(draft, noun), noun):
        word = draft.word(at)
        form = words.form_in(word, DETERMINERS)
        before_a = at + 1 == noun and morphology.starts_with_stressed_a(draft.word(noun))
        if form and not (before_a and form == ("Masc", "Sing") and own.gender):
            return form
    if not own.gender and is_modifier(draft, noun + 1, own):
        found = words.adjective(draft[noun + 1], draft.lexicon)
        return Form(found[1].gender if found else "", own.number)
    return own


def form_at(draft: Draft, noun: int) -> Form:
    return shown_form(draft, noun, words.noun_form(draft[noun], draft.lexicon))


def preposition_before(draft: Draft, start: int) -> int | None:
    """The position of the preposition that governs the phrase that starts there."""
    if draft.word(start) in words.CONTRACTIONS:
        return start
    return start - 1 if draft[start - 1].upos == "ADP" else None


def outer_nouns(draft: Draft, noun: int) -> list[int]:
    """The nouns whose phrase this one is part of or joined to: puerta in "la puerta de la casa"."""
    found: list[int] = []
    while True:
        start = phrase_start(draft, noun)
        link = preposition_before(draft, start)
        if link is None and draft.word(start - 1) in words.CONJUNCTIONS:
            link = start - 1
        if link is None or not words.is_noun(draft[noun := draft.skip(link - 1, -1, "ADJ", "ADV")]):
            return found
        found.append(noun)


@dataclass
class NounChange:
    draft: Draft
    old: Form
    new: Form

    def decline(self, at: int, short: bool = False) -> None:
        """Put an adjective or participle in the new form."""
        found = words.adjective(self.draft[at], self.draft.lexicon)
        if found is None or not found[1].allows(self.old):
            raise Unsafe("agreement")
        if found[1].gender or self.old.number != self.new.number:
            features = self.new.features | {"Variant": "Short" if short else "Full"}
            self.draft.put(at, morphology.inflect(found[0], "ADJ", features))

    def has_rival(self) -> bool:
        """Whether what follows the noun could describe an earlier one."""
        draft = self.draft
        return any(form_at(draft, at).allows(self.old) for at in outer_nouns(draft, draft.first))

    def before(self) -> int:
        """Changes what precedes the noun. Returns where its phrase starts."""
        draft, first = self.draft, self.draft.first
        start = phrase_start(draft, first)
        for at in range(start, first):
            word = draft.word(at)
            if words.paradigm_of(word, DETERMINERS):
                self._determiner(at)
            elif self.old == self.new or word in _JOINERS or word in words.DEGREES:
                continue
            elif draft[at].upos in ("DET", "NUM") and not words.adjective(draft[at], draft.lexicon):
                if self.old.number != self.new.number:
                    raise Unsafe("number")
            elif not word.endswith("mente") and words.adjective(draft[at], draft.lexicon):
                self.decline(at, short=True)
            elif draft[at].upos != "ADV":
                raise Unsafe("agreement")
        return self._partitive(start) if self.old != self.new else start

    def _determiner(self, at: int) -> None:
        draft, word = self.draft, self.draft.word(at)
        form = self.new
        if self.old.number != form.number and not words.paradigm_of(word, words.ARTICLES):
            raise Unsafe("number")
        if draft[at + 1].upos == "NUM" and word in ("un", "una"):
            return  # un millón
        if word in ("un", "una"):
            form = Form(form.gender, "Sing")  # treinta y una casas
        touching = at + 1 == draft.first and form == ("Fem", "Sing")
        masculine = words.declined(word, DETERMINERS, Form("Masc", "Sing"))
        stressed = morphology.starts_with_stressed_a(draft.now(draft.first))
        if touching and stressed and masculine in words.SHORT_BEFORE_A:
            draft.put(at, masculine)
        elif touching or self.old != self.new:
            draft.put(at, words.declined(word, DETERMINERS, form))

    def _partitive(self, start: int) -> int:
        """ "Una de las casas" takes its gender from the noun."""
        draft = self.draft
        form = words.form_in(draft.word(start - 2), words.STANDING_ALONE)
        if draft.word(start - 1) != "de" or not form or form.gender != self.old.gender:
            return start
        if self.old.number != "Plur" or draft.word(start - 3) in ("un", "el", "la", "los", "las"):
            raise Unsafe("agreement")
        wanted = Form(self.new.gender, form.number)
        draft.put(start - 2, words.declined(draft.word(start - 2), words.STANDING_ALONE, wanted))
        return start - 2

    def after(self) -> int:
        """Changes the adjectives that follow the noun. Returns where they stop."""
        draft = self.draft
        stop = at = draft.stop
        while at < draft.closing:
            word = draft.word(at)
            if words.form_in(word, words.POSSESSIVES) == self.old and at == stop:
                draft.put(at, words.declined(word, words.POSSESSIVES, self.new))
            elif self._follows_as_adjective(at, stop):
                found = words.adjective(draft[at], draft.lexicon)
                if found and found[1].gender and self.has_rival():
                    raise Unsafe("agreement")
                self.decline(at)
            elif draft[at].upos == "ADV" or word == "," or (word in _JOINERS and stop > draft.stop):
                at += 1
                continue
            else:
                break
            stop = at = at + 1
        return stop

    def _follows_as_adjective(self, at: int, stop: int) -> bool:
        draft, token = self.draft, self.draft[at]
        touching = at == draft.stop
        if is_modifier(draft, at, self.old):
            return touching or not words.is_noun(draft[at + 1])  # "y nuevas casas" is not ours.
        found = words.adjective(token, draft.lexicon)
        if found is None or found[1] != self.old or token.upos not in ("NOUN", "PROPN", "VERB"):
            return False
        if token.upos == "VERB" and draft[at + 1].upos in ("DET", "NOUN", "SCONJ"):
            return False
        if token.upos == "NOUN" and touching:
            return True
        if touching or (stop > draft.stop and draft[at - 1].upos != "PUNCT"):
            raise Unsafe("agreement")
        return False
