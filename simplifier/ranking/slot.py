"""The target's place in its sentence, which a substitute is to fill."""

import re
from dataclasses import dataclass

from simplifier.instances import Instance
from simplifier.ranking import english, levels
from simplifier.resources.ngrams import fold

TOKEN = re.compile(r"\w+(?:['’-]\w+)*|['’]\w+|\S")
WIDEST = 4


@dataclass(frozen=True, slots=True)
class Slot:
    """`before` and `after` are the nearest tokens, as written. `Slot()` is no sentence at all."""

    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    lemma: str = ""
    form: english.Form | None = None
    language: str = ""
    word_class: str = ""

    @classmethod
    def of(cls, instance: Instance, language: str) -> "Slot":
        before = tuple(TOKEN.findall(instance.sentence[: instance.start])[-WIDEST:])
        after = tuple(TOKEN.findall(instance.sentence[instance.end :])[:WIDEST])
        lemma, form, word_class = fold(instance.target), None, ""
        if language == "en":
            options = [fold(word) for word in instance.options]
            lemma, form = english.analyse(lemma, options, [fold(word) for word in before])
            word_class = form[0] if form else levels.likeliest_class(sorted({lemma, *options}))
        return cls(before, after, lemma, form, language, word_class)

    def fill(self, word: str, left: int, right: int) -> tuple[list[str], list[str], list[str]]:
        """That many tokens before, the inflected word's own, and that many after."""
        middle = english.inflect(word, self.form).split()
        before = list(self.before[-left:]) if left else []
        if self.language == "en" and before and before[-1].lower() in ("a", "an"):
            before[-1] = before[-1][0] + english.article_for(middle[0].lower())[1:]
        return before, middle, list(self.after[:right])
