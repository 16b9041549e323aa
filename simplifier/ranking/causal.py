"""A causal language model, through the optional `lm` extra."""

import math
import os
from collections.abc import Sequence

from simplifier.resources import language_models

VARIABLE = "SIMPLIFIER_CAUSAL_MODEL"
DEFAULT = "distilbert/distilgpt2"


class CausalModel:
    """The installation names the model, by hub name or folder. A run's settings cannot."""

    def __init__(self) -> None:
        name = os.environ.get(VARIABLE) or DEFAULT
        self.tokenizer, self.model, self.fingerprints = language_models.load(name, "CausalLM")

    def log_probabilities(self, passages: Sequence[Sequence[str]]) -> list[float]:
        import torch

        edge = self.tokenizer.bos_token_id
        edge = self.tokenizer.eos_token_id if edge is None else edge
        texts = ["".join(f" {t}" if t[0].isalnum() else t for t in tokens) for tokens in passages]
        encoded = self.tokenizer(texts, add_special_tokens=False, truncation=True, max_length=256)
        rows = encoded["input_ids"]
        width = max(map(len, rows))
        ids = torch.tensor([[edge, *row] + [edge] * (width - len(row)) for row in rows])
        real = torch.arange(width) < torch.tensor([len(row) for row in rows])[:, None]
        with torch.inference_mode():
            logits = self.model(ids[:, :-1], attention_mask=real.long()).logits
            each = logits.log_softmax(-1).gather(-1, ids[:, 1:, None])[..., 0]
        return ((each * real).sum(-1) / math.log(10)).tolist()
