"""The target as its own candidate, so that a system can choose to keep it."""

from collections.abc import Sequence

from simplifier.pipeline.parts import Candidate, Context


def target_candidate(context: Context) -> Candidate:
    return Candidate(context.word.lower(), context.reading.lemma, "target")


class Target:
    name = "target"

    def generate(self, context: Context, found: Sequence[Candidate]) -> list[Candidate]:
        return [target_candidate(context)]
