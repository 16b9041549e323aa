import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lessweb.studies.models import Unit
from lessweb.studies.tasks.base import Answer, TaskType
from simplifier import limits
from simplifier.evaluation import agreement
from simplifier.messages import UserError
from simplifier.text import normalise_words

BOXES = 3
MOST_WORDS = 10
_LIST_MARK = re.compile(r";|(?<!\d),|,(?!\d)")  # Not the comma in 1,5.


def spelling(word: str, decisions: Mapping[str, Any]) -> str | None:
    """What a word counts as after review: None if it, or what it was merged into, is rejected."""
    decision = decisions.get(word)
    word = decision["merge"] if isinstance(decision, dict) else word
    return None if decisions.get(word) == "reject" else word


class Suggest(TaskType):
    purpose = _("People write simpler words, or say that there is none.")
    question = _("Write an easier word for the marked word.")
    measure_name = _("Overlap of substitutes")
    makes_gold = True
    word_actions = ("accept", "reject", "merge")

    def from_form(self, data: QueryDict, shown: Sequence[str]) -> Answer:
        typed = [text for text in data.getlist("word") if text.strip()]
        return {"words": typed or ([] if "none" in data else None), "none": "none" in data}

    def form(self, answer: Answer, shown: Sequence[str]) -> dict[str, Any]:
        words = answer.get("words") or []
        none = answer.get("none", answer.get("words") == [])
        return {"boxes": words + [""] * (BOXES - len(words)), "none": none}

    def clean(self, answer: Answer, words: Sequence[str], target: str) -> Answer:
        typed = answer.get("words")
        if typed == []:
            return {"words": []}
        if not isinstance(typed, list) or not all(isinstance(text, str) for text in typed):
            typed = []
        found: dict[str, str] = {}
        for word in normalise_words(part for text in typed for part in _LIST_MARK.split(text)):
            if any(map(str.isalnum, word)):
                found.setdefault(word.casefold(), " ".join(word.split()))
        if not found:
            raise UserError("Write a word, or choose “There is no easier word”.")
        if answer.get("none"):
            raise UserError("You wrote a word and chose “There is no easier word”. Keep only one.")
        if target.casefold() in found:
            raise UserError("“%(word)s” is the marked word. Write a different one.", word=target)
        if len(found) > MOST_WORDS or max(map(len, found.values())) > limits.MAX_TARGET_LENGTH:
            raise UserError("That is too long. Write up to %(most)s words.", most=MOST_WORDS)
        return {"words": list(found.values())}

    def describe(self, answer: Answer) -> list[str]:
        return [", ".join(answer["words"]) or gettext("There is no easier word")]

    def values(self, answer: Answer, unit: Unit) -> Mapping[Any, Any]:
        return {"": _folded(answer)}

    def measure(self, items: Iterable[Sequence[Any]]) -> agreement.Agreement:
        return agreement.overlap(items)

    def disagreement(self, answers: Sequence[Answer], unit: Unit) -> float:
        return 1 - (agreement.overlap([[_folded(answer) for answer in answers]]).value or 0)

    def passes(self, answer: Answer, known: Answer) -> bool:
        return answer == known or bool(_folded(answer) & _folded(known))

    def gold(self, answers: Sequence[Answer], unit: Unit, target: str) -> Sequence[str]:
        """A vote for each person and word. "There is none" is a vote for the target, as in
        ALEXSIS. Spellings that differ only in case count as the commonest of them."""
        lists = [
            [kept for word in answer["words"] if (kept := spelling(word, unit.decisions))]
            for answer in answers
        ]
        written = Counter(word for words in lists for word in words)
        usual: dict[str, str] = {}
        for word in sorted(written, key=lambda w: (-written[w], w.islower() != target.islower())):
            usual.setdefault(word.casefold(), word)
        votes = Counter(word for words in lists for word in {usual[w.casefold()] for w in words})
        if not votes.keys() - {target}:
            return ()  # No system could match it.
        votes[target] += sum(not answer["words"] for answer in answers)
        return sorted(votes.elements(), key=lambda word: (-votes[word], word))


def _folded(answer: Answer) -> frozenset[str]:
    return frozenset(word.casefold() for word in answer["words"])
