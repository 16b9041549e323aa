import io
import json
import sys

import pytest

from simplifier import cli


@pytest.fixture
def run(monkeypatch, capsys):
    def call(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["simplifier", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        cli.main()
        return capsys.readouterr().out

    return call


def test_simplify_prints_a_line_per_instance_in_order(run):
    text = "Los bomberos sofocaron el fuego.\tsofocaron\nCompró un xqzzkw.\txqzzkw\n"
    lines = run("simplify", "-", "--top", "1", stdin=text.encode()).splitlines()
    assert lines == [
        "Los bomberos sofocaron el fuego.\tsofocaron\tapagaron",
        "Compró un xqzzkw.\txqzzkw\txqzzkw",
    ]


def test_evaluate_prints_the_official_scores(run, shared):
    folder = shared / "data/tsar2022"
    files = (
        "--gold",
        folder / "es_dev_gold.tsv",
        "--predictions",
        folder / "es_dev_outputs/less.tsv",
    )
    scores = json.loads(run("evaluate", *files, "--json"))
    for key, value in json.loads((folder / "es_dev_expected.json").read_text())["less"].items():
        assert scores[key] == pytest.approx(value, abs=1e-4)


def test_inflect_keeps_lines_paired(run):
    text = "\ufeffluz\tNOUN\tNumber=Plur\r\n\r\nbien\tADV\t_\r\n"
    text += "caber\tverb\tMood=Ind|Person=1|Tense=Pres\r\n"
    assert run("inflect", stdin=text.encode()) == "luces\n\nbien\nquepo\n"


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["simplify", "no-such-file"], b"", "no-such-file: No such file"),
        (["simplify", "-"], b"Una casa.\tcasa\nOtra frase.\tperro\n", "Line 2"),
        (["simplify", "-", "--system", "x"], b"", "no system called"),
        (["simplify", "-", "--settings", "[1]"], b"Una casa.\tcasa\n", "JSON object"),
        (["inflect"], b"casa\tNOUN\t_\ncasa NOUN\n", "Line 2"),
        (["inflect"], b"casa\tNOUN\tPlural\n", "not a feature"),
    ],
)
def test_bad_input_exits_with_a_message(run, arguments, stdin, message):
    with pytest.raises(SystemExit, match=message):
        run(*arguments, stdin=stdin)
