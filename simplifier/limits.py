"""How large an input may be. Each limit is well above real use; docs/files.md lists them."""

MEGABYTE = 1024 * 1024

MAX_UPLOAD_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_MARKUP = 3_000_000  # XML tags and attributes that a parser has to hold at once
MAX_LINE_LENGTH = 1_000_000
MAX_ROWS = 250_000
MAX_SENTENCE_LENGTH = 10_000
MAX_TARGET_LENGTH = 200
MAX_WORDS = 1_000
MAX_TEXT_LENGTH = 1_000_000  # characters of a text for the writing aid: about 160,000 words
MAX_PARAGRAPHS = 100_000
