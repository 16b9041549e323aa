"""What can be done with one marked word: its substitutes, each fitted into the sentence."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from simplifier import morphology
from simplifier.instances import Instance
from simplifier.lexicon.index import Lexicon, is_pronominal, plain_verb
from simplifier.lexicon.source import Entry
from simplifier.messages import Message
from simplifier.morphology import Reading
from simplifier.pipeline.generators.lexicon import LexiconSubstitutes
from simplifier.pipeline.parts import Candidate, Context
from simplifier.pipeline.surroundings import CONTRACTIONS, REFLEXIVES, class_fit, preposition_after
from simplifier.pipeline.system import System
from simplifier.plus import ranker
from simplifier.writing import grammar
from simplifier.writing.audience import Audience
from simplifier.writing.draft import Unsafe
from simplifier.writing.grammar import Swap
from simplifier.writing.marking import left_alone, overlaps
from simplifier.writing.passages import Edit, Mark, Passage
from simplifier.writing.prose import Prose, Span

LEAD = 1.5  # The log odds by which a sense must beat the others, to be changed unseen.
GAIN = 0.4  # And how much commoner its substitute must be, in Zipf, to be worth the risk.
_PREPOSITIONS = ("a", "de", "en", "con", "por", "para", "sobre", "contra")
_UNFITTED = Message("It could not be put in the form that the sentence needs.")


@dataclass(frozen=True)
class Suggestion:
    """`source` is glossary, project, lexicon, general, guess, typed or exact. One with a `problem`
    has no edits. It is `recommended` if it may be made without a person looking."""

    word: str
    source: str
    swap: Swap | None = None
    reading: Reading | None = None
    definition: str = ""
    edits: tuple[Edit, ...] = ()
    problem: Message | None = None
    recommended: bool = False

    @property
    def id(self) -> str:
        """Names its effect, so that what is accepted is what was shown."""
        return hashlib.sha256(repr(self.edits).encode()).hexdigest()[:16]

    @property
    def lemma(self) -> str:
        return self.swap.lemma if self.swap else self.word


class Place:
    """One mark in its passage, as the passage now reads."""

    def __init__(
        self,
        system: System,
        lexicon: Lexicon,
        audience: Audience,
        passage: Passage,
        prose: Prose,
        mark: Mark,
    ) -> None:
        self.system, self.lexicon, self.audience = system, lexicon, audience
        self.passage, self.prose, self.mark = passage, prose, mark
        self.span = prose.span(mark.start, mark.end)
        self.word = prose.text[self.span[0] : self.span[1]]

    @cached_property
    def sentence(self) -> Span:
        start, end = self.prose.sentence_at(self.mark.start)
        # A gloss is hidden from the tagger, and may end the sentence.
        return start, max([end, *(stop for first, stop in self.passage.glosses() if first == end)])

    @cached_property
    def context(self) -> Context:
        """A phrase that ends in del or al is read with its de or a."""
        start, end = self.span
        last = self.word.lower().rpartition(" ")[2]
        end -= " " in self.word and last in CONTRACTIONS
        instance = Instance(self.prose.text, self.prose.text[start:end], start)
        context = self.system.analyser.context(instance, self.prose.tokens)
        context.is_name = False
        return context

    @cached_property
    def _overridden(self) -> list[Reading]:
        return [
            replace(reading, lemma=lemma)
            for reading in self.context.readings
            for lemma in dict.fromkeys((reading.lemma, self.word.lower()))
            if self.audience.lexicon.has(lemma, reading.upos)
            and (lemma == reading.lemma or not self.context.known)
        ]

    @cached_property
    def _candidates(self) -> list[Candidate]:
        system, context = self.system, self.context
        if self._overridden:
            system = replace(system, generators=[LexiconSubstitutes(self.audience.lexicon)])
            context = replace(context, readings=self._overridden)
        elif any(context.frame):
            return []  # A team's phrase, which the lexicon lacks.
        least = class_fit(context, context.reading) - ranker.DOUBT
        return [  # Nothing for a part of speech that the word does not have here.
            c
            for c in system.results([context])[0].candidates
            if c.source == "target" or (c.reading and class_fit(context, c.reading) >= least)
        ]

    @property
    def reading(self) -> Reading:
        """The analysis that the best substitute answers."""
        best = next((c for c in self._candidates if c.source == "lexicon"), None)
        return best.reading if best and best.reading else self.context.reading

    @property
    def entry(self) -> Entry | None:
        best = next((c.origin.entry for c in self._candidates if c.source == "lexicon"), None)
        own = self.audience.lexicon if self._overridden else self.lexicon
        found = (
            () if any(self.context.frame) else own.entries(self.reading.lemma, self.reading.upos)
        )
        return best or next(iter(found), None)

    @property
    def headword(self) -> str:
        """The dictionary form, or the words themselves for a phrase that the lexicon lacks."""
        return self.word.lower() if any(self.context.frame) else self.reading.lemma

    def reportable(self) -> Entry:
        """The word's entry. If it has none, one with no senses, for a team to fill."""
        gender = self.lexicon.gender(self.headword)
        noun = {"Masc": "nm", "Fem": "nf"}.get(gender or "", "nv")
        classes = {"VERB": "v", "ADJ": "adj", "ADV": "adv", "ADP": "link"}
        return self.entry or Entry(self.headword, classes.get(self.reading.upos, noun))

    def definitions(self) -> list[str]:
        """The team's, then that of the likeliest sense, then the others."""
        found = [self.audience.glossary_entry(self.word, self.headword)[1]]
        found += [c.definition for c in self._candidates if c.source == "lexicon"][:1]
        found += [sense.definition for sense in self.entry.senses] if self.entry else []
        return list(dict.fromkeys(filter(None, found)))

    def suggestions(self) -> list[Suggestion]:
        """Best first, with the glossary's before the lexicon's."""
        substitute, definition = self.audience.glossary_entry(self.word, self.headword)
        found = [
            replace(s, source="glossary", definition=definition, recommended=not s.problem)
            for s in (self.typed(substitute)[:1] if substitute else ())
        ]
        distinct: dict[str, Suggestion] = {}
        for suggestion in (*found, *self._ranked(not found)):
            distinct.setdefault(suggestion.lemma, suggestion)
        return list(distinct.values())

    def _ranked(self, trusted: bool) -> Iterator[Suggestion]:
        ranked = [c for c in self._candidates if c.source != "glossary"]
        trusted &= bool(ranked) and (ranked[0].source != "target" or bool(self._overridden))
        ranked = [c for c in ranked if c.source != "target"]
        for candidate in ranked:
            source = "guess"
            if candidate.source == "lexicon":
                general = candidate.origin.substitute.general
                source = "project" if self._overridden else "general" if general else "lexicon"
            made = self.fit(_swap(candidate), candidate.reading or self.reading, source)
            sound = source == "project" or self._is_sure(candidate, ranked)
            yield replace(
                made,
                word=candidate.word if made.problem else made.word,
                definition=candidate.definition,
                recommended=trusted and sound and not made.problem,
            )

    def _is_sure(self, candidate: Candidate, ranked: list[Candidate]) -> bool:
        """A simpler word that its entry puts near the top, for a sense that is not in doubt."""
        context = self.context
        if not ranker.is_right(context, candidate):
            return False
        origin, follows = candidate.origin, preposition_after(context)
        rivals = [other for other in ranked if other.definition != candidate.definition]
        fitting = [s for s in origin.entry.senses if follows and s.preposition == follows]
        return (
            ranker.is_simpler(context, candidate, GAIN)
            and origin.place < 2
            and not origin.substitute.tags
            and origin.sense in (fitting or origin.entry.senses[:1])
            and origin.sense.preposition in ("", follows)
            and all(ranked[0].score - other.score >= LEAD for other in rivals)
        )

    def fit(self, swap: Swap, reading: Reading, source: str) -> Suggestion:
        try:
            edits = grammar.rewrite(self.prose, self.span, reading, swap, self.lexicon)
            fixed = self.audience.protected_spans(self.passage) + left_alone(self.passage.text)
            if any(overlaps(edit.start, edit.end, fixed) for edit in edits):
                raise Unsafe("protected")
        except Unsafe as unsafe:
            return Suggestion(swap.lemma, source, swap, reading, problem=unsafe.reason)
        word = next((edit.text for edit in edits if edit.start == self.mark.start), "")
        problem = None if word else _UNFITTED
        return Suggestion(
            word or swap.lemma, source, swap, reading, "", tuple(edits) * bool(word), problem
        )

    def exact(self, text: str) -> Suggestion:
        written = morphology.match_case(self.word, text) if text.islower() else text
        return Suggestion(written, "exact", edits=(Edit(self.mark.start, self.mark.end, written),))

    def typed(self, text: str) -> list[Suggestion]:
        """A person's own word: fitted to the sentence if it can be read, then just as typed."""
        exact, swap = self.exact(text), self._read(text)
        fitted = self.fit(swap, self.reading, "typed") if swap else exact
        return [fitted] if fitted.edits == exact.edits else [fitted, exact]

    def _read(self, text: str) -> Swap | None:
        """The dictionary form of what was typed, in the target's part of speech."""
        if self.word[0].isupper() and text[1:].islower():
            text = text.lower()
        parts, upos = text.split(), self.reading.upos
        if not text.islower() or not "".join(parts).isalpha():
            return None
        governs = upos in ("VERB", "ADJ") and len(parts) > 1 and parts[-1] in _PREPOSITIONS
        needs = parts.pop() if governs else ""
        reflexive = upos == "VERB" and len(parts) > 1 and parts[0] in REFLEXIVES
        head, *rest = parts[reflexive:]
        found = [r for r in morphology.readings(head, self.lexicon.has) if r.upos == upos]
        read = min(found, key=lambda r: r.lemma != head, default=None)
        if read and (upos == "VERB" or not rest):
            reflexive |= any(pronoun in REFLEXIVES for pronoun in read.clitics[:1])
            head = read.lemma + "se" * reflexive
        elif upos == "VERB" and not plain_verb(head).endswith(("ar", "er", "ir", "ír")):
            return None
        lemma = " ".join([head, *rest])
        if self.reading.features.get("Derived") == "adverb" and not read:
            return None
        swaps = [_swap(c) for c in self._candidates if c.source == "lexicon"]
        if listed := next((swap for swap in swaps if swap.lemma == lemma), None):
            return replace(listed, needs=needs or listed.needs)
        entries = self.lexicon.entries(plain_verb(lemma), upos)
        usual = [e.senses[0].preposition for e in entries if e.headword == lemma and e.senses]
        sense = swaps[0] if swaps else Swap("")
        return replace(sense, lemma=lemma, needs=needs or "".join(usual[:1]))


def _swap(candidate: Candidate) -> Swap:
    if candidate.source != "lexicon":
        return Swap(candidate.lemma)
    origin = candidate.origin
    return Swap(
        origin.substitute.lemma,
        origin.substitute.preposition,
        origin.sense.preposition,
        origin.entry.word_class == "v" and is_pronominal(origin.entry.headword),
        origin.entry.word_class,
    )
