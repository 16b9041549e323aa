"""Check lexicon files: format, spelling, order, repeats, and self or opposite substitutes."""

import argparse
import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import simplemma
from headwords import hunspell_stems

from simplifier.lexicon import source
from simplifier.lexicon.opposites import are_opposites, read_list
from simplifier.lexicon.source import Entry, Sense, Substitute


def sort_key(entry: Entry) -> tuple[str, str]:
    """Dictionary order. The sort is stable, so a headword's commonest class stays first."""
    plain = unicodedata.normalize("NFD", entry.headword.replace("ñ", "n~"))
    return re.sub("[\u0301\u0308]", "", plain), entry.headword


def words_of(text: str) -> list[str]:
    return re.findall(r"\b[a-záéíóúüñ]+\b", text)


def misspelt(entries: list[Entry]) -> set[str]:
    words = {word for entry in entries for sense in entry.senses for word in sense_words(sense)}
    words -= {*hunspell_stems(sorted(words)), *read_list("es-spellings.txt")}
    return {word for word in words if not simplemma.is_known(word, lang="es")}


def sense_words(sense: Sense) -> list[str]:
    return words_of(" ".join([sense.definition, *(sub.lemma for sub in sense.substitutes)]))


def objection(headword: str, sub: Substitute, earlier: list[Substitute], bad: set[str]) -> str:
    if sub.lemma.removesuffix("se") == headword.removesuffix("se"):
        return "is the headword"
    if are_opposites(headword, sub.lemma):
        return "looks like the opposite"
    if any(other.lemma == sub.lemma for other in earlier):
        return "is repeated"
    if bad.intersection(words_of(sub.lemma)):
        return "is misspelt"
    return "is one too many" if len(earlier) == source.MAX_SUBSTITUTES else ""


def review(entry: Entry, bad: set[str]) -> tuple[Entry, list[str], list[str]]:
    """The entry without its faulty substitutes, why each went, and faults that need a writer."""
    senses, dropped, faults = [], [], []
    for sense in entry.senses:
        kept: list[Substitute] = []
        for sub in sense.substitutes:
            if reason := objection(entry.headword, sub, kept, bad):
                dropped.append(f"{sub.lemma!r} {reason}")
            else:
                kept.append(sub)
        if len(sense.definition.split()) > source.MAX_DEFINITION_WORDS:
            faults.append(f"{sense.definition!r} is over {source.MAX_DEFINITION_WORDS} words")
        faults += [f"{word!r} is misspelt" for word in words_of(sense.definition) if word in bad]
        senses.append(replace(sense, substitutes=tuple(kept)))
    return replace(entry, senses=tuple(senses)), dropped, faults


def lint(path: Path, fix: bool) -> Iterator[str]:
    entries, readable = [], True
    for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
        try:
            entries.append(source.parse(line))
        except ValueError as error:
            readable = False
            yield f"{line.split('|')[0].strip()}: {error}"
    bad, seen, clean = misspelt(entries), set(), []
    for entry in entries:
        reviewed, dropped, faults = review(entry, bad)
        if (key := (entry.headword, entry.word_class)) in seen:
            faults.append(f"has two {entry.word_class} lines")
        seen.add(key)
        clean.append(reviewed)
        yield from (f"{entry.headword}: {fault}" for fault in faults + ([] if fix else dropped))
    clean.sort(key=sort_key)
    if fix and readable:
        path.write_text("".join(f"{entry}\n" for entry in clean), encoding="utf-8")
    elif not fix and list(map(sort_key, entries)) != list(map(sort_key, clean)):
        yield "the lines are not sorted"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--fix", action="store_true", help="sort, and drop faulty substitutes")
    args = parser.parse_args()
    paths = args.files or sorted(source.FOLDER.glob("*.txt"))
    faults = [f"{path.name}: {fault}" for path in paths for fault in lint(path, args.fix)]
    print("\n".join([*faults, f"{len(faults)} faults in {len(paths)} files"]))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
