"""Accuracy of the inflector on a treebank, and its verbs against Hunspell's dictionary."""

import argparse
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from simplifier.morphology import inflect, parse_features
from simplifier.morphology.features import CELLS, features_of

CLASSES = {"NOUN": "nouns", "ADJ": "adjectives", "VERB": "verbs", "AUX": "verbs"}


@dataclass
class Score:
    tokens: int = 0
    featureless: int = 0
    misses: Counter[tuple[str, str, str, str]] = field(default_factory=Counter)

    @property
    def accuracy(self) -> float:
        return 1 - self.misses.total() / self.tokens

    @property
    def accuracy_with_features(self) -> float:
        """Leaves out the tokens, right or wrong, that the treebank gives no features."""
        misses = sum(count for miss, count in self.misses.items() if miss[1] != "_")
        return 1 - misses / (self.tokens - self.featureless)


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
        score.featureless += features == "_"
        made = inflect(lemma, upos, parse_features(features))
        if made.lower() != form.lower():
            score.misses[lemma, features, form.lower(), made] += 1
    return scores


def check_verbs(dictionary: Path) -> None:
    """Print the dictionary's verbs with any form that Hunspell rejects."""
    entries = dictionary.read_text(encoding="utf-8")
    verbs = sorted(set(re.findall(r"^([a-zñüáéíóú]*[aeií]r)/\S*[REIXD]", entries, re.MULTILINE)))
    cells = [features_of(cell) for cell in CELLS if cell[0] != "Part" or cell[1] == 0]
    forms = {verb: [inflect(verb, "VERB", cell) for cell in cells] for verb in verbs}
    command = ["hunspell", "-d", str(dictionary.with_suffix("")), "-i", "utf-8", "-l"]
    text = "\n".join(form for paradigm in forms.values() for form in paradigm)
    rejected = set(subprocess.check_output(command, input=text, encoding="utf-8").split())
    doubts = {verb: wrong for verb in verbs if (wrong := sorted(rejected & set(forms[verb])))}
    print(f"hunspell: {len(verbs) - len(doubts)} of {len(verbs)} verbs accepted in every form")
    for verb, wrong in doubts.items():
        print(f"  {verb}\t{len(wrong)}\t{' '.join(wrong[:3])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--hunspell", type=Path, metavar="es_ES.dic")
    arguments = parser.parse_args()
    for name, score in measure(arguments.treebank).items():
        print(f"{name}: {score.accuracy:.2%}, {score.misses.total()} misses in {score.tokens}")
        print(f"  tokens with features: {score.accuracy_with_features:.2%}")
        for (lemma, features, form, made), count in score.misses.most_common():
            print(f"  {count}\t{lemma}\t{features}\ttreebank: {form}\tours: {made}")
    if arguments.hunspell:
        check_verbs(arguments.hunspell)


if __name__ == "__main__":
    main()
