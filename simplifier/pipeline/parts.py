"""What flows through a pipeline, and what each kind of part must do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from simplifier.instances import Instance
from simplifier.morphology import Reading, match_case

CONTENT_TAGS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    start: int
    lemma: str = ""
    upos: str = ""
    features: str = ""
    entity: str = ""
    starts_sentence: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(slots=True)
class Context:
    """An instance after analysis. `before` and `after` stop at the ends of the target's sentence.

    `readings` are the target's possible analyses, likeliest first; there is always one.
    In a phrase that the lexicon lacks, `tokens` is its hardest word, and `frame` is the rest of
    the phrase, on each side.
    """

    instance: Instance
    before: Sequence[Token]
    tokens: Sequence[Token]
    after: Sequence[Token]
    readings: Sequence[Reading]
    known: bool = True
    is_name: bool = False
    frame: tuple[str, str] = ("", "")

    @property
    def word(self) -> str:
        """What is to be replaced, as the sentence has it."""
        start, end = (
            self.instance.start + len(self.frame[0]),
            self.instance.end - len(self.frame[1]),
        )
        return self.instance.sentence[start:end]

    def as_written(self, candidate: "Candidate") -> str:
        """A substitute as it is offered: in the target's letter case, and in its frame.

        Gold follows the case of the target's own cell, which may differ from the sentence's.
        """
        left, right = self.frame
        model = self.instance.target[len(left) : len(self.instance.target) - len(right)]
        ending = right if candidate.ending is None else candidate.ending
        return left + match_case(model, candidate.word) + ending

    @property
    def reading(self) -> Reading:
        return self.readings[0]


@dataclass(slots=True)
class Candidate:
    """`word` is the form for the sentence. `reading` is the analysis of the target that it answers.

    `source` is the generator's name; "target" and "given" words are offered exactly as they came.
    `dropped` names the filter that removed it. `origin` is the generator's own record. `misfits`
    names what else in the sentence would have to change: "gender", "pronoun", "preposition".
    `ending` replaces the right side of the frame, where that is the target's own preposition.
    """

    word: str
    lemma: str
    source: str
    reading: Reading | None = None
    origin: Any = None
    definition: str = ""
    dropped: str = ""
    misfits: tuple[str, ...] = ()
    ending: str | None = None
    values: dict[str, float | None] = field(default_factory=dict)
    ranks: dict[str, int] = field(default_factory=dict)
    score: float = 0.0


class Analyser(Protocol):
    def tag(self, texts: Iterable[str]) -> Iterable[Sequence[Token]]: ...

    def context(self, instance: Instance, tokens: Sequence[Token]) -> Context: ...


class Generator(Protocol):
    """`found` holds what earlier generators proposed. One may also define `prepare(contexts)`,
    which gets each batch first, for work that is faster in bulk. So may a scorer."""

    name: str

    def generate(self, context: Context, found: Sequence[Candidate]) -> Iterable[Candidate]: ...


class Adapter(Protocol):
    """Changes one candidate before it is scored: inflects it, or marks it as dropped."""

    def __call__(self, context: Context, candidate: Candidate) -> None: ...


class Scorer(Protocol):
    """One value per candidate: higher is better, and None is unknown."""

    name: str

    def score(
        self, context: Context, candidates: Sequence[Candidate]
    ) -> Sequence[float | None]: ...


class Combiner(Protocol):
    """Sets each candidate's score and returns them best first."""

    name: str

    def rank(self, context: Context, candidates: list[Candidate]) -> list[Candidate]: ...
