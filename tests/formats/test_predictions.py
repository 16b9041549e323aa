import pytest

from simplifier.formats import read_predictions, write
from simplifier.messages import UserError
from simplifier.text import make_instance

FIRST = make_instance("Es arduo, muy arduo.", "arduo")
SECOND = make_instance("Es arduo, muy arduo.", "arduo", 14)
OTHER = make_instance("Exiguo premio", "exiguo")
INSTANCES = [FIRST, SECOND, OTHER]


def read(text):
    return read_predictions(text.encode(), INSTANCES)


def test_lines_pair_by_text_and_repeats_in_order():
    text = f"Exiguo premio\texiguo\n{FIRST.sentence}\tarduo\ta\n{FIRST.sentence}\tarduo\tb\tc\n"
    assert read(text) == [["a"], ["b", "c"], []]


def test_line_of_no_instance_is_reported_and_not_scored():
    predictions = read("Otra frase vetusta.\tvetusta\tvieja\nexiguo  premio\tExiguo\tpoco\n")
    assert (predictions, predictions.unmatched) == ([None, None, ["poco"]], [1])


@pytest.mark.parametrize(
    "line", ["Otra frase vetusta.\tvetusta\tvieja\n", f"duro\tarduo\t{FIRST.sentence}\n"]
)
def test_other_dataset_or_column_order_is_not_taken_for_bare_lines(line):
    with pytest.raises(UserError, match="another dataset"):
        read(line * 3)


def test_respelt_target_still_pairs_with_outside_output():
    instance = make_instance("Debe custodiarlos bien.", "custodiarlo")
    data = b"Debe custodiarlos bien.\tcustodiarlo\tguardarlos\n"
    assert read_predictions(data, [instance]) == [["guardarlos"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\tb\n\nc\n", [["a", "b"], [], ["c"]]),
        ("\na, b\r\n\n", [[], ["a", "b"], []]),
        ("a\nb\nc\n\n\n", [["a"], ["b"], ["c"]]),
        ("frase\tpalabra\nb\nc", [["frase", "palabra"], ["b"], ["c"]]),
        ("poner en duda\tponer\n" * 3, [["poner en duda", "poner"]] * 3),
    ],
)
def test_bare_lines_pair_by_position(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("count", [2, 4])
def test_wrong_number_of_bare_lines_is_refused(count):
    with pytest.raises(UserError, match=f"candidates: {count}. Instances in the dataset: 3"):
        read("a\n" * count)


@pytest.mark.parametrize("layout", ["csv", "jsonl"])
def test_run_export_pairs_by_offset(layout):
    rows = [(SECOND, ["-b", "x, y"]), (OTHER, []), (FIRST, ["a"])]
    assert read("".join(write(layout, rows, "candidates"))) == [["a"], ["-b", "x, y"], []]
