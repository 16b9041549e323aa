"""Reads sentences.txt, and runs the grammar on each line with the substitute that it gives."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from simplifier.instances import Instance
from simplifier.lexicon import source
from simplifier.lexicon.index import Lexicon, is_pronominal, plain_verb
from simplifier.morphology import Reading
from simplifier.pipeline.analyse import SpanishAnalyser
from simplifier.writing import grammar, prose
from simplifier.writing.draft import Unsafe
from simplifier.writing.passages import edited

CHANGE = re.compile(r"\{(.*)>(.*)\}", re.DOTALL)
ENTRY = re.compile(r"(.+) (n\w+|v|adj|adv|link)(?: \+(\w+))? > ([^+]+?)(?: \+(\w+))?")
REFUSED = "refused"


class Case(NamedTuple):
    marked: str
    expected: str
    headword: str
    swap: grammar.Swap


def parse(line):
    text, _, entry = line.partition(" | ")
    headword, word_class, had, lemma, needs = ENTRY.fullmatch(entry).groups("")
    pronominal = word_class == "v" and is_pronominal(headword)
    swap = grammar.Swap(lemma, needs, had, pronominal, word_class)
    expected = CHANGE.sub(r"\2", text) if "{" in text else REFUSED
    return Case(CHANGE.sub(r"\1", text), expected, headword, swap)


@cache
def cases():
    lines = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines()
    return [parse(line) for line in lines if line and not line.startswith("#")]


@cache
def analyser():
    """Its lexicon is the shipped one, and every target."""
    targets = {f"{case.headword} | {case.swap.word_class}" for case in cases()}
    files = [path.read_text(encoding="utf-8") for path in sorted(source.FOLDER.glob("*.txt"))]
    return SpanishAnalyser(Lexicon("\n".join([*files, *sorted(targets)])), entities=False)


def result(case):
    before, target, after = re.split(r"[][]", case.marked)
    text, tagger = prose.Prose(before + target + after), analyser()
    prose.tag([text], tagger, tagger.lexicon)
    start, end = text.span(len(before), len(before + target))
    if target.split()[0] == "se":
        start += 3
    word = re.sub(r"(?<= de)l$|(?<= a)l$", "", text.text[start:end])
    key = plain_verb(case.headword), source.UPOS[case.swap.word_class]
    readings = tagger.context(Instance(text.text, word, start), text.tokens).readings
    reading = next((r for r in readings if (r.lemma, r.upos) == key), Reading(*key, {}))
    try:
        edits = grammar.rewrite(text, (start, end), reading, case.swap, tagger.lexicon)
    except Unsafe:
        return REFUSED
    return edited(text.raw, edits)


def failures():
    return [(case.expected, got) for case in cases() if (got := result(case)) != case.expected]
