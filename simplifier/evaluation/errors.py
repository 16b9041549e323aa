"""Sorting one instance's output into an error category. docs/analysis.md gives the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simplifier.evaluation import metrics
from simplifier.evaluation.near_misses import Relations, frequency, lemmas, readings
from simplifier.instances import Instance

Trace = Mapping[str, Any]
KEPT = "keep-target"
_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")


@dataclass(frozen=True)
class Finding:
    """`category` is about the first candidate, and `near` is the gold word that it resembles.

    `cause` tells what became of the gold word `lost`, and `culprit` names the module or filter.
    """

    category: str
    near: str = ""
    cause: str = ""
    lost: str = ""
    culprit: str = ""


@dataclass
class Sorter:
    """`weights` are those of the run's modules."""

    language: str
    weights: Mapping[str, float] = field(default_factory=dict)

    def sort(
        self,
        instance: Instance,
        candidates: Sequence[str] | None,
        upos: str = "",
        trace: Trace | None = None,
        failed: bool = False,
    ) -> Finding:
        """`upos` is the target's part of speech, if known. Imported output has no `trace`."""
        if not instance.gold:
            return Finding("no-gold")
        if failed:
            return Finding("failed")
        words = candidates or ()
        gold = [w for w, _ in metrics.gold_votes(instance.target, instance.gold).most_common()]
        if words and words[0] in gold:
            return Finding("right")
        relations = Relations(self.language, self._classes(instance.target, upos, gold))
        category, near = self._category(instance.target, words, gold, relations)
        return Finding(category, near, *self._cause(words, gold, trace, relations))

    def _classes(self, target: str, upos: str, gold: Sequence[str]) -> set[str]:
        """A participle stands for an adjective, and the reverse. A phrase may be anything.

        The tagger is often wrong about rare words, so the top gold word must bear it out.
        """
        top = {r.upos for word in gold[:1] for r in readings(word.lower(), self.language)}
        found = readings(target.lower(), self.language)
        if upos not in _CLASSES or " " in target or (upos not in top and (top or not found)):
            return set()
        participle = any(reading.features.get("VerbForm") == "Part" for reading in found)
        classes = {upos} | (top & {reading.upos for reading in found} & {"NOUN", "ADJ"})
        return classes | {"ADJ", "VERB"} if participle and upos != "NOUN" else classes

    def _category(
        self, target: str, words: Sequence[str], gold: Sequence[str], relations: Relations
    ) -> tuple[str, str]:
        if not metrics.ranked(target, words):
            return "no-candidates", ""
        first = words[0]
        if first.casefold() == target.casefold():
            return "unchanged", ""
        if near := relations.nearest(first, gold):
            return near
        if self._wrong_class(first, relations):
            return "wrong-class", ""
        if (frequency(first, self.language) or 0) < (frequency(target, self.language) or 0):
            return "harder", ""
        return "unjudged", ""

    def _wrong_class(self, word: str, relations: Relations) -> bool:
        """Only if no reading of the word has a class that the target may have here."""
        own = set()
        for reading in readings(word.lower(), self.language):
            own |= {reading.upos, *["ADJ"] * (reading.features.get("VerbForm") == "Part")}
        return bool(own and relations.classes) and own.isdisjoint(relations.classes)

    def _cause(
        self, words: Sequence[str], gold: Sequence[str], trace: Trace | None, relations: Relations
    ) -> tuple[str, str, str]:
        if lost := next((word for word in words if word in gold), ""):
            return "ranked-low", lost, self._module_at_fault(trace, lost) if trace else ""
        if not trace:
            return "not-listed", "", ""
        by_form = {word.lower(): word for word in reversed(gold)}
        by_lemma = {
            lemma: word
            for word in reversed(gold)
            for lemma, upos in lemmas(word, self.language)
            if relations.fits(upos)
        }
        for word, _, reason in trace["dropped"]:
            if word.lower() in by_form:
                return "filtered", by_form[word.lower()], reason
        kept = [found for found in trace["candidates"] if found["source"] != "target"]
        for found in kept:
            if lost := by_form.get(found["word"].lower()) or by_lemma.get(found["lemma"], ""):
                return "other-form", lost, ""
        for _, lemma, reason in trace["dropped"]:  # A word may be dropped before it is inflected.
            if lemma in by_lemma:
                return "filtered", by_lemma[lemma], reason
        unknown = not trace["known"] or not (kept or trace["dropped"])
        return "unknown-target" if unknown else "never-generated", "", ""

    def _module_at_fault(self, trace: Trace, lost: str) -> str:
        """The one that gave the winner its largest lead over the gold word. None in a full tie."""
        scored = (c for c in trace["candidates"] if any(v is not None for v in c["values"]))
        winner = next(scored, trace["candidates"][0])
        if winner["word"] == lost:  # It won, and the system still put the unscored target first.
            return KEPT
        loser = next(found for found in trace["candidates"] if found["word"] == lost)
        if trace["combiner"] == "rank-sum":
            pairs = zip(loser["ranks"], winner["ranks"], strict=True)
        else:
            pairs = zip(winner["values"], loser["values"], strict=True)
        leads = {
            module: self.weights.get(module, 1) * ((more or 0) - (less or 0))
            for module, (more, less) in zip(trace["modules"], pairs, strict=True)
        }
        return max((m for m in leads if leads[m] > 0), key=leads.__getitem__, default="")
