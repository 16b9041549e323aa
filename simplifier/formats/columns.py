"""Any table whose header names its columns, our own CSV exports included."""

from collections.abc import Iterable
from functools import partial

from simplifier.formats import headings, wordlist
from simplifier.formats.records import Record, Row, Source, cell, is_blank, position, records
from simplifier.messages import UserError


def read(layout: str, header: list[str], rows: Iterable[Row], column: headings.Column) -> Source:
    roles = [headings.role(name) for name in header]
    for role in ("sentence", "target", "start"):
        if roles.count(role) > 1:
            raise UserError(
                "These columns seem to hold the same thing: %(columns)s. Keep or rename one.",
                columns=", ".join(n for n, r in zip(header, roles, strict=True) if r == role),
            )
    sentence, target = roles.index("sentence"), roles.index("target")
    start = roles.index("start") if "start" in roles else None
    wanted = column if column in roles else "gold"
    named = [index for index, role in enumerate(roles) if role == wanted]
    # Votes run on past the header when it ends in their column, or in the target's.
    width = max(index for index, name in enumerate(header) if name.strip()) + 1
    runs_on = width - 1 in (named or [target])
    # So do they under a merged heading, which leaves the next headings empty.
    for index in range(1, width):
        if not header[index].strip() and index - 1 in named:
            named.append(index)
    named.sort()
    rows = list(rows)
    one_cell = len(named) == 1 and all(is_blank(cells[width:]) for _, cells in rows)

    def record(cells: list[str]) -> Record:
        at = partial(cell, cells)
        if not runs_on and not is_blank(cells[width:]):
            raise UserError("The row has more cells than the header.")
        words = wordlist.split(at(named[0])) if one_cell else [*map(at, named), *cells[width:]]
        offset = None if start is None else position(at(start))
        return Record(at(sentence), at(target), offset, words)

    used = {sentence, target, start, *named}
    ignored = [name.strip() for i, name in enumerate(header) if i not in used and name.strip()]
    return Source(layout, records(rows, record), ignored)
