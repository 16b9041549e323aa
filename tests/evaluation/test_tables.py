import csv
import hashlib
import io
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from simplifier import formats
from simplifier.evaluation import leaderboard, published, tables
from simplifier.evaluation.measures import MEASURES
from simplifier.evaluation.paper_tables import Example, Tables
from simplifier.instances import Instance
from simplifier.resources.catalogue import DATASETS
from tests.latex import assert_compiles

AWKWARD = r"[=*a|b] \input{x} 50% & $_#^~ <b>ñ Š 😀 漢" + "\n"
SETS = {known.key: known for known in published.SETS}


def board(name="mine", standard=None):
    measure = MEASURES["substitute"]
    rows = [np.repeat([[1.0]] * n + [[0.0]] * (10 - n), measure.width, axis=1) for n in (2, 9)]
    entries = [
        leaderboard.measured(name, measure, rows[0], seconds=2.5, memory=2**30, missing=1),
        leaderboard.measured("=best", measure, rows[1], signature={"file": name}),
    ]
    return leaderboard.Leaderboard(measure, "acc@1", entries, 10, "abc", standard)


def compare(*arguments):
    command = [sys.executable, "-m", "simplifier", "compare", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_published_rows_are_marked_and_are_not_tested():
    made = Tables(board(standard=SETS["tsar-es"])).comparison()
    names = [row[0] for row in made["scores"].rows]
    assert names[:2] == ["=best", "LeSS (published)"]
    assert tables.plain(made["scores"].rows[1][1]) == "41.6"
    assert [row[0] for row in made["precision"].rows] == ["=best", "mine"]
    assert [row[:3] for row in made["tests"].rows] == [["=best", "mine", "70.0"]]
    assert made["cost"].rows == [["Memory (MB)", "1024"], ["Processing (s)", "2.50"]]


def test_csv_has_numbers_in_their_own_columns_and_no_formula():
    text = tables.as_csv([Tables(board()).comparison()["scores"]])
    header, best, *_ = csv.reader(io.StringIO(text.removeprefix("\ufeff")))
    assert header[:4] == ["System", "ACC@1", "ACC@1 2.5%", "ACC@1 97.5%"]
    assert best[:4] == ["'=best", "90.0", "70.0", "100.0"]


def test_markdown_keeps_a_name_in_its_cell():
    lines = tables.as_markdown([Tables(board(AWKWARD)).comparison()["precision"]]).splitlines()
    assert lines[4].startswith("| =best | **90.0** \\[70.0, 100.0\\] |")
    assert lines[5].startswith(r"| \[=\*a\|b\] \\input{x} 50% \& \$\_\#^\~ \<b\>")


def test_examples_mark_the_target_shared_words_and_accepted_ones():
    item = Instance("Una morada.", "morada", 4, ("casa", "casa", "piso"))
    table = Tables(board()).examples("x", [Example(7, item, ["hogar", "casa", "cueva"], ["hogar"])])
    text = tables.as_markdown([table])
    assert "| (7) | Sentence | Una <ins>morada</ins>. |" in text
    assert "| *hogar*, **casa**, cueva |" in text
    assert "| **casa(2)**, piso |" in text


def test_latex_compiles_whatever_the_text(tmp_path):
    every = " ".join(map(chr, [*range(0x250), *range(0x2000, 0x2030), 0x20AC]))
    item = Instance(f"{AWKWARD} {every}", AWKWARD, 0, (AWKWARD,))
    made = [*Tables(board(AWKWARD, SETS["alexsis"])).comparison().values()]
    made.append(Tables(board()).examples(AWKWARD, [Example(1, item, [AWKWARD], remark=AWKWARD)]))
    made.append(replace(made[0], rows=made[0].rows * 30))
    source = tables.as_latex(Tables(board()).signed(made, AWKWARD))
    assert r"\input" not in source
    assert_compiles(source, tmp_path)


@pytest.mark.parametrize("language", ["en", "pt"])
def test_a_whole_set_is_recognised_in_any_order_and_no_other_is(shared, language):
    data = (shared / f"data/tsar2022/{language}_test_gold.tsv").read_bytes()
    whole = formats.read_instances(data).strict()

    def key(instances):
        known = published.recognise(len(instances), "", lambda: instances)
        return known and known.key

    assert key([replace(item, gold=item.gold[::-1]) for item in whole[::-1]]) == f"tsar-{language}"
    assert key(whole[:-1]) is None
    assert key([replace(whole[0], gold=("other",)), *whole[1:]]) is None


def test_the_spanish_set_is_recognised_only_by_its_pinned_hash(monkeypatch):
    stand_in = [Instance(f"Frase {n}.", "Frase", 0, ("texto",)) for n in range(368)]
    pinned = DATASETS["tsar-es"].sha256
    assert published.recognise(368, pinned, lambda: stand_in) is SETS["tsar-es"]
    assert published.recognise(367, pinned, lambda: stand_in[1:]) is None
    assert published.recognise(368, "", lambda: stand_in) is None
    data = "".join(f"Frase {n}.\tFrase\ttexto\n" for n in range(368)).encode()
    entry = replace(DATASETS["tsar-es"], sha256=hashlib.sha256(data).hexdigest())
    monkeypatch.setitem(DATASETS, "tsar-es", entry)
    assert published.recognise(368, "saved in another way", lambda: stand_in) is SETS["tsar-es"]


def test_the_command_ranks_the_published_outputs(shared):
    folder = shared / "data/tsar2022"
    done = compare("--gold", folder / "es_dev_gold.tsv", *sorted(folder.glob("es_dev_outputs/*")))
    rows = [line.split()[:2] for line in done.stdout.splitlines()[2:7]]
    assert dict(rows) == {
        "lspg": "68.8",
        "unihd": "61.8",
        "less": "38.7",
        "lsbert": "35.2",
        "thesaurus": "11.6",
    }
    assert [name for name, _ in rows] == ["lspg", "unihd", "less", "lsbert", "thesaurus"]
    assert "published" not in done.stdout
    assert "Holm" in done.stdout and "Signature: gold:" in done.stdout


def test_the_command_names_the_file_or_option_at_fault(tmp_path):
    gold, good, bad = (tmp_path / name for name in ("gold.tsv", "good.txt", "bad.txt"))
    gold.write_text("El plazo es exiguo.\texiguo\tcorto\n")
    good.write_text("corto\n")
    bad.write_text("corto\nbreve\n")
    assert "100.0 [100.0, 100.0]" in compare("--gold", gold, good).stdout
    assert "bad.txt: Lines of candidates: 2" in compare("--gold", gold, good, bad).stderr
    assert "Choose a metric from" in compare("--gold", gold, good, "--metric", "f1").stderr


def test_the_command_compares_rankings_by_kappa(shared):
    folder = shared / "data/semeval2012/trial"
    files = (
        "--contexts",
        folder / "contexts.xml",
        "--gold",
        folder / "substitutions.gold-rankings",
    )
    done = compare(*files, *sorted(folder.glob("*-out")))
    rows = [line.split()[:2] for line in done.stdout.splitlines()[2:5]]
    assert rows == [["SF-out", "39.9"], ["NC-out", "5.0"], ["RAND-out", "1.6"]]
