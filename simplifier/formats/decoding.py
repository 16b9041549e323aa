"""From an upload's bytes to text, with the refusals that concern the whole file."""

import re

from simplifier import limits
from simplifier.messages import UserError

_UTF8_READ_AS_1252 = re.compile("[ÂÃ][^ A-Z]|â€")


def check_size(data: bytes) -> None:
    if len(data) > limits.MAX_UPLOAD_BYTES:
        raise UserError(
            "The file is larger than %(limit)s MB. Split it into smaller files.",
            limit=limits.MAX_UPLOAD_BYTES // limits.MEGABYTE,
        )


def check_rows(count: int) -> None:
    if count > limits.MAX_ROWS:
        raise UserError(
            "The file has more than %(limit)s rows. Split it into smaller files.",
            limit=limits.MAX_ROWS,
        )


def check_lines(text: str) -> None:
    """Split into cells, a line takes up to twenty times its size."""
    start, most = 0, limits.MAX_LINE_LENGTH
    while len(text) - start > most:
        if (end := text.rfind("\n", start, start + most + 1)) < 0:
            raise UserError(
                "Line %(line)s is longer than %(limit)s characters.",
                line=text.count("\n", 0, start) + 1,
                limit=most,
            )
        start = end + 1


def unreadable() -> UserError:
    return UserError(
        "This is not a text file or an .xlsx workbook that can be read. "
        "Save it as CSV UTF-8 or as .xlsx, without a password."
    )


def decode(data: bytes) -> str:
    """The file's text, with "\\n" for every kind of line ending."""
    import ftfy

    try:
        text, encoding = ftfy.guess_bytes(data)
    except UnicodeError:
        raise unreadable() from None
    if "\x00" in text or text.startswith("%PDF-"):
        raise unreadable()
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    # A spreadsheet may pad a table with empty rows, so only the end is trimmed for counting.
    if (lines := text.count("\n")) > limits.MAX_ROWS:
        check_rows(max(text.rstrip("\n\t,; ").count("\n"), lines // 5))
    if encoding == "sloppy-windows-1252":
        # EASIER has a Windows-1252 header above UTF-8 rows, as has any file joined from two.
        text = "\n".join(
            ftfy.fix_encoding(line) if _UTF8_READ_AS_1252.search(line) else line
            for line in text.split("\n")
        )
    return text
