"""A ranking with ties, written as cells from simple to hard: ("smart = clever", "bright").

Cells have the shape of a list of candidates, so rankings are stored and exported like one.
"""

from collections.abc import Iterable

TIE = " = "


def to_cells(groups: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(TIE.join(group) for group in groups)


def to_groups(cells: Iterable[str]) -> list[list[str]]:
    return [cell.split(TIE) for cell in cells]
