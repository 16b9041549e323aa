"""The running text of a MediaWiki XML dump, one article at a time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from simplifier.messages import UserError

_NOT_PROSE = {"ref", "references", "table", "gallery", "math", "timeline", "syntaxhighlight"}
_PREFIX = re.compile(r"\s*(?:(?i:image|file|category)|[a-z]{2,3}(?:-[a-z]+)*|simple)\s*:")
_LEFTOVER = re.compile(r"__[A-Z]+__|'{2,}|https?://\S+")


def recognises(lines: Sequence[str]) -> bool:
    return any("<mediawiki" in line[:200] for line in lines[:3])


class _Pages:
    """A parser's target. It keeps the last revision of each article, and builds no tree."""

    def __init__(self) -> None:
        self.ready: list[str] = []
        self.namespaces: set[str] = set()
        self.page: dict[str, str] = {}
        self.text: list[str] = []

    def start(self, tag: str, attributes: object) -> None:
        self.text = []

    def data(self, text: str) -> None:
        self.text.append(text)

    def end(self, tag: str) -> None:
        name, text = tag.rpartition("}")[2], "".join(self.text)
        if name == "namespace" and text:
            self.namespaces.add(text.lower())
        elif name in ("ns", "redirect", "text"):
            self.page[name] = text
        elif name == "page":
            page, self.page = self.page, {}
            body = page.get("text", "")
            redirects = "redirect" in page or body.lstrip().upper().startswith("#REDIRECT")
            if page.get("ns", "0").strip() == "0" and not redirects:
                self.ready.append(body)


def articles(path: Path, lines: Iterable[str]) -> Iterator[str]:
    """Talk pages, user pages and redirects are left out."""
    from defusedxml import DefusedXmlException, ElementTree

    pages = _Pages()
    parser = ElementTree.DefusedXMLParser(target=pages)
    try:
        for line in lines:
            parser.feed(line + "\n")
            while pages.ready:
                yield prose(pages.ready.pop(0), pages.namespaces)
        parser.close()
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise UserError(
            "%(path)s is not a whole MediaWiki dump: %(reason)s", path=path, reason=error
        ) from None


def prose(markup: str, namespaces: Iterable[str] = ()) -> str:
    """Without templates, tables, notes, pictures and categories.

    Each leaves a line break, so that no n-gram joins the words on its two sides.
    """
    import mwparserfromhell
    from mwparserfromhell.nodes import Tag, Template, Text, Wikilink

    prefixes = tuple(f"{name}:" for name in namespaces)

    def clean(code: mwparserfromhell.wikicode.Wikicode) -> None:
        for at, node in enumerate(code.nodes):
            title = str(node.title) if isinstance(node, Wikilink) else ""
            tag = str(node.tag).lower() if isinstance(node, Tag) else ""
            elsewhere = _PREFIX.match(title) or title.strip().lower().startswith(prefixes)
            if isinstance(node, Template) or elsewhere or tag in (*_NOT_PROSE, "br"):
                code.nodes[at] = Text("\n")
            else:
                for child in node.__children__():
                    clean(child)

    code = mwparserfromhell.parse(markup, skip_style_tags=True)
    clean(code)
    return _LEFTOVER.sub("", code.strip_code(collapse=False))
