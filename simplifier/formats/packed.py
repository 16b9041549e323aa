"""Looking through an .xlsx or a .docx in flat memory, before a parser builds anything from it."""

import copy
import zipfile
from collections.abc import Iterator

from simplifier import limits
from simplifier.messages import UserError


def blocks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """Raises BadZipFile unless the member has the size that it declares.

    `ZipFile.read` unpacks first and cuts to that size afterwards, so a false one gets past a limit.
    Office programs only deflate, and other methods cannot be unpacked by the piece.
    """
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(member.filename)
    longer, left = copy.copy(member), member.file_size
    longer.file_size += 1
    with archive.open(longer) as file:
        while block := file.read(limits.MEGABYTE):
            left -= len(block)
            yield block
    if left:
        raise zipfile.BadZipFile(member.filename)


def add_markup(count: int, block: bytes) -> int:
    """Adds the block's tags and attributes. Parsed, each takes some forty times its bytes."""
    count += block.count(b"<") + block.count(b'="') + block.count(b"='")
    if count > limits.MAX_MARKUP:
        raise UserError(
            "The file has too much formatting to be read. Save it as plain text or as CSV UTF-8."
        )
    return count
