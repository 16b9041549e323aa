"""The lexicon, ready to query. Loading only indexes the lines; each is parsed on first use."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from simplifier.lexicon import source
from simplifier.lexicon.source import Entry
from simplifier.morphology import has_feminine, is_common_gender, noun_gender

GENDERS = {"nm": "Masc", "nmp": "Masc", "nf": "Fem", "nfp": "Fem"}


def plain_verb(lemma: str) -> str:
    """Without its reflexive: "darse cuenta" gives "dar cuenta"."""
    verb, space, rest = lemma.partition(" ")
    return (verb[:-2] if verb.endswith("rse") else verb) + space + rest


def is_pronominal(lemma: str) -> bool:
    return any(word.endswith(("arse", "erse", "irse", "írse")) for word in lemma.split()[:2])


class Lexicon:
    def __init__(self, text: str) -> None:
        self.fingerprint = hashlib.sha256(text.encode()).hexdigest()
        self._lines: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._phrases: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._parsed: dict[tuple[str, str], tuple[Entry, ...]] = {}
        for line in filter(None, text.splitlines()):
            headword, word_class = map(str.strip, line.split("|", 2)[:2])
            key = plain_verb(headword) if word_class == "v" else headword, source.UPOS[word_class]
            if " " in headword and key not in self._lines:
                self._phrases[key[0].partition(" ")[0]].append(key)
            self._lines[key].append(line)

    def keys(self) -> Iterable[tuple[str, str]]:
        """Each lemma with its UPOS. A verb has no -se here."""
        return self._lines.keys()

    def has(self, lemma: str, upos: str) -> bool:
        return (lemma, upos) in self._lines

    def entries(self, lemma: str, upos: str) -> tuple[Entry, ...]:
        """For a verb, its plain and its pronominal entries."""
        key = lemma, upos
        if key not in self._lines:
            return ()
        if key not in self._parsed:
            self._parsed[key] = tuple(map(source.parse, self._lines[key]))
        return self._parsed[key]

    def phrases_from(self, word: str) -> list[tuple[str, str]]:
        """The set phrases, with their UPOS, whose dictionary form starts with that word."""
        return self._phrases.get(word, [])

    def gender(self, noun: str) -> str | None:
        """ "Masc" or "Fem", or None for a noun that follows the person it names."""
        classes = [entry.word_class for entry in self.entries(noun, "NOUN")]
        if classes:
            return GENDERS.get(classes[0])
        if " " in noun:
            return self.gender(noun.partition(" ")[0])
        return None if has_feminine(noun) or is_common_gender(noun) else noun_gender(noun)

    def is_offensive(self, lemma: str, upos: str) -> bool:
        """Whether the word's commonest sense is vulgar."""
        entries = self.entries(lemma, upos)
        return bool(entries and entries[0].senses and "vulg" in entries[0].senses[0].tags)

    def varies(self, noun: str) -> bool:
        """Whether the noun has a sense that follows the gender of the person it names."""
        return any(entry.word_class in ("nv", "nc") for entry in self.entries(noun, "NOUN"))


@cache
def shipped() -> Lexicon:
    files = sorted(source.FOLDER.glob("*.txt"))
    return Lexicon("\n".join(path.read_text(encoding="utf-8") for path in files))
