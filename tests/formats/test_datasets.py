import io
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier import limits
from simplifier.formats import read_instances
from simplifier.instances import Instance
from simplifier.messages import UserError

INPUTS = Path(__file__).parent / "inputs"
ARDUO = Instance("Es arduo, sí.", "arduo", 3, ("duro", "muy difícil"))


def load(name):
    return read_instances((INPUTS / name).read_bytes(), name)


def workbook(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def test_clean_file_has_three_instances_of_three_votes():
    assert [len(i.gold) for i in load("clean.tsv").strict()] == [3, 3, 3]


@pytest.mark.parametrize("name", sorted(path.name for path in INPUTS.glob("same-*")))
def test_file_saved_another_way_gives_the_same_instances(name):
    assert load(name).strict() == load("clean.tsv").strict()


def test_open_quote_is_text_and_swallows_no_row():
    first, *rest = load("open-quote.tsv").strict()
    assert first.sentence == '"Es inaudito, dijo.'
    assert rest == load("clean.tsv").strict()


def test_offsets_count_code_points_of_whole_words():
    found = [(i.start, i.sentence[i.start : i.end]) for i in load("offsets.tsv").strict()]
    assert found == [(15, "perplejo"), (22, "ara"), (3, "arduo"), (0, "Exiguo")]


@pytest.mark.parametrize(
    ("name", "good", "message"),
    [("bad-target-absent.tsv", 2, "Line 2: .*vetusta"), ("bad-half-emoji.jsonl", 1, "Line 2: ")],
)
def test_bad_row_is_named_and_the_others_are_kept(name, good, message):
    parsed = load(name)
    assert (len(parsed.instances), [p.line for p in parsed.problems]) == (good, [2])
    with pytest.raises(UserError, match=message):
        parsed.strict()


@pytest.mark.parametrize(
    "text",
    [
        "Es arduo, sí.\tarduo\tduro\tmuy difícil",
        "Es arduo, sí.\tarduo\tduro\tmuy\xa0difícil\r",
        '"Es arduo, sí."\tarduo\tduro\tmuy difícil',
        '"Es arduo, sí.",arduo,duro,muy difícil',
        "sep=;\nEs arduo, sí.;arduo;duro;muy difícil",
        "es_1\tspanish\tEs arduo, sí.\tarduo\t0.25\tduro\tmuy difícil",
        "document_id;word_id;word;sentence;Sinónimos\n1;7;arduo;Es arduo, sí.;duro, muy difícil",
        'Sentence\tWord\tMturk labels\n"Es arduo, sí."\tarduo\tduro\tmuy difícil',
        "Target sentence\tTarget\nEs arduo, sí.\tarduo\tduro\tmuy difícil",
        "ID;PALABRA;Oración;Sustitutos;Notas\n1;arduo;Es arduo, sí.;duro, muy difícil;ojo",
        "frase;palabra;votos;;notas\nEs arduo, sí.;arduo;duro;muy difícil;ojo",
        ",sentence,target,start,gold\n0,\"Es arduo, sí.\",arduo,3.0,\"['duro', 'muy difícil']\"",
        '{"Sentence": "Es arduo, sí.", "target": "arduo", "gold": ["duro", "muy difícil"]}',
    ],
)
def test_every_layout_gives_the_same_instance(text):
    assert read_instances(text.encode()).strict() == [ARDUO]


def test_benchls_index_picks_the_occurrence():
    parsed = read_instances(b"hard , very hard .\thard\t3\t1:tough\t2:firm\n")
    assert parsed.strict() == [Instance("hard , very hard .", "hard", 12, ("tough", "firm"))]


def test_file_joined_from_two_encodings_keeps_its_accents():
    row = "Es arduo, sí.\tarduo\tduro\tmuy difícil\n"
    assert read_instances(row.encode("cp1252") + row.encode()).strict() == [ARDUO, ARDUO]


def test_unused_columns_are_reported_and_candidates_are_not_gold():
    parsed = read_instances(b"sentence,target,candidates,notes\nEs arduo.,arduo,duro,x\n")
    assert (parsed.strict()[0].gold, parsed.ignored_columns) == ((), ["candidates", "notes"])


def test_line_numbers_count_the_lines_inside_cells():
    parsed = read_instances(b'sentence,target\n"Es\narduo.",arduo\n\nOtra.,nada\n')
    assert [problem.line for problem in parsed.problems] == [5]


def test_workbook_is_read_from_the_sheet_with_data():
    data = [["Enero"], [], ["Frase", "Palabra", "Gold"], [ARDUO.sentence, "arduo", *ARDUO.gold]]
    assert read_instances(workbook([["Instrucciones"]], data)).strict() == [ARDUO]
    with pytest.raises(UserError, match="several sheets"):
        read_instances(workbook(data, data))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no sentences"),
        (b"sentence,target\n", "no sentences"),
        (b"Solo texto.\nY otro.\n", "No sentence and target columns"),
        (b"PK\x03\x04broken", "not a text file"),
        (b"\xd0\xcf\x11\xe0\x00\x00", "not a text file"),
        (b"\xff\xfea", "not a text file"),
        (b'[{"sentence": "a b", "target": "a"}]', "not JSON Lines"),
        (b'sentence,target\n"Es arduo,arduo\nEs duro,duro\n', "Line 2 has a quotation mark"),
        (b"sentence,text,target\na b,a c,a\n", "same thing"),
        (b"a " * 6000 + b"\ta", "longer than"),
        (b"a b\ta\n" * (limits.MAX_ROWS + 2), "rows"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_refusal_names_its_cause(data, message):
    with pytest.raises(UserError, match=message):
        read_instances(data).strict()


@pytest.mark.parametrize("limit", ["MAX_UPLOAD_BYTES", "MAX_UNPACKED_BYTES"])
def test_file_past_a_size_limit_is_refused(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(UserError, match="MB"):
        read_instances(workbook([["Es arduo.", "arduo"]]))


PIECES = [*'\t\t\n\n;,"[]{}: 1', "a b", "a", "sentence", "target", "gold", "start", "\u200b", "é"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join).map(str.encode))
def test_any_bytes_give_located_targets_or_a_user_error(data):
    try:
        instances = read_instances(data).instances
    except UserError:
        return
    assert all(i.sentence[i.start : i.end].lower() == i.target.lower() for i in instances)


@pytest.mark.parametrize(
    ("path", "layout", "count"),
    [
        ("alexsis/dev.tsv", "TSAR / ALEXSIS", 212),
        ("tsar2022/es_dev_gold.tsv", "TSAR / ALEXSIS", 199),
        ("tsar2022/es_trial_gold.tsv", "TSAR / ALEXSIS", 12),
        ("tsar2022/en_test_gold.tsv", "TSAR / ALEXSIS", 373),
        ("tsar2022/pt_test_gold.tsv", "TSAR / ALEXSIS", 374),
        ("multils/es_trial_ls.tsv", "TSAR / ALEXSIS", 30),
        ("multils/es_trial_combined.tsv", "MultiLS", 30),
        ("english/lex.mturk.txt", "LexMTurk", 500),
        ("english/benchls_sample.txt", "BenchLS", 40),
        ("easier/dev.csv", "EASIER", 2571),
    ],
)
def test_public_dataset_loads_whole(shared, path, layout, count):
    parsed = read_instances((shared / "data" / path).read_bytes())
    assert (parsed.layout, len(parsed.strict())) == (layout, count)
    assert all(i.gold and "Ã³" not in i.sentence for i in parsed.instances)
