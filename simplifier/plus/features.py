"""The features of each module of `less-plus`. A module's value is their learned, weighted sum."""

from collections.abc import Callable, Iterator, Sequence
from math import log1p

from simplifier.lexicon.index import Lexicon, is_pronominal
from simplifier.pipeline import surroundings
from simplifier.pipeline.parts import Candidate, Context
from simplifier.pipeline.scorers import bf, css, wss
from simplifier.pipeline.scorers.wf import zipf
from simplifier.pipeline.settings import Settings
from simplifier.pipeline.space import Space
from simplifier.plus.senses import SenseFit

Row = dict[str, float]
Extractor = Callable[[Context, Sequence[Candidate]], Iterator[Row]]


def ease(word: str) -> float:
    """The Zipf frequency of a word, or of a phrase's rarest word."""
    return min(map(zipf, word.split()))


class Features:
    def __init__(self, settings: Settings, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._senses = SenseFit(Space.load(settings.vectors), lexicon)
        self._bigrams = bf.create(settings)
        self._wss, self._css = wss.create(settings), css.create(settings)
        self.modules: dict[str, Extractor] = {
            "order": self.order,
            "sense": self.sense,
            "grammar": self.grammar,
            "wss": self.wss,
            "css": self.css,
            "wf": self.wf,
            "bf": self.bf,
        }

    def order(self, context: Context, candidates: Sequence[Candidate]) -> Iterator[Row]:
        """What the lexicon's entry says of the substitute itself."""
        for position, candidate in enumerate(candidates):
            if candidate.source != "lexicon":
                yield {"place": log1p(position)}
                continue
            substitute, place = candidate.origin.substitute, candidate.origin.place
            yield {
                "first": place == 0,
                "place": log1p(place),
                "general": substitute.general,
                "marked": bool(substitute.tags),
            }

    def sense(self, context: Context, candidates: Sequence[Candidate]) -> Iterator[Row]:
        origins = [c.origin if c.source == "lexicon" else None for c in candidates]
        distinct = {id(origin.sense): origin.sense for origin in origins if origin}
        fits = dict(
            zip(distinct, self._senses.fits(context, list(distinct.values())).tolist(), strict=True)
        )
        follows = surroundings.preposition_after(context)
        for origin in origins:
            if origin is None:
                yield {}
                continue
            sense = origin.sense
            whole, near, telling = fits[id(sense)]
            yield {
                "first": origin.order == 0,
                "order": log1p(origin.order),
                "size": log1p(len(sense.substitutes)) - 1.5,  # Writers give a usual sense more.
                "marked": bool(sense.tags),
                "whole": whole,
                "near": near,
                "telling": telling,
                "preposition found": bool(follows) and sense.preposition == follows,
                "preposition absent": sense.preposition not in ("", follows),
            }

    def grammar(self, context: Context, candidates: Sequence[Candidate]) -> Iterator[Row]:
        shared: dict[int, tuple[Row, bool]] = {}
        adjective = any(reading.upos == "ADJ" for reading in context.readings)
        for reading in context.readings:
            participle = reading.features.get("VerbForm") == "Part"
            row = {
                "class": surroundings.class_fit(context, reading),
                "best reading": reading is context.reading,
                "participle": participle,
                "participle or adjective": participle and adjective,
                "common lemma": (ease(reading.lemma) - ease(context.reading.lemma)) / 2,
                "agreement": surroundings.gender_fit(context, reading),
            }
            pronoun = surroundings.own_reflexive(reading) or surroundings.reflexive_before(
                context, reading
            )
            shared[id(reading)] = row, bool(pronoun)
        for candidate in candidates:
            row, reflexive = shared[id(candidate.reading or context.reading)]
            entry = candidate.origin.entry if candidate.source == "lexicon" else None
            pronominal = entry is not None and is_pronominal(entry.headword)
            yield {
                **row,
                **dict.fromkeys(candidate.misfits, 1.0),
                "reflexive found": pronominal and reflexive,
                "reflexive absent": pronominal and not reflexive and not row["participle"],
                "reflexive participle": pronominal and not reflexive and row["participle"],
                "phrase": " " in candidate.word,
                "long phrase": max(candidate.word.count(" ") - 1, 0),
            }

    def wss(self, context: Context, candidates: Sequence[Candidate]) -> Iterator[Row]:
        values = self._wss.score(context, candidates)
        return ({"unknown": 1.0} if value is None else {"cosine": value} for value in values)

    def css(self, context: Context, candidates: Sequence[Candidate]) -> Iterator[Row]:
        return ({"cosine": value or 0.0} for value in self._css.score(context, candidates))

    def wf(self, context: Context, candidates: Sequence[Candidate]) -> Iterator[Row]:
        for candidate in candidates:
            lemma = ease(candidate.lemma)
            yield {
                "form": ease(candidate.word) - 4,
                "lemma": lemma - 4,
                "very common": max(lemma - 4.5, 0),
                "length": len(candidate.lemma) / 10 - 0.8,
            }

    def bf(self, context: Context, candidates: Sequence[Candidate]) -> Iterator[Row]:
        """Counts with the neighbours, less what the word's own count would predict."""
        sides = self._bigrams.sides(context, candidates)
        alone = self._bigrams.table.counts([(c.word.partition(" ")[0],) for c in candidates])
        for count, *counts in zip(alone.tolist(), *sides, strict=True):
            yield {"beside": sum(map(log1p, counts)) / 5, "alone": len(counts) * log1p(count) / 5}
