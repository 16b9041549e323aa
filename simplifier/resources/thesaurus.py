"""A MyThes thesaurus: for each headword, one list of synonyms a sense."""

import json
import re
from collections import defaultdict
from pathlib import Path
from unicodedata import normalize

from simplifier.messages import UserError
from simplifier.resources import store
from simplifier.resources.files import read_lines

_FILE = "thesaurus.json"
_HEADWORD = re.compile(r"([^|]*)\|(\d{1,6})")
_TAG = re.compile(r"\([^()]*\)?")
# The accent of "Antónimo" is garbled in the published file.
_ANTONYM = re.compile(r"\(\s*ant(\.|[^\s()]{0,8}n[iy]m)", re.IGNORECASE)
_VULGAR = re.compile(r"\([^()]*\bvulg", re.IGNORECASE)
# The published file tags only seven words as vulgar, and leaves these and others untagged.
_OBSCENE = re.compile(
    r"\b(joder(se)?|jodid[oa]|jodienda|follar|mierda|put[oa]|putada|put[oó]n|hijoputa|coj[oó]n\w*"
    r"|acojon\w+|coño|coñazo|cabr[oó]n|cabronada|culo|cagar(se)?|cagad[oa]|mear(se)?|meada|polla"
    r"|gilipoll\w+|maric[oó]n|marica|carajo|chingar|tortillera|sudaca)\b"
)


class Thesaurus:
    def __init__(self, senses: dict[str, list[list[str]]], antonyms: dict[str, list[str]]) -> None:
        self._senses = senses
        self._antonyms = antonyms

    @classmethod
    def load(cls, name: str = "es-thesaurus") -> "Thesaurus":
        return cls(**json.loads((store.get(name, "thesaurus").path / _FILE).read_bytes()))

    def senses(self, lemma: str) -> list[list[str]]:
        return [list(sense) for sense in self._senses.get(_key(lemma), ())]

    def antonyms(self, lemma: str) -> list[str]:
        """The words tagged as its opposites, and those under which it is so tagged."""
        return list(self._antonyms.get(_key(lemma), ()))


def convert(source: Path, folder: Path) -> None:
    senses: dict[str, list[list[str]]] = defaultdict(list)
    antonyms: dict[str, set[str]] = defaultdict(set)
    lines = _read(source)
    vulgar = {_word(cell) for _, cells in lines for cell in cells if _VULGAR.search(cell)}
    for headword, (label, *cells) in lines:
        sense = []
        for cell in cells:
            word = _word(cell)
            if not word or word in vulgar or _OBSCENE.search(word) or _VULGAR.search(label):
                continue
            if _ANTONYM.search(cell) or _ANTONYM.search(label):
                antonyms[headword].add(_key(word))
                antonyms[_key(word)].add(headword)
            else:
                sense.append(word)
        senses[headword].append(list(dict.fromkeys(sense)))
    for headword, listed in senses.items():
        barred = {headword, *antonyms.get(headword, ())}
        kept = ([word for word in sense if _key(word) not in barred] for sense in listed)
        listed[:] = filter(None, kept)
    content = {"senses": senses, "antonyms": {word: sorted(of) for word, of in antonyms.items()}}
    (folder / _FILE).write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")


def _word(cell: str) -> str:
    return " ".join(_TAG.sub("", cell.replace("(se)", "se")).split())


def _key(word: str) -> str:
    return normalize("NFC", word.strip().lower())


def _read(source: Path) -> list[tuple[str, list[str]]]:
    """Each sense line as its headword and its cells, of which the first is a label."""
    senses: list[tuple[str, list[str]]] = []
    headword, expected = "", 0
    for number, line in enumerate(map(str.strip, read_lines(source)), 1):
        if not line or (number == 1 and "|" not in line):  # the first names the encoding
            continue
        if expected:
            senses.append((headword, line.split("|")))
            expected -= 1
        elif match := _HEADWORD.fullmatch(line):
            headword, expected = _key(_word(match[1])), int(match[2])
        else:
            break
    else:
        if senses and not expected:
            return senses
    raise UserError("%(path)s is not a whole MyThes thesaurus (a .dat file).", path=source)
