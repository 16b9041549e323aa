import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier import limits
from simplifier.messages import UserError
from simplifier.writing import cwi, docx, passages, sources
from simplifier.writing.passages import Edit, Passage
from simplifier.writing.prose import Prose
from tests.writing import samples

seeded = settings(derandomize=True, deadline=None, max_examples=60)
PIECES = [
    "la",
    "Casa",
    " ",
    "\n",
    "\r\n",
    "\n\n",
    ". ",
    "```",
    "🏠",
    "e\u0301",
    "*",
    "\t",
    "x" * 900,
]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def opened(data):
    file = docx.WordFile(data)
    return file, [Passage(text, text) for text in passages.split(file.text)]


def members(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


@seeded
@given(texts)
def test_passages_join_to_the_text_and_are_short(text):
    found = list(passages.split(text))
    assert "".join(found) == text
    assert all(0 < len(p) <= passages.LONGEST or passages.is_code(p) for p in found)


@seeded
@given(texts)
def test_each_character_the_tagger_sees_leads_back_to_its_place(text):
    prose = Prose(text)
    for at, character in enumerate(prose.text):
        span = prose.raw_span(at, at + 1)
        assert Prose(text[span[0] : span[1]]).text == character
        assert prose.span(*span) == (at, at + 1)


def test_a_wrapped_line_stays_with_its_sentence():
    assert list(passages.split("Título\nVio la\nmorada.\n- uno")) == [
        "Título\n",
        "Vio la\nmorada.\n",
        "- uno",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_text_file_keeps_its_line_endings_in_any_encoding(encoding):
    text = "El niño pagó.\r\n\r\n  Adiós.\r\n"
    assert sources.read(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no text"),
        (b"%PDF-1.7 x", "not a text"),
        (b"{\\rtf1 hola}", "not a text"),
        (b"\xd0\xcf\x11\xe0\x00\x00", "not a text"),
        (b"PK\x03\x04 cut short", "not a text"),
        (b"a " * limits.MAX_TEXT_LENGTH, "longer than"),
        (b"A\n" * (limits.MAX_PARAGRAPHS + 1), "paragraphs"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        sources.read(data)


def test_a_word_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(UserError, match="unpacks"):
        sources.read(samples.letter())


def test_a_word_files_tables_and_footers_are_read():
    assert sources.read(samples.letter()).split("\n\n")[1:] == [
        "Debe salir de la morada antigua 🏠\ty llamar.\nGracias.",
        "El curso es arduo.",
        "Traiga el estipendio.",
        "Pie de página",
    ]


def test_a_word_file_without_edits_keeps_every_part_byte_for_byte():
    data = samples.letter()
    file, found = opened(data)
    assert members(file.edited(found)) == members(data)


def test_each_new_word_has_the_formatting_of_the_old():
    data = samples.letter()
    file, found = opened(data)
    found[1].apply([Edit(11, 16, "del"), Edit(17, 23, "hogar"), Edit(24, 31, "antiguo <&>")])
    made = file.edited(found)
    assert samples.runs(made) == [
        ("Debe salir del ", False, False),
        ("hogar", True, False),
        (" antiguo <&>", False, True),
        (" 🏠\ty llamar.\nGracias.", False, False),
    ]
    changed = [name for name, part in members(made).items() if part != members(data)[name]]
    assert changed == ["word/document.xml"]


LETTER = samples.letter()


@settings(seeded, max_examples=25)
@given(
    st.lists(
        st.tuples(st.integers(0, 40), st.integers(0, 9), st.text("añ \t\n", max_size=4)), max_size=4
    )
)
def test_an_exported_word_file_reads_as_the_edited_text(edits):
    file, found = opened(LETTER)
    for start, length, text in edits:
        last = len(found[1].text) - 3
        found[1].apply([Edit(min(start, last), min(start + length, last), text)])
    assert docx.WordFile(file.edited(found)).text == "".join(p.text for p in found)


@pytest.mark.parametrize(
    "data",
    [
        b"a\tEs muy arduo.\t7\t12\tarduo\n",
        "Título\n\nid;frase;inicio;fin;palabra\r\na;Es muy arduo.;7;12;arduo\r\n\r\n".encode(
            "cp1252"
        ),
    ],
)
def test_cwi_rows_are_read_as_people_save_them(data):
    assert cwi.read(data) == [cwi.Row("Es muy arduo.", 7, 12)]


@pytest.mark.parametrize("row", ["a\tEs.\t70\t75\tarduo", "a\tEs.\t1\tx\tEs", "a\tEs."])
def test_a_broken_cwi_row_is_named(row):
    with pytest.raises(UserError, match="ine 2"):
        cwi.read(f"a\tEs.\t0\t2\tEs\n{row}\n".encode())
