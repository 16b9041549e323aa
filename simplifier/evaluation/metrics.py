"""The TSAR-2022 metrics, and Precision, Accuracy and Change. docs/metrics.md defines them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import fsum

from simplifier.instances import Instance
from simplifier.messages import UserError

LABELS = {
    "acc@1": "ACC@1",
    "map@3": "MAP@3",
    "map@5": "MAP@5",
    "map@10": "MAP@10",
    "potential@3": "Potential@3",
    "potential@5": "Potential@5",
    "potential@10": "Potential@10",
    "acc@1@top1": "ACC@1@top1",
    "acc@2@top1": "ACC@2@top1",
    "acc@3@top1": "ACC@3@top1",
    "precision": "Precision",
    "accuracy": "Accuracy",
    "change": "Change",
}
METRICS = tuple(LABELS)

_MISS = (0.0,) * len(METRICS)
_DEPTH = 10


@dataclass(frozen=True, slots=True)
class Scores:
    """Means over the `count` instances with gold; `missing` of those had no prediction line."""

    values: dict[str, float]
    count: int
    missing: int
    without_gold: int


def gold_votes(target: str, gold: Iterable[str]) -> Counter[str]:
    """The words that count as right, with their votes. The target itself is not one."""
    votes = Counter(gold)
    votes.pop(target, None)
    return votes


def ranked(target: str, candidates: Iterable[str]) -> list[str]:
    """The list that the TSAR metrics see: no target, and each word once."""
    return [word for word in dict.fromkeys(candidates) if word != target]


def matches(target: str, gold: Iterable[str], candidates: Iterable[str]) -> list[bool]:
    """Whether each candidate is a right word."""
    votes = gold_votes(target, gold)
    return [word in votes for word in candidates]


def score_instance(
    target: str, gold: Sequence[str], candidates: Sequence[str] | None
) -> tuple[float, ...]:
    """One instance's value of each metric, in the order of METRICS."""
    if not candidates:
        return _MISS
    votes = gold_votes(target, gold)
    most = max(votes.values(), default=0)
    hits, first_hit, first_top = 0, _DEPTH + 1, _DEPTH + 1
    sum3 = sum5 = sum10 = 0.0
    for rank, word in enumerate(ranked(target, candidates)[:_DEPTH], 1):
        if word not in votes:
            continue
        hits += 1
        first_hit = min(first_hit, rank)
        if votes[word] == most:
            first_top = min(first_top, rank)
        sum10 += hits / rank
        if rank <= 5:
            sum5 = sum10
        if rank <= 3:
            sum3 = sum10
    changed, right = candidates[0] != target, candidates[0] in votes
    return (
        float(first_hit == 1),
        sum3 / 3,
        sum5 / 5,
        sum10 / 10,
        float(first_hit <= 3),
        float(first_hit <= 5),
        float(first_hit <= 10),
        float(first_top <= 1),
        float(first_top <= 2),
        float(first_top <= 3),
        float(right or not changed),
        float(right),
        float(changed),
    )


def evaluate(instances: Sequence[Instance], predictions: Sequence[Sequence[str] | None]) -> Scores:
    """`predictions` has an item for each instance: its candidates, or None for no line."""
    pairs = [(i, found) for i, found in zip(instances, predictions, strict=True) if i.gold]
    if not pairs:
        raise UserError(
            "The dataset has no gold substitutes, so there is nothing to score against."
        )
    rows = [score_instance(instance.target, instance.gold, found) for instance, found in pairs]
    means = (fsum(column) / len(rows) for column in zip(*rows, strict=True))
    return Scores(
        values=dict(zip(METRICS, means, strict=True)),
        count=len(rows),
        missing=sum(found is None for _, found in pairs),
        without_gold=len(instances) - len(rows),
    )
