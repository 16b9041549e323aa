"""DA, document analysis: sentences, tokens, tags, lemmas and named entities."""

import threading
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from simplifier.instances import Instance
from simplifier.lexicon.index import Lexicon
from simplifier.pipeline.parts import CONTENT_TAGS, Context, Token
from simplifier.pipeline.scorers.wf import zipf
from simplifier.pipeline.surroundings import CONTRACTIONS
from simplifier.pipeline.target import read_target
from simplifier.resources import defaults

_tagging = threading.Lock()  # Web threads share one model, which is not safe to run twice at once.


@lru_cache(maxsize=1)
def _model(path: Path, fingerprint: str) -> Any:
    import spacy

    nlp = spacy.load(path, exclude=["parser", "senter"])
    nlp.add_pipe("sentencizer", first=True)
    return nlp


class SpanishAnalyser:
    def __init__(self, lexicon: Lexicon, entities: bool = True) -> None:
        """Without `entities`, tagging takes half as long, and a name is known by its tag."""
        tagger = defaults.ensure(defaults.TAGGER, "tagger")
        self.nlp = _model(tagger.path, tagger.fingerprint)
        self.lexicon = lexicon
        self.skipped = [] if entities else ["ner"]

    def tag(self, texts: Iterable[str]) -> list[list[Token]]:
        # The tagger takes a no-break space for a word. A plain one leaves every offset as it was.
        spaced = (text.replace("\xa0", " ") for text in texts)
        with _tagging:
            docs = self.nlp.pipe(spaced, batch_size=32, disable=self.skipped)
            return [[_token(token) for token in doc if not token.is_space] for doc in docs]

    def context(self, instance: Instance, tokens: Sequence[Token]) -> Context:
        first = bisect_right(tokens, instance.start, key=lambda token: token.end)
        stop = bisect_left(tokens, instance.end, key=lambda token: token.start)
        context = self._context(instance, tokens, first, stop)
        if context.known or stop - first == 1:
            return context
        text = instance.sentence
        if tokens[stop - 1].text.lower() in CONTRACTIONS:  # "en aras del" is "en aras de" + "l"
            frame = "", text[instance.end - 1]
            if (context := self._context(instance, tokens, first, stop, frame)).known:
                return context
        if tokens[stop - 1].upos == "ADP":  # "hizo caso omiso de"
            frame = "", text[tokens[stop - 2].end : instance.end]
            if (context := self._context(instance, tokens, first, stop - 1, frame)).known:
                return context
        inside = range(first, stop)
        content = [at for at in inside if tokens[at].upos in CONTENT_TAGS] or inside
        at = min(content, key=lambda at: zipf(tokens[at].text.lower()))
        frame = text[instance.start : tokens[at].start], text[tokens[at].end : instance.end]
        return self._context(instance, tokens, at, at + 1, frame)

    def _context(
        self,
        instance: Instance,
        tokens: Sequence[Token],
        first: int,
        stop: int,
        frame: tuple[str, str] = ("", ""),
    ) -> Context:
        start = next((at for at in range(first, 0, -1) if tokens[at].starts_sentence), 0)
        end = next((at for at in range(stop, len(tokens)) if tokens[at].starts_sentence), None)
        head = tokens[first]
        context = Context(instance, tokens[start:first], tokens[first:stop], tokens[stop:end], ())
        context.frame = frame
        context.readings, context.known = read_target(context, self.lexicon)
        # Any word may have a capital at the start of a sentence.
        opens = not any(token.text.isalnum() for token in context.before)
        named = bool(head.entity) or head.upos == "PROPN"
        context.is_name = named and head.text[0].isupper() and not (opens and context.known)
        return context


def _token(token: Any) -> Token:
    return Token(
        token.text,
        token.idx,
        token.lemma_.partition(" ")[0].lower(),  # "labrarse" has the lemma "labrar él"
        token.pos_,
        str(token.morph),
        token.ent_type_,
        bool(token.is_sent_start),
    )
