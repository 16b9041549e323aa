"""SemEval-2012's contexts.xml: a `<context>` for each instance, with its target in `<head>`."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from html.entities import entitydefs
from typing import Any

from simplifier.formats.records import Problem
from simplifier.instances import Instance
from simplifier.messages import UserError
from simplifier.text import make_instance

_OPENS = re.compile(r"\s*<(\?xml|!DOCTYPE|!--|corpus\b|lexelt\b)", re.IGNORECASE)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LANGUAGES = {"en": "english", "es": "spanish", "pt": "portuguese"}


def recognises(text: str) -> bool:
    return bool(_OPENS.match(text))


class _Contexts:
    """A parser's target. It cuts each context's text at the edges of its head."""

    def __init__(self) -> None:
        self.expat: Any = None
        self.found: list[tuple[int, list[list[str]]]] = []
        self.parts: list[list[str]] | None = None

    def start(self, tag: str, attributes: object) -> None:
        if tag.lower() == "context":
            self.parts = [[]]
            self.found.append((self.expat.CurrentLineNumber, self.parts))
        self._cut(tag)

    def end(self, tag: str) -> None:
        if tag.lower() == "context":
            self.parts = None
        self._cut(tag)

    def data(self, text: str) -> None:
        if self.parts is not None:
            self.parts[-1].append(text)

    def _cut(self, tag: str) -> None:
        if tag.lower() == "head" and self.parts is not None:
            self.parts.append([])


def read(text: str) -> list[Instance | Problem]:
    """One item for each context, in the file's order. No DTD or other file is ever opened."""
    from defusedxml import DefusedXmlException, ElementTree

    contexts = _Contexts()
    parser = ElementTree.DefusedXMLParser(target=contexts)
    parser.entity.update(entitydefs)
    contexts.expat = parser.parser
    document = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(document))
    try:
        parser.feed(document)
        parser.close()
    except DefusedXmlException:
        raise UserError("The XML declares entities of its own. Remove them.") from None
    except ElementTree.ParseError as error:
        raise UserError(
            "The contexts are not well-formed XML, from line %(line)s on.",
            line=error.position[0] + skipped,
        ) from None
    if not contexts.found:
        raise UserError("The XML has no <context> elements.")
    return [_instance(line + skipped, parts) for line, parts in contexts.found]


def _instance(line: int, parts: list[list[str]]) -> Instance | Problem:
    from ftfy.fixes import fix_c1_controls, unescape_html

    try:
        if len(parts) != 3:
            raise UserError("A context needs exactly one <head>, around its target.")
        # The task's files came from web pages, and have "&amp;gt;" and "&#150;".
        left, head, right = (fix_c1_controls(unescape_html("".join(part))) for part in parts)
        return make_instance(left + head + right, head, len(left + head) - len(head.lstrip()))
    except UserError as error:
        return Problem(line, error.message)


def write(instances: Iterable[Instance], language: str = "en") -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f'<corpus lang="{_text(_LANGUAGES.get(language, language))}">\n'
    for number, item in enumerate(instances, start=1):
        text = item.sentence
        left, head, right = text[: item.start], text[item.start : item.end], text[item.end :]
        yield (
            f'\t<lexelt item="{_text(item.target.lower())}">\n\t\t<instance id="{number}">\n'
            f"\t\t\t<context>{_text(left)}<head>{_text(head)}</head>{_text(right)}</context>\n"
            "\t\t</instance>\n\t</lexelt>\n"
        )
    yield "</corpus>\n"


def _text(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))
