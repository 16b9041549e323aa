"""Puts a verb in another's place, with the pronoun that it needs or without the one it had."""

from dataclasses import replace

from simplifier import morphology
from simplifier.lexicon.index import is_pronominal, plain_verb
from simplifier.morphology import Reading
from simplifier.pipeline.surroundings import own_reflexive, reflexive_for
from simplifier.writing import words
from simplifier.writing.draft import Draft, Unsafe

_AUXILIARIES = ("haber", "estar", "poder", "deber", "ir", "querer", "soler", "tener", "seguir")
_LINKS = ("a", "de", "que")
_PRESENT = ("hoy", "ahora", "siempre", "mañana")
_PAST = ("ayer", "anoche", "pasado", "pasada")


def group_start(draft: Draft) -> int:
    """The first verb of "ha podido ir" or "va a salir"."""
    at = draft.first
    while not words.is_finite(draft[at]):
        before = at - 1 - (draft.word(at - 1) in _LINKS)
        if draft[before].upos not in ("AUX", "VERB") or draft[before].lemma not in _AUXILIARIES:
            break
        at = before
    return at


def pronouns_before(draft: Draft, verb: int) -> list[int]:
    at = verb
    while draft.word(at - 1) in words.CLITICS and words.is_finite(draft[verb]):
        at -= 1
    return list(range(at, verb))


def is_passive(draft: Draft, reading: Reading) -> bool:
    participle = reading.features.get("VerbForm") == "Part"
    return participle and draft[draft.skip(draft.first - 1, -1, "ADV")].lemma != "haber"


class VerbChange:
    def __init__(self, draft: Draft, reading: Reading, was_pronominal: bool, lemma: str) -> None:
        self.draft, self.reading, self.lemma = draft, reading, lemma
        self.was, self.now = was_pronominal, is_pronominal(lemma)
        # The tagger may have taken a rare verb for something else.
        form = "VerbForm=" + reading.features.get("VerbForm", "Fin")
        draft.tokens[draft.first] = replace(draft[draft.first], upos="VERB", features=form)
        self.head = group_start(draft)
        self.outside = pronouns_before(draft, self.head)

    def make(self) -> None:
        draft = self.draft
        self._check_place()
        forms = {self._form(reading) for reading in self._readings()}
        if len(forms) > 1:
            raise Unsafe("form")
        draft.replace_target(forms.pop())

    def _check_place(self) -> None:
        draft, phrase = self.draft, " " in self.lemma
        before = draft[draft.first - 1]
        governed = before.upos in ("DET", "ADP") and before.text.lower() not in words.CLITICS
        if governed and "Person" in self.reading.features:
            raise Unsafe("place")  # "el espeso líquido" has no verb
        if is_passive(draft, self.reading) and (phrase or (self.now and not self.was)):
            raise Unsafe("place")
        if self.lemma.split()[0] in words.NEGATIONS:
            negated = any(
                draft.word(at) in words.NEGATIONS for at in range(draft.opening, self.head)
            )
            if negated or self.head != draft.first or (self.outside and not self.was):
                raise Unsafe("place")

    def _readings(self) -> list[Reading]:
        """The analyses of the verb's form that the sentence leaves open."""
        draft, reading = self.draft, self.reading
        verb = reading.lemma.split()[0], "VERB"
        found = morphology.readings(draft.word(draft.first), lambda *key: key == verb)
        found = [replace(r, lemma=reading.lemma) for r in found if "Person" in r.features]
        if "Person" not in reading.features or not found:
            return [reading]
        before = [draft.word(at) for at in range(draft.opening, draft.first)]
        start = draft.skip(draft.first - 1, -1, "ADV")
        negated = not words.NEGATIONS.isdisjoint(before[start + 1 - draft.opening :])
        opens = not draft.word(start).isalnum() and not negated
        commands = [r for r in found if r.features["Mood"] == "Imp"]
        others = [r for r in found if r not in commands]
        subjunctive = all(r.features["Mood"] == "Sub" for r in others)
        joined = draft.word(start) in words.CONJUNCTIONS and "que" not in before
        if commands and subjunctive and ((opens or joined) and not negated or not others):
            return commands
        mine = "yo" in before or (self.was and "me" in map(draft.word, self.outside))
        if len({r.features["Person"] for r in others}) > 1:
            others = [r for r in others if (r.features["Person"] == "1") == mine] or others
        sentence = {draft.word(at) for at in range(draft.opening, draft.closing)}
        tenses = [t for t, cue in (("Pres", _PRESENT), ("Past", _PAST)) if sentence & set(cue)]
        if len(others) > 1 and len(tenses) == 1:
            others = [r for r in others if r.features.get("Tense") == tenses[0]] or others
        addressed = (opens and not draft.word(start)) or (
            opens and not sentence.isdisjoint(("tu", "tus", "te"))
        )
        return others + commands * addressed

    def _form(self, reading: Reading) -> str:
        clitics = list(reading.clitics)
        if self.was != self.now and not is_passive(self.draft, reading):
            (self._add if self.now else self._remove)(reading, clitics)
        return morphology.inflect(plain_verb(self.lemma), "VERB", reading.features, clitics)

    def _remove(self, reading: Reading, clitics: list[str]) -> None:
        draft = self.draft
        if own := own_reflexive(reading):
            clitics.remove(own)
            if set(clitics) & {"le", "les", "me", "te", "nos"}:
                raise Unsafe("pronoun")
            return
        found = [draft.word(at) for at in self.outside]
        if not found or found[0] not in words.REFLEXIVES or set(found[1:]) - set(words.OBJECTS[0]):
            raise Unsafe("pronoun")  # In "se le olvidó" the subject would change too.
        if found[0] == "se" and found[1:]:
            raise Unsafe("pronoun")  # In "se lo reprochó", se stands for le.
        draft.put(self.outside[0], "")

    def _add(self, reading: Reading, clitics: list[str]) -> None:
        draft = self.draft
        if clitics or self.outside:
            raise Unsafe("pronoun")
        if "Person" in reading.features:
            clitics.append(reflexive_for(reading))
            return
        pronoun = self._subjects_pronoun()
        if reading.features.get("VerbForm") != "Part":
            clitics.append(pronoun)
        elif words.is_finite(draft[self.head]):
            draft.put(self.head, f"{pronoun} {draft.word(self.head)}")
        elif draft.word(draft.first - 1) == "haber":
            draft.put(draft.first - 1, "haber" + pronoun)
        else:
            raise Unsafe("pronoun")

    def _subjects_pronoun(self) -> str:
        """An infinitive does not show its subject. Its auxiliary does, or the whole sentence."""
        draft = self.draft
        sentence = range(draft.opening, draft.closing)
        places = [self.head] if words.is_finite(draft[self.head]) else sentence
        found = set()
        for at in places:
            if words.is_finite(draft[at]):
                features = morphology.parse_features(draft[at].features)
                yo = draft.word(draft.skip(at - 1, -1, "ADV")) == "yo"
                found.add("me" if yo else reflexive_for(Reading("", "VERB", features)))
            elif draft.word(at) in words.REFLEXIVES:
                found.add(draft.word(at))
        if len(found) > 1:
            raise Unsafe("pronoun")
        return found.pop() if found else "se"
