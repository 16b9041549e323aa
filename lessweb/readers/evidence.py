"""All that a reader has said, as judgments for the learner."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean

from lessweb.readers.models import EVERYONE, Preference, Reader
from lessweb.studies.judgments import Answered, current_judgments
from lessweb.studies.models import Task
from simplifier.ranking.fitting import Judgment
from simplifier.ranking.profile import key
from simplifier.rankings import to_groups

TASKS = (Task.RANK, Task.RATE, Task.JUDGE, Task.COMPARE)
KNOWN_RATING, HARD_RATING = 2, 4


@dataclass
class Evidence:
    """`ratings` are each word's, from 1 (very easy) to 5. `people` are user ids."""

    judgments: list[Judgment] = field(default_factory=list)
    ratings: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    people: set[int] = field(default_factory=set)

    def known(self) -> list[str]:
        return sorted(w for w, given in self.ratings.items() if fmean(given) <= KNOWN_RATING)

    def hard(self) -> list[str]:
        return sorted(w for w, given in self.ratings.items() if fmean(given) >= HARD_RATING)


def gather(reader: Reader) -> Evidence:
    found = Evidence()
    acts: dict[object, list[tuple[str, str]]] = defaultdict(list)
    for said in reader.preferences.iterator():
        found.people |= {said.user_id} if said.user_id else set()
        if said.outcome == Preference.Outcome.EASIER:
            acts[said.key or said.pk].append((said.easier, said.harder))
        elif said.outcome == Preference.Outcome.BOTH_HARD:
            for word in (said.easier, said.harder):
                found.ratings[word].append(HARD_RATING)
    found.judgments += map(Judgment, acts.values())

    unpaired: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for answered in _study_answers(reader):
        found.people.add(answered.user_id)
        if answered.task != Task.RATE:
            found.judgments.append(_judgment(answered))
            continue
        step, word = answered.answer["difficulty"], key(answered.instance.target)
        found.ratings[word].append(step)
        # People use the scale differently, so a rating is compared with one of the same person's.
        # Each is used once, so that a held-out pair shares no answer with the others.
        waiting = unpaired[answered.user_id]
        if waiting and waiting[-1][0] != step:
            (_, easier), (_, harder) = sorted([waiting.pop(), (step, word)])
            found.judgments.append(Judgment([(easier, harder)]))
        else:
            waiting.append((step, word))
    return found


def _study_answers(reader: Reader) -> Iterator[Answered]:
    if reader.user_id or reader.group:
        group = "" if reader.group == EVERYONE else reader.group
        answers = current_judgments(
            reader.project, user=reader.user_id, reader_group=group, tasks=TASKS
        )
        yield from (answer for answer in answers if answer.language == reader.language)


def _judgment(answered: Answered) -> Judgment:
    answer, instance = answered.answer, answered.instance
    if answered.task == Task.RANK:
        return Judgment.of_ranking(to_groups(answer["ranking"]), instance)
    if answered.task == Task.COMPARE:
        better = answer["better"]
        worse = [word for word in answered.words if better not in (None, word)]
        return Judgment([(better, word) for word in worse], instance)
    pairs = [
        (word, instance.target) if verdict["simpler"] else (instance.target, word)
        for word, verdict in answer["verdicts"].items()
    ]
    return Judgment(pairs, instance)
