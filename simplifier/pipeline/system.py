"""Runs a system's parts in order: analyse, generate, adapt, score, rank."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from simplifier.instances import Instance
from simplifier.pipeline.parts import (
    Adapter,
    Analyser,
    Candidate,
    Combiner,
    Context,
    Generator,
    Scorer,
)
from simplifier.pipeline.rank import ranks_of
from simplifier.pipeline.result import Result

logger = logging.getLogger(__name__)
BATCH = 128


@dataclass
class System:
    """`resources` maps each resource's name to its fingerprint, for the signature."""

    analyser: Analyser
    generators: Sequence[Generator]
    adapters: Sequence[Adapter]
    scorers: Sequence[Scorer]
    combiner: Combiner
    resources: dict[str, str] = field(default_factory=dict)
    signature: dict[str, Any] = field(default_factory=dict)

    def simplify(self, instances: Iterable[Instance]) -> Iterator[Result]:
        """One result per instance, in order. A failing instance gets a result with an error."""
        remaining = iter(instances)
        while batch := list(islice(remaining, BATCH)):
            yield from self._batch(batch)

    def contexts(self, instances: Sequence[Instance]) -> list[Context]:
        sentences = dict.fromkeys(instance.sentence for instance in instances)
        tagged = dict(zip(sentences, self.analyser.tag(sentences), strict=True))
        return [self.analyser.context(item, tagged[item.sentence]) for item in instances]

    def candidates(self, context: Context) -> list[Candidate]:
        """Everything generated, inflected and filtered, but not yet scored."""
        found: list[Candidate] = []
        for generator in self.generators:
            for candidate in list(generator.generate(context, found)):
                for adapt in self.adapters:
                    if not candidate.dropped:
                        adapt(context, candidate)
                found.append(candidate)
        return found

    def results(self, contexts: Sequence[Context]) -> list[Result]:
        for part in (*self.generators, *self.scorers):
            if prepare := getattr(part, "prepare", None):
                prepare(contexts)
        return [self._result(context) for context in contexts]

    def _result(self, context: Context) -> Result:
        found = self.candidates(context)
        kept = [candidate for candidate in found if not candidate.dropped]
        for scorer in self.scorers if kept else ():
            values = scorer.score(context, kept)
            for candidate, value, rank in zip(kept, values, ranks_of(values), strict=True):
                candidate.values[scorer.name] = value
                candidate.ranks[scorer.name] = rank
        best: dict[str, Candidate] = {}
        for candidate in self.combiner.rank(context, kept):
            if candidate.source == "target":
                candidate.word = context.instance.target
            elif candidate.source != "given":
                candidate.word = context.as_written(candidate)
            best.setdefault(candidate.word, candidate)
        dropped = [other for other in found if other.dropped and other.word not in best]
        return Result(context.instance, list(best.values()), dropped, context, self.combiner.name)

    def _batch(self, batch: Sequence[Instance]) -> list[Result]:
        try:
            return self.results(self.contexts(batch))
        except Exception as error:
            if len(batch) > 1:  # Find the one at fault, and keep the others' results.
                return [result for instance in batch for result in self._batch([instance])]
            logger.info("Could not simplify %r", batch[0].target, exc_info=True)
            return [Result(batch[0], error=f"{type(error).__name__}: {error}")]
