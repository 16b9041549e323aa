"""A reviewer's decisions. They change what counts, and never the judgments themselves."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import QuerySet

from lessweb.studies.models import Study, Task, Unit
from lessweb.studies.places import locked, recount
from lessweb.studies.tasks import TASKS
from simplifier import limits
from simplifier.messages import UserError
from simplifier.text import normalise_words


def queue(study: Study, reviewed: bool = False) -> QuerySet[Unit]:
    """Worst disagreement first. A new answer or flag returns a reviewed item to the queue."""
    units = study.units.filter(answered__gt=0, reviewed=reviewed)
    return units.order_by("-disagreement", "index")


def listed(study: Study, show: str) -> QuerySet[Unit]:
    """The "flagged" items, the "reviewed" ones, or else those that wait."""
    if show != "flagged":
        return queue(study, reviewed=show == "reviewed")
    flagged = study.assignments.exclude(flag="").values("unit")
    return study.units.filter(pk__in=flagged).order_by("reviewed", "index")


def words_of(unit: Unit) -> Counter[str]:
    """The words that a reviewer can decide on, with how many people wrote each."""
    if unit.study.task != Task.SUGGEST:
        return Counter(dict.fromkeys(unit.words if TASKS[unit.study.task].word_actions else (), 0))
    answers = unit.assignments.counted().answers()
    return Counter(word for answer in answers for word in answer["words"])


def likely_spellings(written: Counter[str]) -> dict[str, str]:
    """For words that differ only in accents, the one with most accents. Only a hint: people drop
    accents more than they add them, but "esta" and "está" are two words."""

    def bare(word: str) -> str:
        letters = unicodedata.normalize("NFD", word.casefold())
        return "".join(letter for letter in letters if not unicodedata.combining(letter))

    best: dict[str, str] = {}
    for word in sorted(written, key=lambda w: (-len(unicodedata.normalize("NFD", w)), -written[w])):
        best.setdefault(bare(word), word)
    return {w: best[bare(w)] for w in written if best[bare(w)].casefold() != w.casefold()}


def decide(
    unit: Unit, decisions: Mapping[str, Any], rejected: Collection[int] | None = None
) -> None:
    """Store decisions, and mark the item as reviewed. Words that are not named keep theirs.

    A decision is "accept", "reject", {"merge": spelling}, or None to undo one. `rejected` has the
    ids of all the item's assignments whose whole answer must not count.
    """
    with locked(unit.study_id) as study:
        unit.refresh_from_db(fields=["decisions"])
        words, actions = words_of(unit), TASKS[study.task].word_actions
        merged = dict(unit.decisions)
        for word, decision in decisions.items():
            if word not in words and word not in merged:
                raise UserError("“%(word)s” is not one of this item's words.", word=word[:40])
            merged[word] = _clean(word, decision, actions)
        unit.decisions = _without_chains({word: d for word, d in merged.items() if d})
        unit.reviewed = True
        unit.save(update_fields=["decisions", "reviewed"])
        if rejected is not None:
            unit.assignments.given().filter(pk__in=rejected).update(rejected=True)
            unit.assignments.exclude(pk__in=rejected).update(rejected=False)
            recount(study, [unit.pk])


def _clean(word: str, decision: Any, actions: Collection[str]) -> Any:
    if decision is None or (decision in ("accept", "reject") and decision in actions):
        return decision
    typed = decision.get("merge") if isinstance(decision, dict) and "merge" in actions else None
    into = "".join(normalise_words([typed])) if isinstance(typed, str) else ""
    if not into or len(into) > limits.MAX_TARGET_LENGTH:
        raise UserError("Write the spelling that “%(word)s” should count as.", word=word)
    return {"merge": into} if into != word else "accept"


def _without_chains(decisions: dict[str, Any]) -> dict[str, Any]:
    """With a into b and b into c, a goes into c."""
    merges = {word: d["merge"] for word, d in decisions.items() if isinstance(d, dict)}
    for word, into in merges.items():
        passed = {word}
        while into in merges:
            if into in passed:
                raise UserError("“%(word)s” is merged in a circle. Keep one spelling.", word=into)
            passed.add(into)
            into = merges[into]
        decisions[word] = {"merge": into}
    return decisions
