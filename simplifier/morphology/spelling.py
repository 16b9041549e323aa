"""Syllables, stress, written accents and capitals."""

import re
import unicodedata

CACHE_SIZE = 1 << 16
_PLAIN = str.maketrans("áéíóú", "aeiou")
_NO_MARKS = str.maketrans("áéíóúüÁÉÍÓÚÜ", "aeiouuAEIOUU")
ACUTE = dict(zip("aeiou", "áéíóú", strict=True))
# One match a syllable, with its peak as the group. A silent h does not split a diphthong.
_NUCLEUS = re.compile(r"(?:[iuü]+h?)?([aeoáéó])(?:h?[iu](?![aeiouáéíóú]))?|[iuü]*([iuíú])")
_ACCENT = re.compile("[áéíóú]")
_STRESSED_ON_PENULT = re.compile("[aeiou][ns]?$")
# Names of letters, and words whose gender the article alone would show.
_KEEP_LA = frozenset({"a", "hache", "alfa", "árabe", "ácrata", "árbitra"})


def strip_accents(word: str) -> str:
    """Remove acute accents and the diaeresis; ñ is a letter and stays."""
    return unicodedata.normalize("NFC", word).translate(_NO_MARKS)


def unaccented(word: str) -> str:
    """Remove only the marks of stress from a lower-case word."""
    return word if word.isascii() else word.translate(_PLAIN)


def peaks(word: str) -> list[int]:
    """The position of each syllable's main vowel."""
    return [match.start(match.lastindex or 0) for match in _NUCLEUS.finditer(word)]


def stress(word: str) -> int:
    """The position of the stressed vowel, or -1 in a word without vowels."""
    if accent := _ACCENT.search(word):
        return accent.start()
    vowels = peaks(word)
    if len(vowels) > 1 and _STRESSED_ON_PENULT.search(word):
        return vowels[-2]
    return vowels[-1] if vowels else -1


def stressed_at(word: str, position: int) -> str:
    """Spell the word so that it is stressed on that vowel, with an accent only if needed."""
    plain = unaccented(word)
    if not 0 <= position < len(plain) or plain[position] not in ACUTE or stress(plain) == position:
        return plain
    return plain[:position] + ACUTE[plain[position]] + plain[position + 1 :]


def prefixed(prefix: str, word: str) -> str:
    """Add a prefix without moving the stress: man + ten is mantén."""
    return stressed_at(prefix + word, len(prefix) + stress(word)) if prefix else word


def before_front_vowel(stem: str) -> str:
    """Respell a stem so that its last consonant keeps its sound before e or i."""
    for old, new in (("gu", "gü"), ("c", "qu"), ("g", "gu"), ("z", "c")):
        if stem.endswith(old):
            return stem.removesuffix(old) + new
    return stem


def before_back_vowel(stem: str) -> str:
    """Respell a stem so that its last consonant keeps its sound before a or o."""
    for old, new in (("gü", "gu"), ("qu", "c"), ("gu", "g"), ("c", "z"), ("g", "j")):
        if stem.endswith(old):
            return stem.removesuffix(old) + new
    return stem


def starts_with_stressed_a(word: str) -> bool:
    """Whether a feminine noun takes "el" and "un": el agua, un hacha."""
    first = next(iter(word.lower().split()), "")
    start = int(first.startswith("h"))
    return (
        first[start : start + 1] in ("a", "á") and stress(first) == start and first not in _KEEP_LA
    )


def match_case(model: str, word: str) -> str:
    """Write the word as the model is written: lower, Capital or UPPER."""
    letters = [char for char in model if char.isalpha()]
    if not letters:
        return word
    if len(letters) > 1 and model.isupper():
        return word.upper()
    return word[:1].upper() + word[1:] if letters[0].isupper() else word.lower()
