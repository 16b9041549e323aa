"""The unit of work: a sentence with one target to simplify."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Instance:
    """`start` counts code points. `gold` has one item per vote, so a word may repeat.

    In a ranking task, `options` are the words to order and `gold` is their order, as the cells
    of `simplifier.rankings`.
    """

    sentence: str
    target: str
    start: int
    gold: tuple[str, ...] = ()
    options: tuple[str, ...] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.target)
