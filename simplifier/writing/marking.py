"""Finds the words and set phrases of a text that could be hard, and how likely each is to be."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from simplifier.lexicon.index import Lexicon
from simplifier.morphology import Reading
from simplifier.pipeline import phrases
from simplifier.pipeline.parts import CONTENT_TAGS, Analyser, Token
from simplifier.pipeline.scorers.wf import zipf
from simplifier.pipeline.surroundings import CONTRACTIONS
from simplifier.pipeline.target import LONGEST_WORD, phrase_readings
from simplifier.writing import hardness, prose
from simplifier.writing.clues import clues
from simplifier.writing.passages import Mark, Passage, is_code
from simplifier.writing.prose import Prose, Span

# The training data calls every phrase hard. So a set phrase is scored as its rarest word, and
# given these log odds more if the lexicon explains it.
IDIOM = 1.5
RARE = 4.5  # Zipf. Below this, a word counts whatever its tag: the tagger may be wrong about it.
LONGEST_ACRONYM = 5

_STREET = (
    r"(?i:\b(?:calle|avenida|avda|av|plaza|pza|paseo|carretera|ctra|"
    r"camino|ronda|travesía|glorieta|bulevar|pasaje|calzada|jirón|carrera|colonia|"
    r"urbanización|polígono|apartado)\b\.?|\bc/) ?"
    r"(?:(?:de|del|la|las|los) ){0,2}(?:[A-ZÁÉÍÓÚÑ]\w*|\d+)"
    r"(?:,? (?:(?:de|del|la|las|los) ){0,2}(?:[A-ZÁÉÍÓÚÑ]\w*|\d[\w.ºª]*|s/n)"
    r"|,? (?:n[.º°]+|número|piso|planta|portal|escalera|puerta|"
    r"bajo|izquierda|derecha|izda|dcha)\b)*"
)
_LEFT_ALONE = re.compile(
    rf"{_STREET}|`[^`]*`|\]\([^ ()]*\)|</?[a-z][^<>]*>"
    r"|(?<!\S)\S*?(?:://|www\.|@|\w\.[a-z]{2,4}\b|\d)\S*|(?<!\S)[#/]\w\S*"
)
_NUMBER = re.compile(
    r"(?:dieci|veinti)?(?:[uú]n[oa]?|d[oó]s|tr[eé]s|cuatro|cinco|s[eé]is|siete|ocho|nueve)|diez|"
    r"(?:on|do|tre|cator|quin)ce|veinte|treinta|(?:cuar|cincu|ses|set|och|nov)enta|cien(?:tos?)?|"
    r"(?:dos|tres|cuatro|seis|sete|ocho|nove)cient[oa]s|quinient[oa]s|mil(?:es)?|[mb]ill(?:ón|ones)"
)
_WORD = re.compile(r"[^\W\d_]{3,}(?:-[^\W\d_]+)?")


def left_alone(text: str) -> list[Span]:
    """Postal and web addresses, code, and anything with a figure in it."""
    return [match.span() for match in _LEFT_ALONE.finditer(text)]


def overlaps(start: int, end: int, spans: Sequence[Span]) -> bool:
    return any(left < end and start < right for left, right in spans)


def _plain(token: Token) -> Token:
    """In the training data a capital mostly means part of a name. Here, names are never scored."""
    if token.text.islower() and token.upos != "PROPN":
        return token
    upos = "NOUN" if token.upos == "PROPN" else token.upos
    return replace(token, text=token.text.replace("İ", "I").lower(), upos=upos)


class Marker:
    def __init__(self, analyser: Analyser, lexicon: Lexicon) -> None:
        self.analyser, self.lexicon = analyser, lexicon
        self._opens_phrase = lru_cache(maxsize=50_000)(self._second_words)

    def read(self, passages: Sequence[Passage]) -> list[Prose]:
        texts = [Prose("" if is_code(p.text) else p.text, p.glosses()) for p in passages]
        prose.tag(texts, self.analyser, self.lexicon)
        return texts

    def mark(self, texts: Sequence[str], terms: Collection[str] = ()) -> list[Passage]:
        """`terms` are a team's own phrases, in small letters, to be marked as one."""
        passages = [Passage(text, text) for text in texts]
        for passage, read in zip(passages, self.read(passages), strict=True):
            passage.marks = self.marks(read, terms)
        return passages

    def marks(self, text: Prose, terms: Collection[str] = ()) -> list[Mark]:
        found, skipped = [], left_alone(text.raw)
        for sentence in text.sentences():
            units = list(self._units(sentence, text.text.isupper(), terms))
            heads = [min(tokens, key=lambda t: zipf(t.text.lower())) for tokens, _ in units]
            rows = clues(
                [_plain(token) for token in sentence], [(head.start, head.end) for head in heads]
            )
            for (tokens, reading), odds in zip(
                units, hardness.shipped().log_odds(rows), strict=True
            ):
                start, end = text.raw_span(tokens[0].start, tokens[-1].end)
                if len(tokens) > 1:
                    entries = self.lexicon.entries(reading.lemma, reading.upos)
                    odds += IDIOM * any(entry.senses for entry in entries)
                if not overlaps(start, end, skipped):
                    word = text.text[tokens[0].start : tokens[-1].end]
                    odds = round(float(odds), 2)
                    found.append(Mark(start, start, end, word, reading.lemma, reading.upos, odds))
        return found

    def _units(
        self, sentence: list[Token], shouted: bool, terms: Collection[str]
    ) -> Iterator[tuple[list[Token], Reading]]:
        at = 0
        opening = next((n for n, token in enumerate(sentence) if token.text.isalpha()), 0)
        while at < len(sentence):
            length, reading = self._phrase(sentence[at : at + phrases.LONGEST], terms)
            reading = reading or self._word(sentence[at])
            places = range(at, at + length)
            if reading and not any(self._is_name(sentence, n, opening, shouted) for n in places):
                yield sentence[at : at + length], reading
            at += length

    def _second_words(self, word: str) -> set[str]:
        firsts = {word, *(reading.lemma for reading in prose.readings_of(word, self.lexicon))}
        keys = (key for first in firsts for key in self.lexicon.phrases_from(first))
        return {lemma.split()[1][:2] for lemma, _ in keys} | {""}

    def _phrase(self, tokens: list[Token], terms: Collection[str]) -> tuple[int, Reading | None]:
        said = [token.text.lower() for token in tokens]
        for length in range(len(said), 1, -1) if terms else ():
            if (term := " ".join(said[:length])) in terms:
                return length, Reading(term, tokens[0].upos, {})
        second = CONTRACTIONS.get(said[1], said[1])[:2] if said[1:] else "-"
        if self._opens_phrase(said[0]).isdisjoint((second, "".join(said[1:2])[:2] or "-")):
            return 1, None
        if length := phrases.phrase_length(tokens, self.lexicon):
            last = said[length - 1]
            for ending in (last, CONTRACTIONS.get(last, last)):
                for reading in phrase_readings([*said[: length - 1], ending], self.lexicon):
                    return length, reading
        return 1, None

    def _word(self, token: Token) -> Reading | None:
        word = token.text.lower()
        if not _WORD.fullmatch(word) or len(word) > LONGEST_WORD or token.upos == "NUM":
            return None
        if _NUMBER.fullmatch(word):
            return None
        found = prose.readings_of(word, self.lexicon)
        linking = token.upos in ("ADP", "SCONJ", "CCONJ") and self.lexicon.has(word, "ADP")
        if token.upos not in CONTENT_TAGS and not linking and not (found and zipf(word) < RARE):
            return None
        tagged = {"PROPN": "NOUN", "AUX": "VERB"}.get(token.upos, token.upos)
        best = max(found, key=lambda r: (r.upos == tagged, r.lemma == token.lemma), default=None)
        return best or Reading(token.lemma or word, tagged, {})

    def _is_name(self, sentence: list[Token], at: int, opening: int, shouted: bool) -> bool:
        """A capital marks a name, except where any word would have one."""
        token = sentence[at]
        if token.text.islower():
            return False
        known = bool(prose.readings_of(token.text.lower(), self.lexicon))
        if token.text.isupper() and len(token.text) > 1:
            beside = [*sentence[max(at - 1, 0) : at], *sentence[at + 1 : at + 2]]
            heading = shouted or any(t.text.isupper() or t.text == ":" for t in beside)
            odd = token.upos == "PROPN" or len(token.text) <= LONGEST_ACRONYM
            return not heading or (token.upos in CONTENT_TAGS and odd and not known)
        if at > opening and sentence[at - 1].text not in ':¿¡«“"—)' and token.text[1:].islower():
            return True
        rest = [t for t in sentence[at + 1 : at + 3] if t.text not in ("de", "del")]
        continued = token.upos == "PROPN" and bool(rest) and rest[0].text.istitle()
        subject = token.upos == "PROPN" and bool(rest) and "VerbForm=Fin" in rest[0].features
        mixed = not token.text[1:].islower() and len(token.text) > 1
        return continued or subject or mixed or (token.upos == "PROPN" and not known)
