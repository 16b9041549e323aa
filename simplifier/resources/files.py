"""Read the user's text files, which may be compressed and larger than memory."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from simplifier.messages import UserError

MAX_LINE_CHARACTERS = 20_000_000
_SAMPLE_BYTES = 4 << 20
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def read_lines(path: Path) -> Iterator[str]:
    """Each line, without its ending. The start of the file decides the encoding."""
    from ftfy import guess_bytes

    try:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as raw:
            # The sample ends with a line and on an even byte, so that it splits no character.
            sample = raw.read(_SAMPLE_BYTES) + raw.readline(_SAMPLE_BYTES)
            start, encoding = guess_bytes(sample + b"\0" * (len(sample) % 2))
            if "\0" in start[:-1]:
                raise UserError("%(path)s is not a plain text file.", path=path)
            raw.seek(0)
            text = io.TextIOWrapper(raw, encoding.removesuffix("-variants"))
            while line := text.readline(MAX_LINE_CHARACTERS + 1):
                if len(line) > MAX_LINE_CHARACTERS:
                    raise UserError(
                        "%(path)s has a line of more than %(limit)s characters.",
                        path=path,
                        limit=MAX_LINE_CHARACTERS,
                    )
                yield line.removeprefix("\ufeff").removesuffix("\n")
    except (OSError, EOFError, UnicodeError, zlib.error, lzma.LZMAError) as error:
        reason = getattr(error, "strerror", None) or error
        raise UserError(
            "%(path)s could not be read: %(reason)s", path=path, reason=reason
        ) from None
