"""A reader's calibration: the next question, and storing its answer."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from lessweb.readers import profiles
from lessweb.readers.models import Preference, Reader
from lessweb.readers.preferences import lock
from simplifier.messages import UserError
from simplifier.ranking import calibration
from simplifier.ranking.calibration import QUESTIONS
from simplifier.ranking.fitting import Judgment

Outcome = Preference.Outcome


@dataclass(frozen=True)
class Question:
    """`number` counts from 1 in each round."""

    number: int
    words: tuple[str, str]


def answers(reader: Reader) -> QuerySet[Preference]:
    return reader.preferences.filter(source=Preference.Source.CALIBRATION)


def question(reader: Reader) -> Question | None:
    """None once the round is over. It is the same until it is answered."""
    given = list(answers(reader))
    if len(given) >= reader.rounds * QUESTIONS:
        return None
    decided = [Judgment([(p.easier, p.harder)]) for p in given if p.outcome == Outcome.EASIER]
    seen = [word for answer in given for word in (answer.easier, answer.harder)]
    words = calibration.next_question(decided, reader.language, seen)
    return Question(len(given) % QUESTIONS + 1, words) if words else None


def answer(reader: Reader, words: tuple[str, ...], choice: str) -> None:
    """`choice` is "first", "second", "same" or "both-hard". An answer to any question but the
    current one is a second click, and changes nothing. The round's last starts a fit."""
    if choice not in ("first", "second", Outcome.SAME, Outcome.BOTH_HARD):
        raise UserError("Choose one answer.")
    calibration.pool(reader.language)  # It is slow the first time, so not under the lock.
    with transaction.atomic():
        reader = lock(reader)
        if (asked := question(reader)) is None or asked.words != words:
            return
        easier, harder = reversed(words) if choice == "second" else words
        reader.preferences.create(
            source=Preference.Source.CALIBRATION,
            easier=easier,
            harder=harder,
            outcome=choice if choice in Outcome.values else Outcome.EASIER,
        )
        if asked.number == QUESTIONS:
            profiles.refit(reader)


@transaction.atomic
def take_back(reader: Reader, words: tuple[str, ...]) -> None:
    """Go from the question on `words` to the one before it."""
    asked = question(lock(reader))
    if asked and asked.words == words and asked.number > 1:
        answers(reader).reverse()[0].delete()


@transaction.atomic
def another_round(reader: Reader) -> None:
    lock(reader)
    Reader.objects.filter(pk=reader.pk).update(rounds=answers(reader).count() // QUESTIONS + 1)
