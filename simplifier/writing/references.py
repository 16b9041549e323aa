"""Words outside a noun's phrase that agree with it: predicates, relatives and pronouns.

There is no parse to go by. So each word in the noun's old form must be shown to belong to it,
and changed, or to belong to something else. Any other makes the change unsafe.
"""

from simplifier import morphology
from simplifier.morphology import Reading
from simplifier.writing import nouns, words
from simplifier.writing.draft import Draft, Unsafe
from simplifier.writing.nouns import NounChange
from simplifier.writing.words import Form

# With these verbs, lo or la often stands for a whole idea, or for the reader.
_OTHER_OBJECTS = words.word_set(
    "ser estar hacer decir saber creer pensar intentar lograr conseguir entender permitir desear "
    "querer necesitar pasar sentir evitar parecer atender llamar ayudar informar avisar invitar "
    "saludar esperar acompañar felicitar visitar"
)
_PRONOUNS = words.STANDING_ALONE + words.PERSONAL + words.POSSESSIVES
_INSIDE_A_PHRASE = ("ADP", "DET", "NOUN", "PROPN", "ADJ", "NUM", "ADV")
_SHARES = ("mayoría", "parte", "mitad", "resto")  # A predicate may agree with their complement.
_ADVERBS = ("mucho", "poco", "todo", "tanto", "cuanto", "demasiado", "mismo", "solo", "junto")


def copula_before(draft: Draft, at: int) -> int | None:
    """Where the verbs start that link this adjective to a subject: "no ha sido muy" aceptada."""
    verb = draft.skip(at - 1, -1, "ADV")
    if draft[verb].lemma not in words.COPULAS or draft[verb].upos not in ("AUX", "VERB"):
        return None
    while not words.is_finite(draft[verb]):
        verb = draft.skip(verb - 1 - (draft.word(verb - 1) in ("a", "de", "que")), -1, "ADV")
        if draft[verb].upos not in ("AUX", "VERB"):
            return None
    while draft[verb - 1].upos == "ADV" or draft.word(verb - 1) in (*words.REFLEXIVES, "le", "les"):
        verb -= 1
    return verb


def opens_clause(draft: Draft, start: int) -> bool:
    before = draft.skip(start - 1, -1, "ADV")
    if draft.word(start) in words.CONTRACTIONS:
        return False
    if draft.word(before) in words.CONJUNCTIONS:  # Perhaps the second of two subjects.
        return any(words.is_finite(draft[at]) for at in range(draft.opening, before))
    return draft[before].upos in ("PUNCT", "SCONJ", "CCONJ") or draft.word(before) == "que"


