"""A Word file's text, and the same file with edits. Only the text of changed runs is rewritten."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from simplifier import limits
from simplifier.formats import packed
from simplifier.messages import UserError
from simplifier.writing.passages import Passage

_NAMESPACES = (
    "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}",
    "{http://purl.oclc.org/ooxml/wordprocessingml/main}",
)
_PARTS = re.compile(r"word/(document|footnotes|endnotes|header|footer)\d*\.xml")
_ORDER = ("document", "footnotes", "endnotes", "header", "footer")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\u00ad"}
_UNSEEN = ("del", "moveFrom", "Fallback", "pPr")  # Tracked deletions, and a text box's old copy.
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
PARAGRAPH_END = "\n\n"

Piece = tuple[Any, str]  # An element, or None between paragraphs, and its text.


def _name(element: Any) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _pieces(element: Any) -> Iterator[Piece]:
    """A text box's paragraphs come after the one that holds it."""
    waiting = [element]
    while waiting:
        inner: list[Any] = []
        own = list(_own_pieces(waiting.pop(), inner))
        if any(text for _, text in own):
            yield from (*own, (None, PARAGRAPH_END))
        waiting += reversed(inner)


def _own_pieces(element: Any, paragraphs: list[Any]) -> Iterator[Piece]:
    for child in element:
        name = _name(child)
        ours = bool(name) and child.tag.startswith(_NAMESPACES)
        if ours and name == "p":
            paragraphs.append(child)
        elif ours and name == "t":
            yield child, child.text or ""
        elif ours and name in _CHARACTERS:
            yield child, _CHARACTERS[name]
        elif name and name not in _UNSEEN:
            yield from _own_pieces(child, paragraphs)


class WordFile:
    def __init__(self, data: bytes) -> None:
        try:
            self.archive = zipfile.ZipFile(io.BytesIO(data))
            self.parts = self._parse()
        except UserError:
            raise
        except Exception as error:  # A damaged file fails in zip, zlib or XML, in many ways.
            raise unreadable() from error
        self.pieces = [piece for root in self.parts.values() for piece in _pieces(root)][:-1]
        self.text = "".join(text for _, text in self.pieces)

    def _parse(self) -> dict[str, Any]:
        from lxml import etree

        if sum(member.file_size for member in self.archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise UserError(
                "The Word file unpacks to more than %(limit)s MB. Split it into smaller files.",
                limit=limits.MAX_UNPACKED_BYTES // limits.MEGABYTE,
            )
        found = filter(None, map(_PARTS.fullmatch, self.archive.namelist()))
        names = sorted(found, key=lambda match: (_ORDER.index(match[1]), match[0]))
        if not names or names[0][1] != "document":
            raise unreadable()
        markup = 0
        for member in self.archive.infolist():
            for block in packed.blocks(self.archive, member):
                if _PARTS.fullmatch(member.filename):
                    markup = packed.add_markup(markup, block)
        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        return {name[0]: etree.fromstring(self.archive.read(name[0]), parser) for name in names}

    def edited(self, passages: Iterable[Passage]) -> bytes:
        """`passages` are all of this file's. A new word has the old one's formatting."""
        from lxml import etree

        owners = [number for number, (_, text) in enumerate(self.pieces) for _ in text]
        texts: list[list[str]] = [[] for _ in self.pieces]
        offset = 0
        for passage in passages:
            for character, origin in zip(passage.text, passage.origins(), strict=True):
                texts[owners[offset + origin]].append(character)
            offset += len(passage.original)
        changed = set()
        for (element, old), new in zip(self.pieces, map("".join, texts), strict=True):
            if element is not None and new != old:
                changed.add(element.getroottree().getroot())
                _write(element, new)
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for member in self.archive.infolist():
                root = self.parts.get(member.filename)
                data = self.archive.read(member)
                if root is not None and root in changed:
                    data = etree.tostring(
                        root, encoding="UTF-8", xml_declaration=True, standalone=True
                    )
                archive.writestr(
                    zipfile.ZipInfo(member.filename, member.date_time), data, member.compress_type
                )
        return output.getvalue()


def _write(element: Any, text: str) -> None:
    """Replaces the element with the text, in the same run."""
    namespace = element.tag.removesuffix(_name(element))
    names = {"\t": "tab", "\n": "br"} | {_CHARACTERS.get(_name(element), ""): _name(element)}
    for part in filter(None, re.split("([\t\n])", text)):
        made = element.makeelement(namespace + names.get(part, "t"))
        if part not in names:
            made.text = part
            made.set(_SPACE, "preserve")
        elif names[part] == _name(element):
            made.attrib.update(element.attrib)
        element.addprevious(made)
    element.getparent().remove(element)


def unreadable() -> UserError:
    return UserError(
        "This is not a text or a Word file that can be read. "
        "Save it as .txt, .md or .docx, without a password."
    )
