"""The words around a change while it is worked out, and the edits that they come to."""

import re
from bisect import bisect_left, bisect_right

from simplifier.lexicon.index import Lexicon
from simplifier.messages import Message
from simplifier.pipeline.parts import Token
from simplifier.writing import words
from simplifier.writing.passages import Edit
from simplifier.writing.prose import Prose, Span

EDGE = Token("", 0, upos="PUNCT")
_SOUNDS_I = re.compile("h?[ií](?![aeoáéó])")
_SOUNDS_O = re.compile("h?[oó]")

REASONS = {
    "agreement": Message("Other words may have to agree with it, and it is not clear which."),
    "number": Message("It changes between singular and plural."),
    "gender": Message("The sentence does not show whether it should be masculine or feminine."),
    "pronoun": Message("A pronoun would have to change, and it is not clear how."),
    "preposition": Message("It needs another preposition, and it is not clear where."),
    "form": Message("The verb can be read in two ways here."),
    "place": Message("It cannot stand in this place in the sentence."),
    "repeat": Message("It would repeat a word beside it."),
    "protected": Message("A name or a protected term would have to change."),
}


class Unsafe(Exception):
    """The change cannot be made to fit by rule. `kind` is a key of REASONS."""

    def __init__(self, kind: str) -> None:
        self.kind, self.reason = kind, REASONS[kind]


class Draft:
    """The target is the tokens from `first` up to `stop`, in the sentence from `opening` up to
    `closing`. Quotation marks are left out, as agreement passes through them."""

    def __init__(self, prose: Prose, span: Span, lexicon: Lexicon) -> None:
        self.prose, self.lexicon = prose, lexicon
        self.tokens: list[Token] = []
        self._openings = []
        for sentence in prose.sentences():
            self._openings.append(len(self.tokens))
            self.tokens += [token for token in sentence if token.text not in words.QUOTES]
        self._openings += [len(self.tokens)] * 2
        self.first = bisect_right(self.tokens, span[0], key=lambda token: token.end)
        self.stop = bisect_left(self.tokens, span[1], key=lambda token: token.start)
        if self.first >= self.stop:
            raise Unsafe("place")
        number = bisect_right(self._openings, self.first)
        self.opening, self.closing, self.next_closing = self._openings[number - 1 : number + 2]
        self.new: dict[int, str] = {}

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if self.opening <= at < self.next_closing else EDGE

    def word(self, at: int) -> str:
        """As it was, in small letters."""
        return self[at].text.lower()

    def now(self, at: int) -> str:
        return self.new.get(at, self.word(at))

    def put(self, at: int, text: str) -> None:
        """An empty text removes the word."""
        if text == "-":
            raise Unsafe("agreement")
        if text != self.now(at):
            self.new[at] = text

    def replace_target(self, text: str) -> None:
        # The last word of "en aras del" holds the next noun's article.
        article = self.stop - self.first > 1 and self.word(self.stop - 1) in words.CONTRACTIONS
        self.new |= dict.fromkeys(range(self.first, self.stop), "")
        self.new[self.first] = text + " el" * article

    def skip(self, at: int, step: int, *tags: str) -> int:
        """The first position from `at` on whose tag is none of those."""
        while self[at].upos in tags and self[at] is not EDGE:
            at += step
        return at

    def edits(self) -> list[Edit]:
        self._join()
        found: list[Edit] = []
        capital = False
        for at in range(self.opening, self.next_closing):
            if at not in self.new and not capital:
                continue
            old, text = self[at].text, self.new.get(at, self[at].text)
            start, end = self._raw(at)
            shouted = old.isupper() and (len(old) > 1 or self.prose.text.isupper())
            capital = capital or (old[0].isupper() and (bool(text) or self._opens(at)))
            if not text:
                found.append(self._removal(at, found[-1].end if found else 0))
                continue
            text = text.upper() if shouted else text[0].upper() + text[1:] if capital else text
            capital = False
            if text != old:
                found.append(Edit(start, end, text))
        return found

    def _raw(self, at: int) -> Span:
        return self.prose.raw_span(self[at].start, self[at].end)

    def _gap(self, at: int) -> str:
        """What was typed between this word and the next."""
        if EDGE in (self[at], self[at + 1]):
            return ""
        return self.prose.raw[self._raw(at)[1] : self._raw(at + 1)[0]]

    def _opens(self, at: int) -> bool:
        return not self.word(at - 1).isalpha()

    def _removal(self, at: int, done: int) -> Edit:
        """A word goes with one of its spaces, and never with a line break."""
        (start, end), before, after = self._raw(at), self._gap(at - 1), self._gap(at)
        if before and not before.strip(" \xa0") and start - len(before) >= done:
            return Edit(start - len(before), end, "")
        if not after[:1].isspace() and before.strip():
            raise Unsafe("place")  # It would leave empty quotes or emphasis.
        return Edit(start, end + len(after) - len(after.lstrip(" \xa0")), "")

    def _join(self) -> None:
        """What depends on the next word's sound or spelling: del and al, y and e, o and u."""
        for at, text in self.new.items():
            self.new[at] = re.sub(r"\b(?:(de) e|(a) e)l$", r"\1\2l", text)
        kept = [at for at in range(self.opening, self.next_closing) if self.now(at)]
        for left, right in zip(kept, kept[1:], strict=False):
            if self.new.keys().isdisjoint(range(left, right + 1)) or not self.now(left):
                continue
            last, following = self.now(left).split()[-1], self.now(right)
            first, _, rest = following.partition(" ")
            if last in ("de", "a") and first == "el" and self._contracts(left, right):
                self.new[left], self.new[right] = self.now(left) + "l", rest
            elif self.now(left) in ("y", "e") and self.word(left - 1) != "¿":
                self.put(left, "e" if _SOUNDS_I.match(following) else "y")
            elif self.now(left) in ("o", "u"):
                self.put(left, "u" if _SOUNDS_O.match(following) else "o")

    def _contracts(self, left: int, right: int) -> bool:
        """Not in "de El Salvador", nor across a quotation mark."""
        named = self[right].text == "El"
        return not named and words.QUOTES.isdisjoint("".join(map(self._gap, range(left, right))))
