"""Build the shipped table `es-conha19` from 19th-century novels, in today's spelling.

python -m simplifier.resources.old_spanish conha19.tar.xz
"""

import argparse
import re
import tarfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from simplemma import is_known, lemmatize
from wordfreq import get_frequency_dict

from simplifier.resources import ngram_builder, ngram_sources, ngrams, store

_LETTERS = re.compile(r"[^\W\d_]+")
_PLAIN = str.maketrans("áéíóú", "aeiou")
# Accents that the rules of 1911, 1959 and 2010 dropped from frequent words.
_DROPPED_ACCENT = re.compile(
    "[áéóú]|fu[éí]|[dv]ió|piés?|[fv]é|[dvt]í|ván?|dá|sólo|ést?(e|as?|os)|aquél(las?|los)?"
)
_FINAL_Y = re.compile("i|mui|hai|hoi|lei|rei|(s|v|d|est)oi")
_RESPELLINGS = [
    *zip("aeiou", "áéíóú", strict=True),
    *zip("áéíóú", "aeiou", strict=True),
    *[("j", "g"), ("g", "j"), ("i", "y"), ("s", "x"), ("x", "j"), ("z", "c"), ("bs", "s")],
]
# How many times more frequent today a respelling must be, to be taken for the same word.
_CLEARLY = 8
_RAREST = 1e-8  # the frequency at which wordfreq's list ends


@cache
def modernise(word: str) -> str:
    """Today's spelling of a lower-case word: fué -> fue, corazon -> corazón, muger -> mujer.

    A word is respelt in up to two places, if that gives one that is far more frequent today.
    """
    if _DROPPED_ACCENT.fullmatch(word):
        return word.translate(_PLAIN)
    if _FINAL_Y.fullmatch(word):
        return word[:-1] + "y"
    near = _respellings(word)
    if is_known(word, "es"):
        # The dictionary lists some misspellings, such as "despues". These may gain an accent, but
        # real pairs must stay apart: "él" and "el", "publico" and "público".
        accented = [option for option in near if option.translate(_PLAIN) == word]
        is_inflected = lemmatize(word, "es").translate(_PLAIN) != word
        return word if is_inflected else _commonest(word, accented)
    if (best := _commonest(word, near)) != word:
        return best
    return _commonest(word, [far for option in near for far in _respellings(option)])


def _commonest(word: str, options: list[str]) -> str:
    today = get_frequency_dict("es")
    best = max(options, key=lambda option: today.get(option, 0), default=word)
    wins = today.get(best, 0) > _CLEARLY * today.get(word, _RAREST) and is_known(best, "es")
    return best if wins else word


def _respellings(word: str) -> list[str]:
    return [
        word[:at] + new + word[at + len(old) :]
        for old, new in _RESPELLINGS
        if old in word
        for at in range(len(word))
        if word.startswith(old, at)
    ]


def _novels(archive: Path) -> Iterator[str]:
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.name.endswith(".txt") and (file := tar.extractfile(member)):
                text = ngrams.fold(file.read().decode())
                yield _LETTERS.sub(lambda word: modernise(word[0]), text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    texts = _novels(parser.parse_args().archive)
    folder = store.SHIPPED / "es-conha19"
    folder.mkdir(parents=True, exist_ok=True)
    ngram_builder.build(folder, ngram_sources.from_texts(texts, order=2), min_count=2)
    ngrams.pack(folder)
    store.write_manifest(
        folder,
        kind="ngrams",
        source="Corpus de novelas hispanoamericanas del siglo XIX (conha19)",
        licence="Public domain",
        credit="conha19",
    )


if __name__ == "__main__":
    main()