class References:
    def __init__(self, change: NounChange, start: int, stop: int) -> None:
        self.change, self.draft, self.start, self.stop = change, change.draft, start, stop
        draft = self.draft
        self.governed = nouns.preposition_before(draft, start) is not None
        self.forms = {change.old}
        partitive = start + 2 < draft.first and draft.word(start + 1) == "de"  # una de las casas
        self.part = words.form_in(draft.word(start), _PRONOUNS) if partitive else None
        self.forms |= {self.part} if self.part else set()
        joined = not words.CONJUNCTIONS.isdisjoint((draft.word(start - 1), draft.word(stop)))
        if joined:
            self.forms.add(Form(change.old.gender, "Plur"))
        self.done: set[int] = set()

    def follow(self) -> None:
        draft = self.draft
        if self.change.old.number != self.change.new.number and not self.governed:
            raise Unsafe("number")  # The verb may have to change.
        self._relative()
        for at in range(self.stop, draft.closing):
            if at not in self.done and self._is_loose(at):
                self._later(at)
        self._earlier()
        for at in range(draft.closing, draft.next_closing):
            if self._is_loose(at):
                raise Unsafe("pronoun")
            if words.is_noun(draft[at]) and nouns.form_at(draft, at) == self.change.old:
                break

    def _relative(self) -> None:
        """ "La casa en la que", "la casa, la cual"."""
        draft, at = self.draft, self.stop
        at += draft.word(at) == ","
        if draft.word(at) == "que" and self.change.old.number != self.change.new.number:
            raise Unsafe("number")
        at += draft[at].upos == "ADP" and draft.word(at) not in words.CONTRACTIONS
        article = words.form_in(draft.word(at), words.ARTICLES)
        if article == self.change.old and draft.word(at + 1) in words.RELATIVES:
            if self.change.has_rival() or article.number != self.change.new.number:
                raise Unsafe("agreement")
            draft.put(at, words.declined(draft.word(at), words.ARTICLES, self.change.new))
            self.done.add(at)

    def _attached(self, at: int) -> Reading | None:
        """The verb, if the word is one with lo, la, los or las at its end."""
        token, word = self.draft[at], self.draft.word(at)
        if not word.endswith(words.OBJECTS[0]) or self.draft[at - 1].upos == "DET":
            return None
        found = morphology.readings(word, self.draft.lexicon.has)
        if token.upos != "VERB" and not all(reading.clitics for reading in found):
            return None
        return next((reading for reading in found if reading.clitics), None)

    def _is_loose(self, at: int) -> bool:
        """Whether the word has the noun's old form, and no other noun beside it to explain it."""
        draft, word = self.draft, self.draft.word(at)
        if verb := self._attached(at):
            return words.form_in(verb.clitics[-1], words.OBJECTS) in self.forms
        following = draft[draft.skip(at + 1, 1, "ADJ", "ADV", "NUM", "DET")]
        if word == "lo":
            return self._is_object(at)
        if form := words.form_in(word, words.DETERMINERS + _PRONOUNS):
            describes = words.is_noun(following) and not words.paradigm_of(word, words.PERSONAL)
            phrase = draft[at + 1].upos == "NUM" or "VerbForm=Inf" in draft[at + 1].features
            return form in self.forms and not (describes or phrase or word in _ADVERBS)
        if not any(nouns.is_modifier(draft, at, form) for form in self.forms):
            return False
        found = words.adjective(draft[at], draft.lexicon)
        before = draft.skip(at - 1, -1, "ADV")
        if not found or not found[1].gender or draft[before].lemma == "haber":
            return False
        if draft[before].upos == "DET" and not words.is_noun(draft[at + 1]):
            return False  # Its article answers for it: "la antigua".
        if draft.word(before) == "lo" or (draft[before].upos == "ADP" and word.endswith("o")):
            return False
        if draft[before].lemma == "ser" and found[1] == ("Masc", "Sing") and self._leads_on(at):
            return False  # es necesario que
        owner = draft.skip(before, -1, "ADJ", "ADV", "CCONJ", "NUM")
        if words.is_noun(draft[at + 1]) and nouns.form_at(draft, at + 1).allows(found[1]):
            return False
        if not words.is_noun(draft[owner]) or draft.first <= owner < draft.stop:
            return True
        owners = [owner, *nouns.outer_nouns(draft, owner)]
        others = (at for at in owners if not draft.first <= at < draft.stop)
        named = (at for at in others if draft[at].upos == "NOUN")
        return not any(nouns.form_at(draft, at).allows(found[1]) for at in named)

    def _leads_on(self, at: int) -> bool:
        return self.draft.word(at + 1) == "que" or "VerbForm=Inf" in self.draft[at + 1].features

    def _is_object(self, at: int) -> bool:
        return words.form_in(self.draft.word(at), words.OBJECTS) in self.forms and words.is_finite(
            self.draft[at + 1]
        )

    def _only_phrases(self, stop: int) -> bool:
        """Whether only its complements stand between the noun and there."""
        draft = self.draft
        between = range(self.stop, stop)
        if between and draft[self.stop].upos not in ("ADP", "ADV"):
            return False
        return all(draft[at].upos in _INSIDE_A_PHRASE for at in between)

    def _later(self, at: int) -> None:
        draft, word = self.draft, self.draft.word(at)
        if self._attached(at) or self._is_object(at) or words.paradigm_of(word, words.PERSONAL):
            return self._pronoun(at)
        if words.paradigm_of(word, words.DETERMINERS + _PRONOUNS):
            raise Unsafe("pronoun")
        previous = draft.skip(at - 1, -1, "ADV", "CCONJ", "PUNCT")
        verb = copula_before(draft, at)
        if previous in self.done and draft[previous].upos != "DET":
            pass  # The second of "es vieja y fría".
        elif verb is None:
            if not self._only_phrases(at) or self.change.has_rival():
                raise Unsafe("agreement")
        elif not self._is_subject_of(verb):
            return None
        found = words.adjective(draft[at], draft.lexicon)
        part = self.part if found and self.part == found[1] and verb is not None else None
        change = (
            NounChange(draft, part, Form(self.change.new.gender, part.number)) if part else None
        )
        (change or self.change).decline(at)
        self.done.add(at)

    def _is_subject_of(self, verb: int) -> bool:
        draft = self.draft
        if draft.word(verb - 1) == "que" and verb - self.stop <= 1 + (draft.word(self.stop) == ","):
            if self.change.has_rival():
                raise Unsafe("agreement")
            return True
        if self._only_phrases(verb) or self._only_an_aside(verb):
            if not self.governed and opens_clause(draft, self.start):
                return True
            outer = nouns.outer_nouns(draft, draft.first)
            whole = outer[-1] if self.governed and outer else None
            if (
                whole is not None
                and draft[whole].lemma not in _SHARES
                and nouns.form_at(draft, whole) in self.forms
            ):
                return False
        subject = draft.skip(verb - 1, -1, "ADJ")
        if subject >= self.stop and draft[subject].upos == "NOUN":
            head = [subject, *nouns.outer_nouns(draft, subject)][-1]
            start = nouns.phrase_start(draft, head)
            if start > self.stop and opens_clause(draft, start):
                return False
        raise Unsafe("agreement")

    def _only_an_aside(self, verb: int) -> bool:
        """ "La casa que compró es", "la casa, según dicen, es"."""
        draft = self.draft
        between = [draft[at] for at in range(self.stop, verb)]
        commas = sum(token.text == "," for token in between)
        if commas:
            return commas == 2 and between[0].text == between[-1].text == ","
        relative = any(draft.word(self.stop + step) in words.RELATIVES for step in range(3))
        joins = sum(t.upos in ("CCONJ", "SCONJ") or t.text in words.RELATIVES for t in between)
        return relative and joins == 1 and sum(map(words.is_finite, between)) == 1

    def _pronoun(self, at: int) -> None:
        """It follows only if nothing else in the passage so far could be what it stands for."""
        draft, word, change = self.draft, self.draft.word(at), self.change
        others = (t for t in (*draft.tokens[: draft.first], *draft.tokens[draft.stop : at]))
        rival = any(
            token.upos == "PROPN"
            or token.text.lower() in words.PERSONAL[0]
            or (token.upos == "NOUN" and words.noun_form(token, draft.lexicon).allows(change.old))
            for token in others
        )
        attached = self._attached(at)
        last = attached.clitics[-1] if attached else word
        paradigms = words.OBJECTS + words.PERSONAL
        if rival or words.form_in(last, paradigms) != change.old:
            raise Unsafe("pronoun")
        if last in words.PERSONAL[0]:
            unsure = draft[at - 1].upos != "ADP" or draft.word(at - 1) not in ("en", "sobre")
        elif attached:
            unsure = attached.lemma in _OTHER_OBJECTS
        else:
            verbs = range(at + 1, draft.skip(at + 1, 1, "AUX", "VERB"))
            unsure = any(draft[verb].lemma in _OTHER_OBJECTS for verb in verbs)
        if unsure:
            raise Unsafe("pronoun")
        draft.put(at, word.removesuffix(last) + words.declined(last, paradigms, change.new))

    def _earlier(self) -> None:
        """ "Queda prohibida la venta", "terminada la obra". Looks back to the clause's start."""
        draft = self.draft
        if self.governed:
            superlative = draft.word(self.start - 1) == "de" and self.change.old.number == "Plur"
            part = draft.skip(self.start - 2, -1, "ADJ", "ADV", "NUM")
            form = words.form_in(draft.word(part), words.ARTICLES)
            if superlative and form and form.gender == self.change.old.gender:
                raise Unsafe("agreement")  # la mejor de las casas
            return
        for at in range(self.start - 1, draft.opening - 1, -1):
            if draft[at].upos == "SCONJ" or draft.word(at) in (";", ":"):
                return
            if not self._is_loose(at):
                continue
            adjacent = at == self.start - 1 and nouns.is_modifier(draft, at, self.change.old)
            linked = copula_before(draft, at)
            if not adjacent or not opens_clause(draft, at if linked is None else linked):
                raise Unsafe("agreement")
            self.change.decline(at)
