import csv
from itertools import islice, repeat
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier.formats import LAYOUTS, csv_lines, read_instances, write
from simplifier.text import make_instance

MARKUP = (Path(__file__).parent / "inputs" / "markup.tsv").read_bytes()


def export(layout, instances):
    return "".join(write(layout, ((i, i.gold) for i in instances))).encode()


def test_tsar_export_is_the_text_unchanged():
    assert export("tsv", read_instances(MARKUP).strict()) == MARKUP


def test_csv_guards_formulas_and_leaves_numbers():
    lines = csv_lines([["a"], ["=1", "+1", "-x", "@x", " =1", "\tx", "'=1", "'a", -1.5, None]])
    assert list(csv.reader(lines)) == [
        ["\ufeffa"],
        ["'=1", "'+1", "'-x", "'@x", "' =1", "'\tx", "''=1", "'a", "-1.5", ""],
    ]


def test_tab_in_a_candidate_makes_no_column():
    rows = [(make_instance("Es arduo.", "arduo"), ["a\tb", "c\nd"])]
    assert list(write("tsv", rows)) == ["Es arduo.\tarduo\ta b\tc d\n"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_export_streams(layout):
    endless = repeat((make_instance("Es arduo.", "arduo"), ["duro"]))
    assert "duro" in list(islice(write(layout, endless), 3))[-1]


TEXT = st.text("=+-@'\",;|[]{}\\ \t\nañ😀", max_size=8)
INSTANCE = st.builds(
    lambda before, after, gold: make_instance(f"{before} arduo {after}", "arduo", gold=gold),
    TEXT,
    TEXT,
    st.lists(TEXT, max_size=3),
)


@pytest.mark.parametrize("layout", ["csv", "jsonl"])
@settings(derandomize=True, deadline=None)
@given(st.lists(INSTANCE, min_size=1, max_size=4))
def test_export_reads_back_identical(layout, instances):
    assert read_instances(export(layout, instances)).strict() == instances


@pytest.mark.parametrize("name", ["es_dev", "es_trial", "en_test", "pt_test"])
def test_tsar_export_pairs_with_gold_as_the_official_scorer_pairs_it(shared, name):
    def pairs(data):
        rows = (line.split("\t")[:2] for line in data.decode().strip().split("\n"))
        return [[cell.strip() for cell in row] for row in rows]

    gold = (shared / "data" / "tsar2022" / f"{name}_gold.tsv").read_bytes()
    assert pairs(export("tsv", read_instances(gold).strict())) == pairs(gold)
