"""Look up how often a run of one to three words occurs.

A table holds the sorted hashes of its n-grams, and their counts. It needs no vocabulary, so one of
any size opens at once. An absent n-gram is mistaken for a present one with probability
entries / 2**key_bits.
"""

import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from pathlib import Path
from unicodedata import normalize

import numpy as np

from simplifier.resources import store

MAX_ORDER = 3
HEADER = "table.json"
KEYS = "keys.u64"
COUNTS = "counts.u64"
_PACKED = "packed.npz"
_PACKED_KEY_BITS = 40


def fold(text: str) -> str:
    """One spelling for what differs only in case, or in how accents and apostrophes are typed."""
    return normalize("NFC", text.lower()).replace("’", "'")


def hashes(grams: Iterable[str]) -> np.ndarray:
    """The key of each folded n-gram, whose words are joined by spaces."""
    return np.frombuffer(b"".join(map(_digest, grams)), "<u8")


def _digest(gram: str) -> bytes:
    return blake2b(gram.encode(errors="replace"), digest_size=8).digest()


class NgramTable:
    def __init__(self, folder: Path) -> None:
        header = json.loads((folder / HEADER).read_bytes())
        #: For each order in the table, the occurrences counted, before rare n-grams were dropped.
        self.totals = {int(order): total for order, total in header["totals"].items()}
        self.order = max(self.totals)
        #: The size of the corpus in words or, in a table without single words, in n-grams.
        self.total: int = self.totals[min(self.totals)]
        if (folder / _PACKED).exists():
            with np.load(folder / _PACKED) as packed:
                self._keys = np.cumsum(_from_planes(packed["gaps"]))
                self._counts = _from_planes(packed["counts"])
            self._shift = 64 - _PACKED_KEY_BITS
        else:
            self._keys = np.asarray(np.memmap(folder / KEYS, "<u8", "r"))
            self._counts = np.asarray(np.memmap(folder / COUNTS, "<u8", "r"))
            self._shift = 0
        self._key_view = self._keys.data.cast("B").cast("Q")  # yields plain ints, for bisect

    @classmethod
    def load(cls, name: str) -> "NgramTable":
        return cls(store.get(name, "ngrams").path)

    def __len__(self) -> int:
        return len(self._keys)

    def count(self, *words: str) -> int:
        """`count("la", "casa")`, in any letter case; 0 if it is not in the table."""
        key = int.from_bytes(_digest(fold(" ".join(words))), "little") >> self._shift
        keys = self._key_view
        at = bisect_left(keys, key)
        return self._counts.item(at) if at < len(keys) and keys[at] == key else 0

    def counts(self, grams: Iterable[Sequence[str]]) -> np.ndarray:
        """`count` of each tuple of words, as an array of int64."""
        keys = hashes(fold(" ".join(words)) for words in grams) >> self._shift
        at = np.minimum(self._keys.searchsorted(keys), len(self) - 1)
        return np.where(self._keys[at] == keys, self._counts[at], 0).astype(np.int64)


def pack(folder: Path) -> None:
    """Rewrite a table small enough to ship: shorter keys, compressed, and read into memory."""
    keys = np.fromfile(folder / KEYS, "<u8") >> (64 - _PACKED_KEY_BITS)
    keys, starts = np.unique(keys, return_index=True)
    counts = np.maximum.reduceat(np.fromfile(folder / COUNTS, "<u8"), starts)
    gaps = np.diff(keys, prepend=np.uint64(0))
    np.savez_compressed(folder / _PACKED, gaps=_to_planes(gaps), counts=_to_planes(counts))
    (folder / KEYS).unlink()
    (folder / COUNTS).unlink()


def _to_planes(numbers: np.ndarray) -> np.ndarray:
    """All the lowest bytes, then all the next ones, as far as needed: this compresses well."""
    width = (int(numbers.max()).bit_length() + 7) // 8
    return np.ascontiguousarray(numbers.astype("<u8").view(np.uint8).reshape(-1, 8).T[:width])


def _from_planes(planes: np.ndarray) -> np.ndarray:
    numbers = np.zeros((planes.shape[1], 8), np.uint8)
    for place, plane in enumerate(planes):
        numbers[:, place] = plane
    return numbers.view("<u8").ravel()
