"""Text as it enters the product: normalised once, with its target found in it."""

import re
import unicodedata
from collections.abc import Iterable

from simplifier import limits
from simplifier.instances import Instance
from simplifier.messages import UserError

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Scripts that put no space after a word: Thai, Lao, Myanmar, Khmer, kana, Han and Hangul.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7a3]")
_STRAIGHT = str.maketrans("’‘\u2010\u2011", "''--")
_SHORTEST_STEM = 5  # Below this, a word with "s" added is often another word: me, mes.


def normalise(text: str) -> str:
    """Return the one spelling of `text` that is stored and compared.

    - Tabs, line breaks and other controls become a space, so a text is always one TSV cell.
    - Byte-order marks go: joined files have them in the middle.
    - NFC, because macOS and PDF files write an accent as a separate character.
    - Outer spaces go, as in the official scorers.

    Case, quotes and inner spacing stay, so that output still pairs with gold in other tools:
    ALEXSIS has no-break spaces, and the official scorer compares sentences exactly.
    """
    if not text.isprintable():
        text = _CONTROL.sub(" ", text).replace("\ufeff", "")
    return unicodedata.normalize("NFC", text).strip()


def normalise_words(words: Iterable[str]) -> tuple[str, ...]:
    """Normalise votes or candidates, and drop the empty ones.

    A word also loses invisible characters and odd spaces, which would hide a match.
    """
    words = tuple(words)
    joined = "".join(words)
    if joined.isprintable() and unicodedata.is_normalized("NFC", joined):
        return tuple(filter(None, map(str.strip, words)))
    check_characters(joined)
    cleaned = (" ".join(normalise(_INVISIBLE.sub("", word)).split()) for word in words)
    return tuple(filter(None, cleaned))


def pairing_key(text: str) -> str:
    """What is left of a text after other tools have changed its case, spacing or quoting."""
    text = _INVISIBLE.sub("", normalise(text)).casefold()
    return "".join(text.replace('"', "").split())


def check_characters(text: str) -> None:
    """Refuse lone surrogates, which no file or database can hold."""
    if not text.isprintable() and _SURROGATE.search(text):
        raise UserError("The text has a broken character, such as half of an emoji.")


def locate(sentence: str, target: str) -> int | None:
    """The first whole-word occurrence of `target`: in the same case if any, else in any case."""
    if not target:
        return None
    start = _find_word(sentence, target)
    return start if start is not None else _find_word(_fold(sentence), _fold(target))


def make_instance(
    sentence: str, target: str, start: int | None = None, gold: Iterable[str] = ()
) -> Instance:
    """Check and normalise what a user gave. `start` counts code points of `sentence` as given."""
    if len(sentence) > limits.MAX_SENTENCE_LENGTH:
        raise UserError(
            "The sentence is longer than %(limit)s characters.", limit=limits.MAX_SENTENCE_LENGTH
        )
    if len(target) > limits.MAX_TARGET_LENGTH:
        raise UserError(
            "The target is longer than %(limit)s characters.", limit=limits.MAX_TARGET_LENGTH
        )
    text, word, votes = normalise(sentence), normalise(target), normalise_words(gold)
    check_characters(text + word)
    if not text:
        raise UserError("The sentence is missing.")
    if not word:
        raise UserError("The target word is missing. If this is a title or a note, remove it.")
    if len(votes) > limits.MAX_WORDS:
        raise UserError("There are more than %(limit)s substitutes.", limit=limits.MAX_WORDS)
    if start is None:
        found = locate(text, word)
        if found is None:
            found, word = _locate_loosely(text, word)
        return Instance(text, word, found, votes)
    # Normalising can shorten what comes before the target; the "x" keeps its last space.
    moved = start if text == sentence else len(normalise(sentence[:start] + "x")) - 1
    # The unmoved offset is for files whose accents were decomposed after it was counted.
    for found in (moved, start):
        there = text[found : found + len(word)]
        if start >= 0 and (there == word or _fold(there) == _fold(word)):
            return Instance(text, word, found, votes)
    raise UserError(
        "The target “%(target)s” is not at position %(start)s of the sentence "
        "(the first character is 0).",
        target=word,
        start=start,
    )


def _fold(text: str) -> str:
    """Lower case and plain punctuation, with every character still at its index."""
    text = text.replace("İ", "i").lower().replace("ς", "σ").replace("\xa0", " ")
    return text if text.isascii() else text.translate(_STRAIGHT)


def _in_word(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" and not _UNSPACED.match(character)


def _is_whole(text: str, start: int, end: int) -> bool:
    return not any(
        0 < edge < len(text) and _in_word(text[edge - 1]) and _in_word(text[edge])
        for edge in (start, end)
    )


def _find_word(text: str, word: str) -> int | None:
    start = text.find(word)
    while start >= 0:
        end = start + len(word)
        if text[start - 1 : start] == " " == text[end : end + 1] or _is_whole(text, start, end):
            return start
        start = text.find(word, start + 1)
    return None


def _locate_loosely(sentence: str, target: str) -> tuple[int, str]:
    """Find a target that differs in spacing, or lacks a final "s" (MultiLS has one).

    It takes the sentence's spelling, so that replacing it leaves nothing behind.
    """
    wanted = _fold(" ".join(_INVISIBLE.sub("", target).split()))
    kept: list[int] = []
    if wanted and wanted.split()[0] in _fold(_INVISIBLE.sub("", sentence)):
        for index, character in enumerate(sentence):
            repeated_space = character.isspace() and kept and sentence[kept[-1]].isspace()
            if not repeated_space and not _INVISIBLE.match(character):
                kept.append(index)
    plain = "".join(" " if sentence[index].isspace() else sentence[index] for index in kept)
    found = locate(plain, wanted)
    if found is None and len(wanted) >= _SHORTEST_STEM and _fold(plain).count(wanted) == 1:
        wanted += "s"
        found = locate(plain, wanted)
    if found is None:
        raise UserError(
            "The target “%(target)s” is not in the sentence as a whole word.", target=target
        )
    start = kept[found]
    return start, sentence[start : kept[found + len(wanted) - 1] + 1]
