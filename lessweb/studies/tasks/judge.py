from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lessweb.studies.models import Unit
from lessweb.studies.tasks.base import PASS_MARK, Answer, TaskType
from simplifier.messages import UserError

QUESTIONS = {
    "meaning": _("Does it mean the same?"),
    "grammar": _("Is the sentence well written?"),
    "simpler": _("Is the new word easier?"),
}
PARTS = {"meaning": _("Keeps the meaning"), "grammar": _("Grammatical"), "simpler": _("Simpler")}
_CHOICES = {"yes": True, "no": False}


@dataclass(frozen=True)
class Verdict:
    """The majority on each question, None on a tie, from `judges` people.

    `accepted` is True if all three are, False if any is False, and otherwise None: undecided.
    A reviewer's decision (`adjudicated`) sets it, and accepting also makes all three True.
    """

    meaning: bool | None
    grammar: bool | None
    simpler: bool | None
    accepted: bool | None
    judges: int
    adjudicated: bool


def verdict(answers: Sequence[Answer], word: str, decision: object) -> Verdict:
    if decision == "accept":
        return Verdict(True, True, True, True, len(answers), True)
    leads = [sum(1 if a["verdicts"][word][key] else -1 for a in answers) for key in QUESTIONS]
    meaning, grammar, simpler = (lead > 0 if lead else None for lead in leads)
    rejected = decision == "reject"
    accepted = False if rejected or min(leads) < 0 else (min(leads) > 0 or None)
    return Verdict(meaning, grammar, simpler, accepted, len(answers), rejected)


class Judge(TaskType):
    purpose = _("People say whether each candidate keeps the meaning, is grammatical and simpler.")
    question = _("We changed the marked word. Is the change good?")
    measure_name = _("Krippendorff's alpha (nominal)")
    fewest_words = 1
    makes_gold = True
    word_actions = ("accept", "reject")
    parts = PARTS
    score_names = {**PARTS, "all": _("All three"), "accepted": _("Accepted after review")}

    def from_form(self, data: QueryDict, shown: Sequence[str]) -> Answer:
        verdicts = {
            word: {key: _CHOICES.get(data.get(f"{key}-{n}", "")) for key in QUESTIONS}
            for n, word in enumerate(shown)
        }
        return {"verdicts": verdicts}

    def form(self, answer: Answer, shown: Sequence[str]) -> dict[str, Any]:
        given = answer.get("verdicts", {})
        words = [
            (word, [(key, text, given.get(word, {}).get(key)) for key, text in QUESTIONS.items()])
            for word in shown
        ]
        return {"words": words}

    def clean(self, answer: Answer, words: Sequence[str], target: str) -> Answer:
        given = answer.get("verdicts")
        if (
            not isinstance(given, dict)
            or given.keys() != set(words)
            or not all(
                isinstance(three, dict) and isinstance(three.get(key), bool)
                for three in given.values()
                for key in QUESTIONS
            )
        ):
            raise UserError("Answer every question with yes or no.")
        return {"verdicts": {word: {key: given[word][key] for key in QUESTIONS} for word in words}}

    def describe(self, answer: Answer) -> list[str]:
        said = {True: gettext("Yes"), False: gettext("No")}
        return [
            f"{word} — " + " · ".join(f"{PARTS[key]}: {said[three[key]]}" for key in QUESTIONS)
            for word, three in sorted(answer["verdicts"].items())
        ]

    def values(self, answer: Answer, unit: Unit) -> Mapping[Any, Any]:
        return _flat(answer)

    def passes(self, answer: Answer, known: Answer) -> bool:
        right = _flat(answer).items() & _flat(known).items()
        return len(right) >= PASS_MARK * len(_flat(known))

    def gold(self, answers: Sequence[Answer], unit: Unit, target: str) -> Sequence[str]:
        """Each accepted word, with a vote from each person who said yes three times."""
        votes = {
            word: max(1, sum(all(answer["verdicts"][word].values()) for answer in answers))
            for word in unit.words
            if verdict(answers, word, unit.decisions.get(word)).accepted
        }
        return [w for w in sorted(votes, key=lambda w: (-votes[w], w)) for _n in range(votes[w])]

    def scores(self, answers: Sequence[Answer], unit: Unit, own: Sequence[str]) -> dict[str, float]:
        """Of the system's first candidate."""
        if not own:
            return {}
        given = [answer["verdicts"][own[0]] for answer in answers]
        return {
            **{key: fmean(three[key] for three in given) for key in QUESTIONS},
            "all": fmean(all(three.values()) for three in given),
            "accepted": float(bool(verdict(answers, own[0], unit.decisions.get(own[0])).accepted)),
        }


def _flat(answer: Answer) -> dict[tuple[str, str], bool]:
    verdicts = answer["verdicts"]
    return {(key, word): verdicts[word][key] for word in verdicts for key in QUESTIONS}
