"""From a file or a pasted text to the text to work on, character for character."""

from simplifier import limits
from simplifier.formats.decoding import check_size
from simplifier.messages import UserError
from simplifier.text import check_characters
from simplifier.writing import docx, passages


def is_word_file(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read(data: bytes) -> str:
    """Unlike a dataset's, its line endings and byte-order mark stay."""
    import ftfy

    check_size(data)
    if is_word_file(data):
        return checked(docx.WordFile(data).text)
    try:
        text = ftfy.guess_bytes(data)[0]
    except UnicodeError:
        raise docx.unreadable() from None
    if text.startswith(("%PDF-", "{\\rtf")):
        raise docx.unreadable()
    return checked(text)


def checked(text: str) -> str:
    if "\x00" in text:
        raise docx.unreadable()
    if len(text) > limits.MAX_TEXT_LENGTH:
        raise UserError(
            "The text is longer than %(limit)s characters. Split it into parts.",
            limit=limits.MAX_TEXT_LENGTH,
        )
    check_characters(text)
    if not text.strip("\ufeff").strip():
        raise UserError("There is no text to work on.")
    if sum(1 for _ in passages.split(text)) > limits.MAX_PARAGRAPHS:
        raise UserError(
            "The text has more than %(limit)s paragraphs. Split it into parts.",
            limit=limits.MAX_PARAGRAPHS,
        )
    return text
