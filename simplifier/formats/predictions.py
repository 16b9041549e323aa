"""Reading a system's output, and pairing it with the instances of a dataset."""

from collections import defaultdict, deque
from collections.abc import Sequence

from simplifier.formats import delimited, headings, tsar
from simplifier.formats.recognise import fit, open_file, table_source
from simplifier.formats.records import Problem, Row, Source, cell, is_blank, refuse
from simplifier.instances import Instance
from simplifier.messages import UserError
from simplifier.text import normalise_words, pairing_key

_LONGEST_CANDIDATE = 5  # In words. A first cell with more is a sentence.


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
    if any(headings.is_header(cells) for _, cells in head[:1]) or 2 * fit(head) > len(head):
        # A bare line can fit by chance: "poner en peligro", then "poner".
        if not all(tsar.fits(cells) and len(cells[0].split()) < 4 for _, cells in head):
            return True
    if 2 * sum(len(cells[0].split()) > _LONGEST_CANDIDATE for _, cells in head) > len(head):
        return True
    firsts = {pairing_key(cell(cells, 0)) for _, cells in head}
    return any(
        instance.sentence != instance.target and pairing_key(instance.sentence) in firsts
        for instance in instances
    )


def _pair_by_line(rows: list[Row], count: int) -> Predictions:
    if not rows or all(is_blank(cells) for _, cells in rows) and len(rows) != count:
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
    for key in (_with_start, _exact, _loose):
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
    return pairing_key(sentence), pairing_key(target)
