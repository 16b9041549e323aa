"""Judgments, participants and gold as lines of a file."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from django.db.models import QuerySet

from lessweb.datasets import storage
from lessweb.datasets.models import Dataset, GoldVersion
from lessweb.studies import judgments, progress
from lessweb.studies.models import Assignment, Judgment, Participant, Study, Unit
from lessweb.studies.people import BACKGROUND
from simplifier import formats
from simplifier.formats import semeval
from simplifier.messages import UserError

Record = dict[str, Any]
IDENTITY = ("username", "participant_id", *BACKGROUND)
COLUMNS = (
    *("participant", "item", "position", "sentence", "target", "start", "words", "systems"),
    *("answer", "revision", "seconds", "time", "kind", "counted", "excluded", "rejected"),
    *("late", "too_fast", "passed_check", "flag"),
)
PEOPLE_COLUMNS = (
    *("participant", *IDENTITY, "joined", "excluded", "judgments", "skipped", "fast"),
    *("checks", "checks_passed", "mean_seconds", "careless"),
)
GOLD_LAYOUTS = {  # For each kind of dataset: its layouts, with their labels and file extensions.
    "substitute": {
        "alexsis": ("ALEXSIS", "tsv"),
        "tsar": ("TSAR", "tsv"),
        "jsonl": ("JSONL", "jsonl"),
    },
    "rank": {
        "contexts": ("SemEval contexts", "xml"),
        "substitutions": ("SemEval substitutions", "txt"),
        "rankings": ("SemEval gold rankings", "txt"),
    },
}
_encode = json.JSONEncoder(ensure_ascii=False).encode


def judgment_lines(
    study: Study, layout: str, identified: bool = False, history: bool = False
) -> Iterator[str]:
    """One row for each judgment that the dashboard counts or, with `history`, for each revision.
    `identified` adds names and background answers, and is for owners alone."""
    columns = (*COLUMNS, *IDENTITY) if identified else COLUMNS
    return _lines(layout, columns, records(study, history))


def people_lines(study: Study, layout: str) -> Iterator[str]:
    """For owners alone: it is the key from pseudonyms to people."""
    listed = progress.by_person(study, study.participants.select_related("user"))
    return _lines(layout, PEOPLE_COLUMNS, (person_record(person) | row for person, row in listed))


def records(study: Study, history: bool = False, **where: Any) -> Iterator[Record]:
    blocks = judgments.unit_blocks(study, Assignment.objects.given().filter(**where))
    return records_in(study, blocks, history)


def records_in(
    study: Study, blocks: Iterable[QuerySet[Assignment]], history: bool = False
) -> Iterator[Record]:
    """A record also says who the person is, which is for owners alone."""
    people: dict[int, Record] = {}
    for block in blocks:
        rows: list[Any] = list(block.order_by("unit__index", "participant").values())
        if not rows:
            continue
        if new := {row["participant_id"] for row in rows} - people.keys():
            found = Participant.objects.filter(pk__in=new).select_related("user")
            people |= {person.pk: person_record(person) for person in found}
        units = Unit.objects.in_bulk({row["unit_id"] for row in rows})
        instances = storage.instances_at(study.dataset, [u.position for u in units.values()])
        earlier = _earlier([row["id"] for row in rows if history and row["revisions"] > 1])
        for row in rows:
            if (person := people.get(row["participant_id"])) is None:  # Erased just now.
                continue
            unit = units[row["unit_id"]]
            instance, words = instances[unit.position], unit.words
            record = person | {
                "item": unit.index + 1,
                "position": unit.position,
                "sentence": instance.sentence,
                "target": instance.target,
                "start": instance.start,
                "words": words,
                "systems": [
                    {"name": name, "words": [words[n] for n in own]}
                    for name, own in zip(study.systems, unit.sources, strict=False)
                ],
                "answer": row["answer"],
                "revision": row["revisions"],
                "seconds": row["seconds"],
                "time": row["answered_at"].isoformat(timespec="seconds"),
                "kind": unit.kind,
                "counted": unit.kind == "real"
                and row["placed"]
                and not (row["rejected"] or person["excluded"]),
                "rejected": row["rejected"],
                "late": row["late"],
                "too_fast": unit.kind != "practice" and row["seconds"] < study.min_seconds,
                "passed_check": row["passed"],
                "flag": row["flag"],
            }
            yield from (record | old for old in earlier.get(row["id"], [])[: row["revisions"] - 1])
            yield record


def own_data(participant: Participant) -> str:
    """What is held about a person, without what would unblind them: systems and check items."""
    kept = ("sentence", "target", "words", "answer", "revision", "seconds", "time")
    found = records(participant.study, history=True, participant=participant)
    flagged = participant.assignments.exclude(flag="").order_by("number")
    data = {
        "study": participant.study.name,
        **person_record(participant),
        "consent": participant.consent,
        "judgments": [{name: record[name] for name in kept} for record in found],
        "comments": list(flagged.values_list("flag", flat=True)),
    }
    return json.dumps(data, ensure_ascii=False, indent=2)


def gold_lines(gold: GoldVersion, layout: str) -> Iterator[str]:
    """Only instances that have gold. ALEXSIS and TSAR are one layout: a cell for each vote."""
    if layout not in GOLD_LAYOUTS[gold.dataset.task]:
        raise UserError("There is no export format called “%(layout)s”.", layout=layout)
    instances = (each for each in storage.all_instances(gold.dataset, gold) if each.gold)
    if gold.dataset.task == Dataset.Task.SUBSTITUTE:
        extension = GOLD_LAYOUTS[gold.dataset.task][layout][1]
        return formats.write(extension, ((each, each.gold) for each in instances), "gold")
    if layout == "rankings":
        return semeval.write_rankings(each.gold for each in instances)
    write = semeval.write_contexts if layout == "contexts" else semeval.write_substitutions
    return write(instances)


def _earlier(ids: Sequence[int]) -> dict[int, list[Record]]:
    found: dict[int, list[Record]] = {}
    for each in Judgment.objects.filter(assignment__in=ids).order_by("revision"):
        time = each.created_at.isoformat(timespec="seconds")
        fields = {"answer": each.answer, "revision": each.revision, "seconds": each.seconds}
        replaced = {"time": time, "counted": False, "passed_check": None}
        found.setdefault(each.assignment_id, []).append(fields | replaced)
    return found


def person_record(person: Participant) -> Record:
    return {
        "participant": person.pseudonym,
        "username": "" if person.user.is_guest else person.user.username,
        "participant_id": person.external_id,
        **{name: getattr(person, name) for name in BACKGROUND},
        "joined": person.joined_at.isoformat(timespec="seconds"),
        "excluded": person.excluded,
    }


def _lines(layout: str, columns: Sequence[str], rows: Iterable[Record]) -> Iterator[str]:
    if layout == "jsonl":
        return (_encode({name: row[name] for name in columns}) + "\n" for row in rows)
    if layout != "csv":
        raise UserError("There is no export format called “%(layout)s”.", layout=layout)
    body = ([_cell(row[name]) for name in columns] for row in rows)
    return formats.csv_lines(chain([columns], body))


def _cell(value: Any) -> Any:
    return _encode(value) if isinstance(value, dict | list | tuple) else value
