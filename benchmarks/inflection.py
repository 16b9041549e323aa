"""Accuracy of the inflector on a treebank: python benchmarks/inflection.py FILE.conllu"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from simplifier.morphology import inflect, parse_features

CLASSES = {"NOUN": "nouns", "ADJ": "adjectives", "VERB": "verbs", "AUX": "verbs"}


@dataclass
class Score:
    tokens: int = 0
    misses: Counter[tuple[str, str, str, str]] = field(default_factory=Counter)

    @property
    def accuracy(self) -> float:
        return 1 - self.misses.total() / self.tokens


def words(path: Path) -> Iterator[tuple[str, str, str, str]]:
    """Form, lemma, tag and features of each noun, adjective and verb."""
    for line in path.read_text(encoding="utf-8").splitlines():
        cells = line.split("\t")
        if cells[0].isdigit() and cells[3] in CLASSES:
            yield cells[1], cells[2], cells[3], cells[5]


def measure(path: Path) -> dict[str, Score]:
    scores = {name: Score() for name in CLASSES.values()}
    for form, lemma, upos, features in words(path):
        score = scores[CLASSES[upos]]
        score.tokens += 1
        made = inflect(lemma, upos, parse_features(features))
        if made.lower() != form.lower():
            score.misses[lemma, features, form.lower(), made] += 1
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    for name, score in measure(parser.parse_args().treebank).items():
        print(f"{name}: {score.accuracy:.2%}, {score.misses.total()} misses in {score.tokens}")
        for (lemma, features, form, made), count in score.misses.most_common():
            print(f"  {count}\t{lemma}\t{features}\ttreebank: {form}\tours: {made}")


if __name__ == "__main__":
    main()
