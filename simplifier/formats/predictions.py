"""Reading a system's output, and pairing it with the instances of a dataset."""

from collections import defaultdict, deque
from collections.abc import Sequence
from contextlib import suppress

from simplifier.formats import delimited, headings
from simplifier.formats.recognise import open_file, table_source
from simplifier.formats.records import Problem, Row, Source, is_blank, refuse
from simplifier.instances import Instance
from simplifier.messages import UserError
from simplifier.text import make_instance, normalise_words, pairing_key

_LONGEST_CANDIDATE = 5  # In words. A cell with more is a sentence.


class Predictions(list[list[str] | None]):
    """Each instance's candidates, or None where the file has no line for it.

    `unmatched` has the numbers of the lines that belong to no instance. They are not scored,
    and an interface should say so.
    """

    unmatched: Sequence[int] = ()


def read_predictions(data: bytes, instances: Sequence[Instance], name: str = "") -> Predictions:
    source = open_file(data, name, "candidates")
    if not isinstance(source, Source):
        rows = list(source)
        if not _has_sentences(rows, instances):
            return _pair_by_line(rows, len(instances))
        source = table_source(rows, "candidates", "CSV")
    return _pair_by_text(source, instances)


def _has_sentences(rows: list[Row], instances: Sequence[Instance]) -> bool:
    head = [row for row in rows if not is_blank(row[1])][: delimited.HEAD_ROWS]
    if any(headings.is_header(c) and "candidates" in map(headings.role, c) for _, c in head):
        return True
    if 2 * sum(any(map(_is_sentence, cells)) for _, cells in head) > len(head):
        return True
    # Sentences can also be as short as a candidate.
    known = {pairing_key(i.sentence) for i in instances if _is_short(i.sentence, i.target)}
    return any(pairing_key(text) in known for _, cells in head for text in cells)


def _is_sentence(text: str) -> bool:
    words = len(text.split(maxsplit=_LONGEST_CANDIDATE))
    return words > _LONGEST_CANDIDATE or (words > 2 and text.rstrip().endswith((".", "?", "!")))


def _is_short(sentence: str, target: str) -> bool:
    return sentence != target and not _is_sentence(sentence)


def _pair_by_line(rows: list[Row], count: int) -> Predictions:
    if len(rows) != count and all(is_blank(cells) for _, cells in rows):
        raise UserError("The file has no predictions.")
    while len(rows) > count and is_blank(rows[-1][1]):
        rows.pop()
    if len(rows) != count:
        raise UserError(
            "Lines of candidates: %(lines)s. Instances in the dataset: %(count)s. Without "
            "sentences, lines are paired in order, so there must be one for each instance "
            "(empty, if it has no candidates).",
            lines=len(rows),
            count=count,
        )
    return Predictions(list(normalise_words(cells)) for _, cells in rows)


def _pair_by_text(source: Source, instances: Sequence[Instance]) -> Predictions:
    lines, problems = [], []
    for item in source.records:
        if isinstance(item, Problem):
            problems.append(item)
            continue
        line, record = item
        try:
            lines.append((line, record._replace(words=normalise_words(record.words))))
        except UserError as error:
            problems.append(Problem(line, error.message))
    refuse(problems)

    # From strict to loose, so that a near match never takes the place of an exact one.
    predictions = Predictions([None] * len(instances))
    has_starts = any(record.start is not None for _, record in lines)
    for key in [_with_start] * has_starts + [_exact, _loose]:
        if not lines:
            break
        waiting: defaultdict[object, deque[int]] = defaultdict(deque)
        for index, instance in enumerate(instances):
            if predictions[index] is None:
                waiting[key(instance.sentence, instance.target, instance.start)].append(index)
        left = []
        for line, record in lines:
            if queue := waiting.get(key(record.sentence, record.target, record.start)):
                predictions[queue.popleft()] = list(record.words)
            else:
                left.append((line, record))
        lines = left
    if all(candidates is None for candidates in predictions):
        raise UserError(
            "No line has the sentence and target of an instance. Is this output for another "
            "dataset?"
        )
    predictions.unmatched = [line for line, _ in lines]
    return predictions


def _with_start(sentence: str, target: str, start: int | None) -> object:
    return sentence, target, start


def _exact(sentence: str, target: str, start: int | None) -> object:
    return sentence.strip(), target.strip()


def _loose(sentence: str, target: str, start: int | None) -> object:
    with suppress(UserError):  # The dataset's reader may have respelt this target.
        target = make_instance(sentence, target).target
    return pairing_key(sentence), pairing_key(target)
