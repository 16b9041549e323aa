from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from lessweb.studies.models import Unit
from lessweb.studies.tasks.base import PASS_MARK, Answer, TaskType, mean_split, whole_number
from simplifier.evaluation import agreement
from simplifier.evaluation.kappa import places
from simplifier.messages import UserError
from simplifier.rankings import to_cells, to_groups


class Rank(TaskType):
    purpose = _("People order candidates from simple to hard. Ties are allowed.")
    question = _("Put the words in order. Start with the easiest.")
    measure_name = _("Pairwise SemEval kappa")
    dataset_tasks = ("substitute", "rank")
    fewest_words = 2
    makes_gold = True
    word_actions = ("accept", "reject")

    def from_form(self, data: QueryDict, shown: Sequence[str]) -> Answer:
        steps = {word: whole_number(data.get(f"place-{n}")) for n, word in enumerate(shown)}
        return {"ranking": _cells({word: step for word, step in steps.items() if step})}

    def form(self, answer: Answer, shown: Sequence[str]) -> dict[str, Any]:
        found = places(to_groups(answer.get("ranking", ())))
        return {"words": [(word, found[word] + 1 if word in found else "") for word in shown]}

    def clean(self, answer: Answer, words: Sequence[str], target: str) -> Answer:
        cells = answer.get("ranking")
        if isinstance(cells, list) and all(isinstance(cell, str) for cell in cells):
            groups = to_groups(cells)
            if sorted(word for group in groups for word in group) == sorted(words):
                return {"ranking": _cells(places(groups))}
        raise UserError("Give every word a place.")

    def describe(self, answer: Answer) -> list[str]:
        return [" → ".join(answer["ranking"])]

    def values(self, answer: Answer, unit: Unit) -> Mapping[Any, Any]:
        return {"": to_groups(answer["ranking"])}

    def measure(self, items: Iterable[Sequence[Any]]) -> agreement.Agreement:
        return agreement.ranking_kappa(items)

    def disagreement(self, answers: Sequence[Answer], unit: Unit) -> float:
        return mean_split(map(_relations, answers))

    def passes(self, answer: Answer, known: Answer) -> bool:
        """Words that the known answer ties may come in any order."""
        given = _relations(answer)
        right = [given[pair] == order for pair, order in _relations(known).items() if order]
        return sum(right) >= PASS_MARK * len(right)

    def gold(self, answers: Sequence[Answer], unit: Unit, target: str) -> Sequence[str]:
        """By mean rank. Tied words share the mean of their ranks, and equal means tie."""
        doubled: Counter[str] = Counter()
        for answer in answers:
            before = 0
            for group in to_groups(answer["ranking"]):
                kept = [word for word in group if unit.decisions.get(word) != "reject"]
                doubled.update(dict.fromkeys(kept, 2 * before + len(kept) + 1))
                before += len(kept)
        return _cells(doubled) if len(doubled) > 1 else ()


def _cells(steps: Mapping[str, int]) -> list[str]:
    order = sorted(set(steps.values()))
    return list(to_cells(sorted(word for word in steps if steps[word] == n) for n in order))


def _relations(answer: Answer) -> dict[tuple[str, str], int]:
    at = places(to_groups(answer["ranking"]))
    return {(a, b): (at[a] > at[b]) - (at[a] < at[b]) for a, b in combinations(sorted(at), 2)}
