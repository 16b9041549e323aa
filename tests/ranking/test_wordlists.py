import io

import openpyxl
import pytest

from simplifier.messages import UserError
from simplifier.ranking import wordlists

GLOSSARY = [("cefalea", "dolor de cabeza", ""), ("aval", "", "promesa de pagar, si otro no paga")]


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        b"Cefalea\tdolor de cabeza\naval\t\tpromesa de pagar, si otro no paga\n",
        b"term,substitute,definition\ncefalea,dolor de cabeza,\n"
        b'aval,,"promesa de pagar, si otro no paga"',
        "Mi glosario;;\n\nDefinición;Término;Palabra fácil\n;CEFALEA;dolor de cabeza\n"
        "promesa de pagar, si otro no paga;aval;\n".encode("cp1252"),
        workbook([("Término", "Sustituto", "Definición"), *GLOSSARY]),
    ],
    ids=["tabs", "commas", "title", "excel"],
)
def test_a_glossary_reads_the_same_however_it_is_saved(data):
    assert wordlists.read_glossary(data) == GLOSSARY


def test_a_glossary_row_that_helps_nobody_is_named():
    with pytest.raises(UserError, match="Line 2: An entry needs"):
        wordlists.read_glossary(b"cefalea;dolor\naval;;\n")


@pytest.mark.parametrize(
    "data",
    [
        "Árbol\r\n\r\ncasa\r\n".encode("utf-16"),
        "casa, árbol, casa".encode(),
        "Palabra;Tipo\ncasa;nombre\nárbol;nombre".encode("cp1252"),
        workbook([("casa", 12), ("árbol", 7)]),
    ],
    ids=["lines", "commas", "header", "excel"],
)
def test_easy_words_read_the_same_however_they_are_saved(data):
    assert wordlists.read_easy_words(data) == ["casa", "árbol"]


def test_a_corpus_keeps_the_words_that_are_commoner_in_it_than_elsewhere():
    text = "La cefalea duele. La Cefalea pasa."
    corpus, size = wordlists.read_corpus(text.encode(), "notes.txt", "es")
    assert (list(corpus), size) == (["cefalea"], 6)
    counts = b"la 2\ncefalea 2\nduele 1\npasa 1\n"
    assert wordlists.read_corpus(counts, "counts.txt", "es") == (corpus, size)


def test_a_bad_corpus_is_called_by_its_own_name():
    with pytest.raises(UserError, match="^photo.png is not a plain text file"):
        wordlists.read_corpus(b"\0\0\0\0 picture", "photo.png", "es")
