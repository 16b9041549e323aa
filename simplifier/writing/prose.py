"""A passage as the tagger should see it, with a way back to the characters as they were typed."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from simplifier.lexicon.index import Lexicon
from simplifier.morphology import Reading
from simplifier.pipeline.parts import Analyser, Token
from simplifier.pipeline.target import LONGEST_WORD, word_readings
from simplifier.writing import words

Span = tuple[int, int]

_EMOJI = "\u2190-\u2bff\ufe0f\u200d\u20e3\U0001f000-\U0001faff"
_NOT_PLAIN = re.compile(
    rf"(?P<gap>(?:[\s\x00*{_EMOJI}]|(?<![^\W_])_|_(?![^\W_]))+)"
    r"|(?P<unseen>[\u00ad\u200b\u2060\ufeff]+)|[^\W\d_][\u0300-\u036f]+"
)


class Prose:
    """`text` has single spaces and composed accents, and no emoji, emphasis or `hidden` spans."""

    def __init__(self, raw: str, hidden: Iterable[Span] = ()) -> None:
        self.raw = masked = raw
        for start, end in hidden:
            masked = masked[:start] + "\x00" * (end - start) + masked[end:]
        parts: list[str] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        self.tokens: list[Token] = []
        done = 0
        for match in (*_NOT_PLAIN.finditer(masked), None):
            stop = match.start() if match else len(raw)
            parts.append(raw[done:stop])
            self._starts += range(done, stop)
            self._ends += range(done + 1, stop + 1)
            if match:
                plain = {"gap": " ", "unseen": ""}.get(match.lastgroup or "")
                parts.append(unicodedata.normalize("NFC", match[0])[0] if plain is None else plain)
                done = match.end()
                self._starts += [stop] * len(parts[-1])
                self._ends += [done] * len(parts[-1])
        self.text = "".join(parts)

    def raw_span(self, start: int, end: int) -> Span:
        return self._starts[start], self._ends[end - 1]

    def span(self, raw_start: int, raw_end: int) -> Span:
        return bisect_left(self._starts, raw_start), bisect_left(self._starts, raw_end)

    def sentences(self) -> list[list[Token]]:
        found: list[list[Token]] = []
        for token in self.tokens:
            if token.starts_sentence or not found:
                found.append([])
            found[-1].append(token)
        return found

    def sentence_at(self, raw_start: int) -> Span:
        """The raw span of the sentence that has that character."""
        spans = [self.raw_span(s[0].start, s[-1].end) for s in self.sentences()]
        return next((span for span in spans if span[1] > raw_start), (0, len(self.raw)))


@lru_cache(maxsize=50_000)
def readings_of(word: str, lexicon: Lexicon) -> list[Reading]:
    return word_readings(word, lexicon) if len(word) <= LONGEST_WORD else []


def tag(texts: Sequence[Prose], analyser: Analyser, lexicon: Lexicon) -> None:
    """The tagger takes every word of a heading in capitals for a name, so it gets small letters."""
    shown = (p.text.replace("İ", "I").lower() if p.text.isupper() else p.text for p in texts)
    for prose, tokens in zip(texts, analyser.tag(shown), strict=True):
        prose.tokens = list(tokens)
        if prose.text.isupper():
            prose.tokens = [replace(t, text=prose.text[t.start : t.end]) for t in tokens]
        _mend(prose.tokens, lexicon)


def _mend(tokens: list[Token], lexicon: Lexicon) -> None:
    """The tagger takes many words for nouns that the lexicon and their neighbours show are not."""

    def can_be(token: Token, upos: str) -> bool:
        return any(reading.upos == upos for reading in readings_of(token.text.lower(), lexicon))

    for at, token in enumerate(tokens):
        if token.upos not in ("NOUN", "ADJ") or not at:
            continue
        before, after = tokens[at - 1], tokens[at + 1 : at + 3]
        found = readings_of(token.text.lower(), lexicon)
        if found and all("Person" in r.features for r in found) and before.upos != "ADP":
            if found[0].features.get("Tense") != "Pres":  # "La pintó"; but "la compra".
                features = "|".join(f"{k}={v}" for k, v in found[0].features.items())
                tokens[at] = replace(token, upos="VERB", lemma=found[0].lemma, features=features)
        elif not can_be(token, "ADJ") and not any(
            "Gender" in r.features for r in found if r.upos == "VERB"
        ):
            continue
        elif before.text.lower() in ("muy", "tan") or (
            (before.lemma in ("ser", "estar") or before.text.lower() in ("más", "menos"))
            and (not can_be(token, "NOUN") or before.upos == "AUX" or tokens[at - 2].upos == "DET")
        ):
            tokens[at] = replace(token, upos="ADJ")  # "es contagiosa", "la más cara"
        elif (
            (before.upos, token.upos) == ("DET", "ADJ")
            and [t.upos for t in after[:1]] == ["ADJ"]
            and can_be(token, "NOUN")
            and not can_be(after[0], "NOUN")
            and all(t.upos != "NOUN" for t in after)
        ):
            tokens[at] = replace(token, upos="NOUN")  # "las moradas antiguas"
        elif (
            (before.upos == "DET" or before.text.lower() in words.CONTRACTIONS)
            and [t.upos for t in after] not in ([], ["ADJ", "NOUN"])
            and after[0].upos in ("ADJ", "NOUN")
            and not can_be(token, "NOUN")
            and can_be(after[0], "NOUN")
        ):  # "la vetusta morada"
            tokens[at : at + 2] = replace(token, upos="ADJ"), replace(after[0], upos="NOUN")
