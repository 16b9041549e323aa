"""A masked language model as a generator and as scorers, after LSBert (Qiang et al. 2020).

It needs the optional `lm` extra.
"""

import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from simplifier.lexicon.index import Lexicon
from simplifier.morphology import readings
from simplifier.pipeline.parts import Candidate, Context
from simplifier.resources import language_models

LOOKED_AT, KEPT = 80, 10
WINDOW = 5  # subwords on each side, for the fit in context
SIDE = 100  # subwords kept on each side of the target, so that a pair fits in 512
TOKENS_A_BATCH = 2048

# Token ids, their segments, and the position to predict.
Query = tuple[list[int], list[int], int]


class MaskedModel:
    def __init__(self, name: str) -> None:
        self.tokenizer, self.model, self.fingerprints = language_models.load(name, "MaskedLM")
        self._lock = threading.Lock()
        self._wanted: Any = None
        # The output layer is as costly as the rest, and one position of each row needs it.
        self.model.get_output_embeddings().register_forward_pre_hook(
            lambda _layer, inputs: inputs[0][self._wanted]
        )

    def encode(self, text: str) -> list[int]:
        return self.tokenizer(text, add_special_tokens=False)["input_ids"]

    def query(self, ids: list[int], position: int, first: list[int] | None = None) -> Query:
        """`ids` with that position masked, after the sentence `first` if there is one."""
        start, end = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        head = [start, *first, end] if first else [start]
        row = [*head, *ids[:position], self.tokenizer.mask_token_id, *ids[position + 1 :], end]
        second = int(bool(first) and self.model.config.type_vocab_size > 1)
        return row, [0] * len(head) + [second] * (len(row) - len(head)), len(head) + position

    def predict(self, queries: Sequence[Query]) -> Iterator[tuple[int, Any]]:
        """Each query's index and log-probabilities. Batches hold rows of like length."""
        import torch

        order = sorted(range(len(queries)), key=lambda at: -len(queries[at][0]))
        while order:
            width = len(queries[order[0]][0])
            size = max(TOKENS_A_BATCH // width, 1)
            batch, order = order[:size], order[size:]
            rows, segments, positions = zip(*(queries[at] for at in batch), strict=True)
            pad = self.tokenizer.pad_token_id
            with self._lock, torch.inference_mode():
                self._wanted = torch.arange(len(batch)), torch.tensor(positions)
                logits = self.model(
                    input_ids=torch.tensor([row + [pad] * (width - len(row)) for row in rows]),
                    token_type_ids=torch.tensor([s + [0] * (width - len(s)) for s in segments]),
                    attention_mask=torch.tensor(
                        [[1] * len(r) + [0] * (width - len(r)) for r in rows]
                    ),
                ).logits
            yield from zip(batch, logits.log_softmax(-1), strict=True)

    def whole_word(self, token: int) -> str:
        """The token's text if it is a word by itself, and not the end of one."""
        text = self.tokenizer.decode([token]).strip()
        return text if text.isalpha() and self.encode(" " + text) == [token] else ""


load = lru_cache(maxsize=1)(MaskedModel)


class MaskedWords:
    """The likeliest words for the masked target, given the whole sentence beside it.

    A candidate's origin is its log-probability.
    """

    name = "lm"

    def __init__(self, model: MaskedModel, lexicon: Lexicon) -> None:
        self.model, self.lexicon = model, lexicon
        self._batch = threading.local()

    def prepare(self, contexts: Sequence[Context]) -> None:
        queries = []
        for context in contexts:
            item, encode = context.instance, self.model.encode
            left = encode(item.sentence[: item.start].rstrip())[-SIDE:]
            right = encode(item.sentence[item.end :])[:SIDE]
            whole = left + encode(" " + item.target)[:40] + right
            queries.append(self.model.query([*left, 0, *right], len(left), whole))
        found = self.model.predict(queries)
        self._batch.top = {id(contexts[at]): row.topk(LOOKED_AT) for at, row in found}

    def generate(self, context: Context, found: Sequence[Candidate]) -> Iterator[Candidate]:
        values, tokens = self._batch.top[id(context)]
        own, seen, kept = {reading.lemma for reading in context.readings}, {""}, 0
        for value, token in zip(values.tolist(), tokens.tolist(), strict=True):
            word = self.model.whole_word(token).lower()
            if word in seen or kept == KEPT:
                continue
            seen.add(word)
            lemmas = [reading.lemma for reading in readings(word, self.lexicon.has)] or [word]
            candidate = Candidate(word, lemmas[0], self.name, origin=value)
            if word == context.word.lower() or own.intersection(lemmas):
                candidate.dropped = "same-lemma"
            kept += not candidate.dropped
            yield candidate


class Probability:
    name = "lm"

    def score(self, context: Context, candidates: Sequence[Candidate]) -> list[float | None]:
        return [candidate.origin for candidate in candidates]


class ContextFit:
    """With the candidate in place, each subword near it is masked in turn. The value is their
    mean log-probability. All of an instance's rows go through the model together."""

    name = "fit"

    def __init__(self, model: MaskedModel) -> None:
        self.model = model

    def score(self, context: Context, candidates: Sequence[Candidate]) -> list[float | None]:
        encode = self.model.encode
        left = encode(" ".join(token.text for token in context.before[-WINDOW:]))[-WINDOW:]
        right = encode(" " + " ".join(token.text for token in context.after[:WINDOW]))[:WINDOW]
        rows = [left + encode(" " + candidate.word) + right for candidate in candidates]
        places = [(number, at) for number, row in enumerate(rows) for at in range(len(row))]
        totals = [0.0] * len(rows)
        for index, found in self.model.predict([self.model.query(rows[n], at) for n, at in places]):
            number, at = places[index]
            totals[number] += float(found[rows[number][at]])
        return [total / len(row) for total, row in zip(totals, rows, strict=True)]
