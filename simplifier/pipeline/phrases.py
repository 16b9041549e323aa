"""Finding the lexicon's set phrases in running text."""

from collections.abc import Sequence

from simplifier.lexicon.index import Lexicon
from simplifier.pipeline.parts import Context, Token
from simplifier.pipeline.surroundings import CONTRACTIONS
from simplifier.pipeline.target import phrase_readings, word_readings

LONGEST = 7


def phrase_length(tokens: Sequence[Token], lexicon: Lexicon) -> int:
    """How many tokens the longest set phrase at the start of `tokens` has, or 0.

    Its last word may be contracted with the article that follows: "en aras del".
    """
    words = [token.text.lower() for token in tokens[:LONGEST]]
    firsts = {words[0], *(reading.lemma for reading in word_readings(words[0], lexicon))}
    lengths = {
        lemma.count(" ") + 1
        for first in firsts
        for lemma, _ in lexicon.phrases_from(first)
        if _may_be(lemma.split()[1:], words[1:])
    }
    for length in sorted(lengths, reverse=True):
        span = words[:length]
        for option in (span, [*span[:-1], CONTRACTIONS.get(span[-1], span[-1])]):
            if any(phrase_readings(option, lexicon)):
                return length
    return 0


def _may_be(lemmas: list[str], words: list[str]) -> bool:
    """A quick test: after its first word, a phrase inflects only in its words' last letters."""
    return len(words) >= len(lemmas) and all(
        word.startswith(lemma[: max(len(lemma) - 2, 1)])
        for lemma, word in zip(lemmas, words, strict=False)
    )


def inside_idiom(context: Context, lexicon: Lexicon) -> bool:
    """Whether the target is a later word of a set phrase, as cabo is of "llevar a cabo"."""
    before = context.before[-3:]
    tokens = [*before, *context.tokens, *context.after[:LONGEST]]
    return any(at + phrase_length(tokens[at:], lexicon) > len(before) for at in range(len(before)))
