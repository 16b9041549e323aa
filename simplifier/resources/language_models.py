"""Loading a language model by hub name or folder. It needs the optional `lm` extra."""

from typing import Any

from simplifier.messages import UserError


def load(name: str, kind: str) -> tuple[Any, Any, dict[str, str]]:
    """The tokenizer, the model and its fingerprint. `kind` is "MaskedLM" or "CausalLM"."""
    import transformers

    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        model = getattr(transformers, f"AutoModelFor{kind}").from_pretrained(name).eval()
    except (OSError, ValueError) as error:
        raise UserError(
            "The language model %(name)s could not be loaded: %(reason)s",
            name=name,
            reason=str(error).partition("\n")[0],
        ) from None
    return tokenizer, model, {name: (getattr(model.config, "_commit_hash", "") or "")[:16]}
