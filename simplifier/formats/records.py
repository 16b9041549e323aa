"""What readers pass along: rows of cells, then records, then the result."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from simplifier.instances import Instance
from simplifier.messages import Message, UserError

T = TypeVar("T")
Row = tuple[int, list[str]]  # The line on which a row begins, and its cells.

_PROBLEMS_SHOWN = 10
_THOUSANDS = re.compile(r"\d[.,]000")  # One, or a thousand?


class Record(NamedTuple):
    """One row's fields, not yet checked. `words` are its votes or its candidates."""

    sentence: str
    target: str
    start: int | None
    words: Sequence[str]


@dataclass(frozen=True, slots=True)
class Problem:
    """Why one row cannot be read. `message` does not repeat the line number."""

    line: int
    message: Message

    def located(self) -> Message:
        return Message("Line %(line)s: %(problem)s", line=self.line, problem=self.message)


@dataclass(frozen=True, slots=True)
class Source:
    """A recognised file: its layout's name, and each row's record or problem, by line."""

    layout: str
    records: Iterator[tuple[int, Record] | Problem]
    ignored_columns: Sequence[str] = ()


@dataclass(slots=True)
class Parsed:
    """The good rows of a dataset, and a problem for each of the others."""

    layout: str
    instances: list[Instance] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    ignored_columns: Sequence[str] = ()

    def strict(self) -> list[Instance]:
        """All the instances, or a UserError that names the bad lines."""
        refuse(self.problems)
        return self.instances


def records(
    rows: Iterable[tuple[int, T]], convert: Callable[[T], Record]
) -> Iterator[tuple[int, Record] | Problem]:
    for line, row in rows:
        try:
            yield line, convert(row)
        except UserError as error:
            yield Problem(line, error.message)


def refuse(problems: Sequence[Problem], count: int = 0) -> None:
    """Raise a UserError that lists the first problems, if there are any. `count` is how many
    there are in all, if not all are given."""
    if not problems:
        return
    messages = [problem.located() for problem in problems[:_PROBLEMS_SHOWN]]
    if further := (count or len(problems)) - len(messages):
        messages.append(Message("Further rows with problems: %(count)s.", count=further))
    joined = messages[0]
    for message in messages[1:]:
        joined = Message("%(first)s\n%(second)s", first=joined, second=message)
    raise UserError(joined.template, **joined.values)


def cell(cells: Sequence[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def is_blank(cells: Sequence[str]) -> bool:
    return not any(map(str.strip, cells))


def position(value: object) -> int | None:
    """A `start` field: empty, or a whole number however a spreadsheet wrote it."""
    text = "" if value is None else str(value).strip()
    if not text:
        return None
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = -1.0
    if number < 0 or not number.is_integer() or _THOUSANDS.fullmatch(text):
        shown = text[:40].encode(errors="replace").decode()
        raise UserError("“start” must be a whole number, not “%(value)s”.", value=shown)
    return int(number)
