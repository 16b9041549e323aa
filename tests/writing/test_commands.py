import json
import subprocess
import sys

from tests.writing import samples

TEXT = "🏠  El curso es arduo.\r\n\r\n\tFirma Eustaquio Morada.\r\n"


def run(*arguments, data):
    command = [sys.executable, "-m", "simplifier", *arguments, "-"]
    return subprocess.run(command, input=data, capture_output=True, check=False)


def test_json_gives_offsets_substitutes_and_definitions():
    rows = json.loads(run("text", "--json", data=TEXT.encode()).stdout)
    row = next(row for row in rows if row["word"] == "arduo")
    assert TEXT[row["start"] : row["end"]] == "arduo"
    assert row["substitutes"] and row["definition"]


def test_apply_changes_the_hard_word_and_nothing_else():
    before, after = TEXT.split("arduo")
    printed = run("text", "--apply", "--protect", "curso", data=TEXT.encode()).stdout.decode()
    assert printed.startswith(before) and printed.endswith(after) and "arduo" not in printed


def test_a_word_file_is_listed_a_word_on_each_line():
    lines = run("text", data=samples.letter()).stdout.decode().splitlines()
    assert "estipendio" in [line.split("\t")[2] for line in lines]


def test_hard_words_needs_no_labels():
    rows = "a\tLa casa da un estipendio.\t3\t7\tcasa\n"
    rows += "a\tLa casa da un estipendio.\t14\t24\testipendio\n"
    assert run("hard-words", data=rows.encode()).stdout.split() == [b"0", b"1"]


def test_an_empty_file_gets_a_message():
    done = run("text", data=b"")
    assert (done.returncode, done.stderr.strip()) == (
        1,
        b"simplifier: There is no text to work on.",
    )


def test_apply_leaves_a_word_whose_substitute_is_no_commoner():
    text = "Ayer vino la ministra a vernos."
    assert "ministra" in run("text", "--level", "5", data=text.encode()).stdout.decode()
    assert run("text", "--level", "5", "--apply", data=text.encode()).stdout.decode() == text
