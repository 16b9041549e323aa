import gzip
import itertools
import shutil
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier.messages import UserError
from simplifier.resources import ngram_builder, ngram_sources, ngrams, store
from simplifier.resources.ngrams import NgramTable
from simplifier.resources.old_spanish import modernise


def table(*paths):
    batches = ngram_sources.from_paths(paths)
    store.install("t", "ngrams", lambda to: ngram_builder.build(to, batches))
    return NgramTable.load("t")


def test_ngrams_stop_at_punctuation_numbers_and_paragraphs(write):
    text = "Título\nLa casa\nazul. La CASA, sola 3 días h2o\n\nfin del ni\u006e\u0303o"
    counted = table(write("texts/a.txt", text).parent)
    assert counted.count("La", "casa") == 2
    assert counted.count("la", "casa", "azul") == counted.count("del", "niño") == 1
    absent = ["título la", "azul la", "casa sola", "sola días", "3", "h", "o", "días fin"]
    assert not counted.counts([gram.split() for gram in absent]).any()
    assert (counted.total, counted.order) == (11, 3)


def test_a_folder_counts_each_visible_file_once_in_its_own_encoding(write):
    first = write("texts/a.txt", "el niño", "cp1252")
    write("texts/b.txt", "el niño", "utf-16")
    write("texts/.DS_Store", b"\0\0\0")
    assert table(first.parent, first).count("el", "niño") == 2


def test_google_books_rows_count_1990_to_2019_without_tags_or_digits(write):
    rows = [
        "la casa\t1989,100,1\t1990,2,1\t2019,3,1\t2020,100,1",
        "La casa\t2000,5000000000,1",
        *(f"{gram}\t2000,7,1" for gram in ("la casa_NOUN", "_DET_ casa", "la 2", "casa ,")),
    ]
    counted = table(write("2-00000-of-00073.gz", gzip.compress("\n".join(rows).encode())))
    assert counted.count("la", "casa") == counted.total == 5_000_000_005
    assert len(counted) == 1


@pytest.mark.parametrize(
    "content",
    [
        "casa 12\nniño 3\n",
        "Word\tCount\r\nCasa\t10\r\n\r\ncasa\t2\r\nniño\t3",
        'Frecuencias;\npalabra;n\n"casa";"12"\n;\nniño;3\n1990;4\n',
        "Frecuencias\npalabra,n\ncasa,12\nniño,3\n",
        "     12 casa\n      3 niño\n",
    ],
)
def test_a_count_list_reads_the_same_however_it_was_saved(write, content):
    counted = table(write("counts.csv", content))
    assert (counted.count("casa"), counted.count("niño"), counted.total) == (12, 3, 15)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "No n-grams"),
        ("a 1\nb 2\nc many\n", "Line 3"),
        ("a 1\nb 1,200\nc 3\n", "Line 2"),
        ("a 1.200\nb 2\nc 3\n", "Line 1"),
        ("1\tcasa\t200\n2\tniño\t100\n", "Line 1"),
        ("a\t2000,1,1\nb\t2000,1,1\nc\t2000,", "Line 3"),
        ("casa\t2000\t12\t3\ncasa\t2001\t14\t3\n", "Line 1"),
    ],
)
def test_unclear_counts_are_refused(write, content, message):
    with pytest.raises(UserError, match=message):
        table(write("counts.txt", content))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.lists(st.sampled_from("abñ"), min_size=1, max_size=12), min_size=1, max_size=5))
def test_counts_are_exact_however_little_fits_in_memory(sentences):
    expected = Counter(
        tuple(words[at : at + n])
        for words in sentences
        for n in (1, 2, 3)
        for at in range(len(words) - n + 1)
    )
    grams = [gram for n in (1, 2, 3) for gram in itertools.product("abñ", repeat=n)]
    with (
        tempfile.TemporaryDirectory() as name,
        patch.object(ngram_sources, "_BATCH_SIZE", 2),
        patch.object(ngram_builder, "_MAX_RECORDS_IN_MEMORY", 8),
    ):
        folder = Path(name)
        ngram_builder.build(folder, ngram_sources.from_texts([". ".join(map(" ".join, sentences))]))
        plain = NgramTable(folder)
        ngrams.pack(folder)
        for counted in (plain, NgramTable(folder)):
            assert counted.counts(grams).tolist() == [expected[gram] for gram in grams]
            assert [counted.count(*gram) for gram in grams] == [expected[gram] for gram in grams]


def test_the_shipped_table_is_small_modern_and_matches_its_manifest(tmp_path):
    shipped, counted = store.get("es-conha19"), NgramTable.load("es-conha19")
    assert shipped.size <= 5_000_000
    assert counted.count("fue", "a") > 1000
    assert counted.count("á") == counted.count("fué") == counted.count("casa", "zzz") == 0
    copy = shutil.copytree(shipped.path, tmp_path / "copy")
    store.write_manifest(copy)
    assert shipped.fingerprint in (copy / store.MANIFEST).read_text()


def test_old_spellings_are_modernised_and_real_pairs_kept_apart():
    old = "á fué dió corazon habia muger estension jóven despues mui"
    new = "a fue dio corazón había mujer extensión joven después muy"
    assert " ".join(map(modernise, old.split())) == new
    kept = "él el qué dé sí té cómo está esta publico publicó sabia hacia caza papa aún"
    assert " ".join(map(modernise, kept.split())) == kept
