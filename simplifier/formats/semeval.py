"""SemEval-2012 Task 1: contexts, substitutions and rankings, in three files.

The files pair by position. Their ids and sentence numbers are ignored, as the official scorer
ignores them: nine ids of the trial set are out of order.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from simplifier import limits
from simplifier.evaluation.kappa import places
from simplifier.formats import predictions, semeval_xml, xlsx
from simplifier.formats.decoding import check_size, decode
from simplifier.formats.predictions import Predictions
from simplifier.formats.records import Parsed, Problem, refuse
from simplifier.instances import Instance
from simplifier.messages import Message, UserError
from simplifier.rankings import TIE, to_cells, to_groups
from simplifier.text import normalise_words

LAYOUT = "SemEval-2012"
MAX_OPTIONS = 100
Cells = tuple[str, ...]

_GROUP = re.compile(r"\{([^{}]*)\}")
_LABEL = re.compile(r'[\s"]*sentence\s*\d+\s*rankings?\s*:', re.IGNORECASE)
_COMMA = re.compile(r"(?<!\d),|,(?!\d)")  # Not the one in 1,000.
_RESERVED = re.compile(rf"[{{}};]|(?<!\S){TIE.strip()}(?!\S)|{_COMMA.pattern}")
_RANKING_LINE = re.compile(r"""^[ \t"]*(sentence *\d+ *rankings? *:|\{(?! *["'}]))""", re.I | re.M)
_OWN_FILE = re.compile(rb"\W*(?:(?:<[?!][^<]*)*<corpus\b|sentence *\d+ *rankings? *:)", re.I)
_PADDING = ' \t,;"'

write_contexts = semeval_xml.write


def recognises(data: bytes) -> bool:
    """Whether a lone file begins as the contexts or the rankings do, in any encoding."""
    return bool(_OWN_FILE.match(data[:1000].replace(b"\0", b"")))


def role(data: bytes) -> str:
    """Which of the three a file looks like: "contexts", "rankings" or "substitutions"."""
    text = _text(data)
    if semeval_xml.recognises(text):
        return "contexts"
    return "rankings" if _RANKING_LINE.search(text) else "substitutions"


def read(contexts: bytes, substitutions: bytes | None = None, gold: bytes | None = None) -> Parsed:
    """Instances with `options`, and `gold` if given. Gold alone also tells the options.

    A bad instance becomes one of `.problems`; files that do not pair raise UserError.
    """
    if substitutions is None and gold is None:
        raise UserError("The contexts need their substitutions file too.")
    items = semeval_xml.read(_text(contexts))
    if substitutions is not None:
        lines = _paired(_substitution_lines(substitutions), len(items), Message("substitutions"))
        items = [_with_options(item, *line) for item, line in zip(items, lines, strict=True)]
    if gold is not None:
        lines = _paired(_ranking_lines(gold), len(items), Message("rankings"))
        items = [_with_gold(item, *line) for item, line in zip(items, lines, strict=True)]
    return Parsed(
        LAYOUT,
        [item for item in items if isinstance(item, Instance)],
        [item for item in items if isinstance(item, Problem)],
    )


def read_files(files: Iterable[bytes]) -> Parsed:
    """Like `read`, for the two or three files in any order."""
    found: dict[str, bytes] = {}
    for data in files:
        if found.setdefault(role(data), data) is not data:
            raise UserError(
                "Two files are of the same kind. Choose one file of contexts (XML), one of "
                "substitutions and, if you have it, one of gold rankings."
            )
    if "contexts" not in found:
        raise UserError(
            "The file of contexts (XML) is missing. A SemEval dataset is uploaded as its two or "
            "three files together, and any other dataset as one file."
        )
    return read(found["contexts"], found.get("substitutions"), found.get("rankings"))


def read_rankings(data: bytes, words: Sequence[Sequence[str]] | None = None) -> list[Cells]:
    """Each line's cells. With `words`, there must be a line for each list, of its words only."""
    lines = _ranking_lines(data)
    if words is not None:
        lines = _paired(lines, len(words), Message("rankings"))
    rankings, problems = [], []
    for at, (number, line) in enumerate(lines):
        try:
            rankings.append(_ranking(line, words[at] if words is not None else ()))
        except UserError as error:
            problems.append(Problem(number, error.message))
    refuse(problems)
    return rankings


def read_predictions(data: bytes, instances: Sequence[Instance], name: str = "") -> Predictions:
    """A system's rankings: in SemEval's layout, or as cells in any layout for candidates."""
    if not xlsx.recognises(data) and role(data) == "rankings":
        rankings = read_rankings(data, [item.options for item in instances])
        return Predictions(list(cells) or None for cells in rankings)
    found = predictions.read_predictions(data, instances, name)
    for at, (item, cells) in enumerate(zip(instances, found, strict=True)):
        try:
            found[at] = cells and list(_cells(to_groups(cells), item.options))
        except UserError as error:
            raise UserError(
                "Instance %(number)s: %(problem)s", number=at + 1, problem=error.message
            ) from None
    return found


def write_substitutions(instances: Iterable[Instance]) -> Iterator[str]:
    for item in instances:
        yield "".join(f"{_plain(word)};" for word in item.options) + "\n"


def write_rankings(rankings: Iterable[Sequence[str]]) -> Iterator[str]:
    """From each instance's cells to the gold-rankings layout."""
    for number, cells in enumerate(rankings, start=1):
        groups = (" {" + ", ".join(map(_plain, group)) + "}" for group in to_groups(cells))
        yield f"Sentence {number} rankings:{''.join(groups)}\n"


def _plain(word: str) -> str:
    """The layouts have no way to quote their separators."""
    return " ".join(_RESERVED.sub(" ", word).split())


def _text(data: bytes) -> str:
    check_size(data)
    return decode(data)


def _lines(data: bytes) -> list[tuple[int, str]]:
    lines = enumerate(_text(data).split("\n"), start=1)
    return [(number, line) for number, line in lines if line.strip(_PADDING)]


def _substitution_lines(data: bytes) -> list[tuple[int, str]]:
    """Words are parted by semicolons or, in a file that a spreadsheet saved, tabs or commas."""
    lines = _lines(data)
    mark = next((mark for mark in ";\t," if any(mark in line for _, line in lines)), ";")
    return [(number, line.replace(mark, ";")) for number, line in lines]


def _ranking_lines(data: bytes) -> list[tuple[int, str]]:
    lines = _lines(data)
    for at, (_, line) in enumerate(lines):
        if "{" in line or _LABEL.match(line):
            return lines[at:]  # What comes before is a title.
    raise UserError("The file has no rankings. A line is like: Sentence 1 rankings: {a} {b, c}")


def _paired(lines: list[tuple[int, str]], count: int, kind: Message) -> list[tuple[int, str]]:
    if len(lines) != count:
        raise UserError(
            "Lines of %(kind)s: %(lines)s. Instances: %(count)s. The files are paired in order, "
            "so there must be one line for each instance.",
            kind=kind,
            lines=len(lines),
            count=count,
        )
    return lines


def _words(words: Iterable[str]) -> Cells:
    found = tuple(dict.fromkeys(normalise_words(word.strip().strip('"') for word in words)))
    if len(found) > MAX_OPTIONS:
        raise UserError("There are more than %(limit)s substitutes.", limit=MAX_OPTIONS)
    for word in found:
        if len(word) > limits.MAX_TARGET_LENGTH or _RESERVED.search(word):
            raise UserError(
                "“%(word)s” cannot be ranked: it is too long, or has one of { } , ; =",
                word=word[:40],
            )
    return found


def _ranking(line: str, options: Sequence[str]) -> Cells:
    parts = _GROUP.split(line[label.end() :] if (label := _LABEL.match(line)) else line)
    if "".join(parts[::2]).strip(_PADDING):
        raise UserError("A line of rankings is like: Sentence 1 rankings: {a} {b, c}")
    return _cells(map(_COMMA.split, parts[1::2]), options)


def _cells(given: Iterable[Iterable[str]], options: Sequence[str]) -> Cells:
    """Each word once, spelt as among the options."""
    spelling = {word.casefold(): word for word in options} | {word: word for word in options}
    groups: dict[int, list[str]] = {}
    ranked = places(map(_words, given))
    for word in _words(ranked):
        known = spelling.get(word) or spelling.get(word.casefold())
        if options and not known:
            raise UserError(
                "“%(word)s” is not one of this instance's words (%(words)s). Are the files for "
                "the same dataset, and in the same order?",
                word=word,
                words=", ".join(options),
            )
        groups.setdefault(ranked[word], []).append(known or word)
    return to_cells(groups[place] for place in sorted(groups))


def _with_options(item: Instance | Problem, number: int, line: str) -> Instance | Problem:
    try:
        options = _words(line.split(";"))
        if not options:
            raise UserError("The line has no words.")
    except UserError as error:
        return Problem(number, Message("In the substitutions: %(problem)s", problem=error.message))
    return replace(item, options=options) if isinstance(item, Instance) else item


def _with_gold(item: Instance | Problem, number: int, line: str) -> Instance | Problem:
    if isinstance(item, Problem):
        return item
    try:
        gold = _ranking(line, item.options)
        # Sorted, so that the order of the options gives nothing away.
        options = item.options or tuple(sorted(places(to_groups(gold))))
        if not options:
            raise UserError("The line has no words.")
    except UserError as error:
        return Problem(number, Message("In the rankings: %(problem)s", problem=error.message))
    return replace(item, gold=gold, options=options)
