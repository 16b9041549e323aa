"""A table, and writing it as plain text, Markdown, CSV or LaTeX. Every cell stays text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from simplifier.formats.spreadsheet import csv_lines


class Span(NamedTuple):
    """`style` is "", "bold", "italic", "underline" or "small"."""

    text: str
    style: str = ""


Cell = str | Sequence[Span]


@dataclass
class Table:
    """`align` has each column's letter: l, r, or p for a last one of two or three that wraps.

    `data` is the header and rows for a spreadsheet, where they differ from those for reading.
    """

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    align: str
    notes: list[str] = field(default_factory=list)
    data: Sequence[Sequence[object]] = ()


def spans(cell: Cell) -> Sequence[Span]:
    return [Span(cell)] if isinstance(cell, str) else cell


def plain(cell: Cell) -> str:
    return "".join(span.text for span in spans(cell))


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


def as_text(tables: Iterable[Table]) -> str:
    parts = []
    for table in tables:
        rows = [[_one_line(plain(cell)) for cell in row] for row in (table.header, *table.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        pads = [str.rjust if align == "r" else str.ljust for align in table.align]
        lines = [
            "  ".join(pad(*both) for pad, *both in zip(pads, row, widths, strict=True)).rstrip()  # type: ignore[arg-type]
            for row in rows
        ]
        parts.append("\n".join([_one_line(table.title), *lines, *map(_one_line, table.notes)]))
    return "\n\n".join(parts) + "\n"


def as_csv(tables: Iterable[Table]) -> str:
    """Each table starts with its header, and ends with its title and notes after an empty row."""
    rows: list[Sequence[object]] = []
    for table in tables:
        rows += table.data or [table.header, *([*map(plain, row)] for row in table.rows)]
        rows += [[], *([text] for text in (table.title, *table.notes)), []]
    return "".join(csv_lines(rows[:-1]))


def _styled(cell: Cell, escape: Callable[[str], str], styles: dict[str, str]) -> str:
    return "".join(styles.get(style, "%s") % escape(text) for text, style in spans(cell))


_MARKDOWN_STYLES = {"bold": "**%s**", "italic": "*%s*", "underline": "<ins>%s</ins>"}


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~#$]", r"\\\g<0>", _one_line(text))


def as_markdown(tables: Iterable[Table]) -> str:
    parts = []
    for table in tables:
        rows = [
            [_styled(cell, _markdown, _MARKDOWN_STYLES) for cell in row]
            for row in (table.header, *table.rows)
        ]
        rows.insert(1, ["---:" if align == "r" else "---" for align in table.align])
        body = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        parts += [f"## {_markdown(table.title)}", body, *map(_markdown, table.notes)]
    return "\n\n".join(parts) + "\n"


_LATEX_STYLES = {
    "bold": r"\textbf{%s}",
    "italic": r"\textit{%s}",
    "underline": r"\underline{%s}",
    "small": r"{\scriptsize %s}",
}
_LATEX = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    # In braces, these are not read as an option of the rule or break before.
    **{sign: "{" + sign + "}" for sign in "[]*("},
    **{sign: sign + "{}" for sign in "-<>`',"},  # No ligatures.
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': r"\textquotedbl{}",
    "|": r"\textbar\allowbreak{}",
    "∩": r"$\cap$",
    "∪": r"$\cup$",
    "κ": r"$\kappa$",
    "−": "$-$",
}
# What pdfLaTeX can set with T1 fonts: Latin-1, most of Latin Extended-A, and common punctuation.
_SETTABLE = re.compile("(?![ĦħĸĿŀŉŦŧ])[ -~¡-ž–—‘’“”„†•…€]")
_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage{array,booktabs,graphicx,longtable}
\setlength{\belowcaptionskip}{6pt}
\begin{document}
"""
# Shrinks a table that is wider than the page, and leaves any other at its size.
_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
_LONGEST_FLOAT = 40
_MOST_COLUMNS = 6
_WRAPPED = {2: (0.2, 0.74), 3: (0.08, 0.11, 0.73)}


def _latex(text: str) -> str:
    """A character that pdfLaTeX cannot set is written as its code point."""
    return "".join(
        _LATEX.get(c) or (c if _SETTABLE.match(c) else f"{{(}}U+{ord(c):04X})")
        for c in unicodedata.normalize("NFC", _one_line(text))
    )


def _small_below(row: Sequence[Cell]) -> Iterator[Sequence[Cell]]:
    """Intervals go on a line of their own, or ten metrics would not fit across a page."""
    yield [[span for span in spans(cell) if span.style != "small"] for cell in row]
    if any(small := [[span for span in spans(cell) if span.style == "small"] for cell in row]):
        yield small


def _latex_table(table: Table) -> str:
    head, *body = (
        " & ".join(_styled(cell, _latex, _LATEX_STYLES) for cell in line) + r" \\"
        for row in (table.header, *table.rows)
        for line in _small_below(row)
    )
    columns = table.align
    if "p" in columns:  # Every column wraps, so that a long name cannot push the text off the page.
        widths = _WRAPPED[len(columns)]
        columns = "".join(rf">{{\raggedright\arraybackslash}}p{{{w}\linewidth}}" for w in widths)
    caption = rf"\caption{{{_latex(table.title)}}}"
    grid = [r"\toprule", head, r"\midrule", *body, r"\bottomrule"]
    notes = [rf"{{\footnotesize\raggedright {_latex(note)}\par}}" for note in table.notes]
    if "p" in table.align or len(body) > _LONGEST_FLOAT:
        lines = [rf"\begin{{longtable}}{{{columns}}}", caption + r" \\", *grid, r"\end{longtable}"]
        if len(table.align) > _MOST_COLUMNS:  # A table of several pages cannot be scaled.
            lines = [r"{\scriptsize\setlength{\tabcolsep}{2pt}", *lines, "}"]
        return "\n".join([*lines, *notes])
    tabular = [_FIT, rf"\begin{{tabular}}{{{columns}}}", *grid, r"\end{tabular}}\par\smallskip"]
    return "\n".join([r"\begin{table}[!ht]\centering", caption, *tabular, *notes, r"\end{table}"])


def as_latex(tables: Iterable[Table]) -> str:
    """A whole document, from which each table can be copied."""
    return _PREAMBLE + "\n\n".join(map(_latex_table, tables)) + "\n\\end{document}\n"


WRITERS = {"txt": as_text, "md": as_markdown, "csv": as_csv, "tex": as_latex}
