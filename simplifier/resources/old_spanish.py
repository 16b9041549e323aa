"""Build the shipped table `es-conha19` from 19th-century novels, in today's spelling.

python -m simplifier.resources.old_spanish conha19.tar.xz
"""

import argparse
import re
import tarfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from wordfreq import get_frequency_dict

from simplifier.resources import ngram_builder, ngram_sources, ngrams, store

_LETTERS = re.compile(r"[^\W\d_]+")
_PLAIN = str.maketrans("áéíóú", "aeiou")
# Accents that the rules of 1911, 1959 and 2010 dropped from frequent words.
_DROPPED_ACCENTS = frozenset(
    "á é ó ú fué fuí dió vió pié piés fé dí ví tí vá ván dá vé sólo "
    "éste ésta éstos éstas ése ésa ésos ésas aquél aquélla aquéllos aquéllas".split()
)
_RESPELLINGS = [
    *zip("aeiou", "áéíóú", strict=True),
    *zip("áéíóú", "aeiou", strict=True),
    *[("j", "g"), ("g", "j"), ("i", "y"), ("s", "x"), ("x", "j"), ("z", "c"), ("bs", "s")],
]
_MUCH_MORE_FREQUENT = 8


@cache
def modernise(word: str) -> str:
    """Today's spelling of a lower-case word: fué -> fue, corazon -> corazón, muger -> mujer.

    A word that is in the dictionary stays, so "público", "publico" and "publicó" are kept apart.
    Another is respelt in up to two places, if that gives a word that is far more frequent today.
    """
    from simplemma import is_known

    if word in _DROPPED_ACCENTS:
        return word.translate(_PLAIN)
    if is_known(word, "es"):
        return word
    today = get_frequency_dict("es")
    near = _respellings(word)
    for options in (near, [second for first in near for second in _respellings(first)]):
        best = max(options, key=lambda option: today.get(option, 0), default=word)
        if today.get(best, 0) > _MUCH_MORE_FREQUENT * today.get(word, 0) and is_known(best, "es"):
            return best
    return word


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
