"""A system's answer for one instance."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from simplifier.instances import Instance
from simplifier.pipeline.parts import Candidate, Context
from simplifier.rankings import to_cells


@dataclass(slots=True)
class Result:
    """`candidates` are best first. The target is among them; in first place, it means "keep it"."""

    instance: Instance
    candidates: list[Candidate] = field(default_factory=list)
    dropped: list[Candidate] = field(default_factory=list)
    context: Context | None = None
    combiner: str = ""
    error: str = ""

    @property
    def words(self) -> list[str]:
        """In a ranking task, the cells of `simplifier.rankings`: equal scores are a tie."""
        if self.instance.options and all(c.source == "given" for c in self.candidates):
            steps = groupby(self.candidates, key=lambda candidate: round(candidate.score, 9))
            return list(to_cells([candidate.word for candidate in tied] for _, tied in steps))
        return [candidate.word for candidate in self.candidates]

    def trace(self) -> dict[str, Any]:
        """How the answer came about, as JSON data. `values` and `ranks` follow `modules`."""
        if self.context is None:
            return {}
        reading = self.context.reading
        return {
            "lemma": reading.lemma,
            "upos": reading.upos,
            "features": reading.features,
            "known": self.context.known,
            "combiner": self.combiner,
            "modules": list(self.candidates[0].values) if self.candidates else [],
            "candidates": [_trace(candidate) for candidate in self.candidates],
            "dropped": [[other.word, other.lemma, other.dropped] for other in self.dropped],
        }


def _trace(candidate: Candidate) -> dict[str, Any]:
    return {
        "word": candidate.word,
        "lemma": candidate.lemma,
        "source": candidate.source,
        "definition": candidate.definition,
        "score": round(candidate.score, 3),
        "values": [value and round(value, 3) for value in candidate.values.values()],
        "ranks": list(candidate.ranks.values()),
    }
