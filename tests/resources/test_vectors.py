import gzip

import numpy as np
import pytest

from simplifier.messages import UserError
from simplifier.resources import store, vectors
from simplifier.resources.vectors import Vectors

ROWS = "casa 3 4 \nniño -1 0\na\xa0b 0 -1\ncasa 1 0\nnada 0 0\n"


def load(path):
    store.install("v", "vectors", lambda to: vectors.convert(path, to))
    return Vectors.load("v")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.vec", f"5 2\n{ROWS}"),
        ("a.vec.gz", gzip.compress(f"5 2\n{ROWS}".encode())),
        ("a.txt", ROWS.replace(" ", "\t")),
        ("a.vec", f"\ufeff5 2\n\n{ROWS}".replace("\n", "\r\n")),
        ("a.vec", ROWS.encode("cp1252")),
        ("a.vec", ROWS.encode("utf-16")),
    ],
)
def test_each_way_of_saving_gives_the_same_unit_vectors(write, name, content):
    loaded = load(write(name, content))
    assert loaded.words == ["casa", "niño", "a\xa0b"]
    assert loaded.matrix.dtype == np.float32
    assert loaded.get("casa") == pytest.approx([0.6, 0.8])
    assert loaded.get("nada") is None


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.vec", "", "no word vectors"),
        ("a.vec", "3 2\na 1 2\n", "1 of its 3"),
        ("a.vec", "a 1 2\nb 1\n", "Line 2"),
        ("a.vec", "a 1 2\nb 1 nan\n", "Line 2"),
        ("a.bin", b"\x01\0\0\0\x02", "not a plain text"),
        ("a.vec.gz", gzip.compress(b"a 1 2\n")[:-5], "could not be read"),
    ],
)
def test_a_broken_file_is_refused(write, folder, name, content, message):
    with pytest.raises(UserError, match=message):
        load(write(name, content))
    assert list(folder.iterdir()) == []


def test_neighbours_come_nearest_first_and_ties_go_to_the_earlier_word():
    matrix = np.array([[0, 1], [1, 1], [1, 1], [2, 0], [1, 1]])
    store.install("v", "vectors", lambda to: vectors.save(to, list("abcde"), matrix))
    loaded = Vectors.load("v")
    cosine = pytest.approx(0.5**0.5)
    assert loaded.neighbours("d", 2) == [("b", cosine), ("c", cosine)]
    assert [word for word, _ in loaded.neighbours("d", 30)] == list("bcea")
    assert loaded.neighbours("z", 3) == []
