"""Add up a stream of counted n-grams into a table, using the disk instead of memory."""

import json
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from simplifier.messages import UserError
from simplifier.resources import ngrams

#: Folded n-grams, with their words joined by spaces, and their counts. Each source yields these.
Batch = Mapping[str, int]

_RECORD = np.dtype([("key", "<u8"), ("count", "<u8")])
_MAX_RECORDS_IN_MEMORY = 4_000_000
_SPLIT_BITS = 4


def build(folder: Path, batches: Iterable[Batch], min_count: int = 1) -> None:
    """Write a table into `folder`, without the n-grams seen fewer than `min_count` times."""
    from tqdm import tqdm

    totals: Counter[int] = Counter()
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        spill = Path(scratch) / "records"
        with spill.open("wb") as out, tqdm(unit=" n-grams", unit_scale=True, delay=1) as progress:
            for batch in batches:
                records = np.empty(len(batch), _RECORD)
                records["key"], records["count"] = ngrams.hashes(batch), list(batch.values())
                records.tofile(out)
                for gram, count in batch.items():
                    totals[gram.count(" ") + 1] += count
                progress.update(len(batch))
        with (
            (folder / ngrams.KEYS).open("wb") as keys,
            (folder / ngrams.COUNTS).open("wb") as counts,
        ):
            for records in _summed(spill, 64):
                kept = records[records["count"] >= max(min_count, 1)]
                keys.write(kept["key"].tobytes())
                counts.write(kept["count"].tobytes())
            if not keys.tell():
                raise UserError("No n-grams were found, or none often enough to be kept.")
    (folder / ngrams.HEADER).write_text(json.dumps({"totals": totals}, sort_keys=True) + "\n")


def _summed(spill: Path, free_bits: int) -> Iterable[np.ndarray]:
    """The file's records in key order, one a key. Its keys differ only in their low `free_bits`.

    A file too large for memory is split by the next bits of the key, and each part done in turn.
    """
    size = spill.stat().st_size // _RECORD.itemsize
    if size <= _MAX_RECORDS_IN_MEMORY or not free_bits:
        yield _sum_by_key(np.fromfile(spill, _RECORD))
        spill.unlink()
        return
    free_bits -= _SPLIT_BITS
    parts = [spill.with_name(f"{spill.name}{digit:x}") for digit in range(1 << _SPLIT_BITS)]
    with spill.open("rb") as file:
        while len(records := np.fromfile(file, _RECORD, _MAX_RECORDS_IN_MEMORY)):
            records = _sum_by_key(records)
            digits = (records["key"] >> free_bits) % len(parts)
            for digit, part in enumerate(parts):
                with part.open("ab") as out:
                    records[digits == digit].tofile(out)
    spill.unlink()
    for part in parts:
        yield from _summed(part, free_bits)


def _sum_by_key(records: np.ndarray) -> np.ndarray:
    keys, places = np.unique(records["key"], return_inverse=True)
    summed = np.zeros(len(keys), _RECORD)
    summed["key"] = keys
    np.add.at(summed["count"], places, records["count"])
    return summed
