"""The standard test sets, told by their content, and the figures that were published for them."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from simplifier import formats
from simplifier.instances import Instance
from simplifier.messages import Message
from simplifier.resources.catalogue import DATASETS

_TSAR = (
    *("acc@1", "map@3", "map@5", "map@10", "potential@3", "potential@5", "potential@10"),
    *("acc@1@top1", "acc@2@top1", "acc@3@top1"),
)
_TABLE_4 = {
    "LeSS": (41.6, 25.7, 18.3, 10.6, 62.5, 71.2, 75.8, 19.3, 27.7, 34.8),
    "PresiUniv run 1": (36.9, 21.4, 15.0, 8.3, 58.4, 64.7, 72.5, 20.4, 27.7, 32.9),
    "UoM&MMU run 3": (36.7, 21.3, 15.1, 9.0, 53.3, 60.0, 69.3, 16.0, 22.8, 26.9),
    "PresiUniv run 3": (36.1, 19.4, 13.2, 7.1, 51.6, 55.4, 58.1, 20.4, 25.8, 29.6),
    "UoM&MMU run 2": (36.1, 22.2, 16.6, 9.6, 53.8, 61.7, 70.1, 16.0, 24.4, 29.1),
    "PolyU-CBS run 3": (35.9, 20.1, 14.6, 8.5, 52.4, 59.8, 67.9, 16.3, 20.1, 23.6),
    "LSBert-baseline": (28.8, 18.7, 13.5, 7.9, 49.4, 61.1, 74.7, 9.5, 14.4, 18.2),
    "TUNER-baseline": (11.9, 5.7, 3.6, 1.8, 14.4, 14.5, 15.0, 6.2, 7.8, 8.4),
}
_TABLE_5 = {
    "LeSS": (60.6, 49.1, 70.1),
    "Thesaurus": (88.9, 8.9, 19.9),
    "LSBert-ES (BETO)": (27.8, 27.8, 100.0),
    "SpanBERTa ∩ RbaseBNE": (47.5, 46.1, 98.6),
    "SpanBERTa ∪ RbaseBNE": (46.9, 46.9, 100.0),
}
Figures = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class StandardSet:
    """`key` names it in the catalogue, which pins its file's SHA-256.

    `content` is its `content_digest`. A set without one is known only by that SHA-256: of the
    file that was read, or of the instances written out again in the TSAR layout.
    """

    key: str
    size: int
    content: str = ""
    figures: Figures = field(default_factory=dict)
    note: Message = Message("No published figures for this set come with the program.")

    @property
    def title(self) -> str:
        return DATASETS[self.key].title

    @property
    def credit(self) -> str:
        return f"{DATASETS[self.key].credit}. {DATASETS[self.key].licence}"


def _figures(metrics: tuple[str, ...], table: Mapping[str, tuple[float, ...]]) -> Figures:
    return {
        name: {key: value / 100 for key, value in zip(metrics, values, strict=True)}
        for name, values in table.items()
    }


SETS = (
    StandardSet(
        "tsar-es",
        368,
        figures=_figures(_TSAR, _TABLE_4),
        note=Message(
            "Published figures are from table 4 of Štajner, Ibáñez and Saggion (2023). They were "
            "not measured here, and their last digit may be rounded down."
        ),
    ),
    StandardSet("tsar-en", 373, "0ad0813bafdbc47d7f8b4ad20dd2ea76ef4c579075d026056474e81f119a5379"),
    StandardSet("tsar-pt", 374, "85e0978daf9dd59028b566c42922b93d223b30a37bf0f9588b98a414644e802c"),
    StandardSet(
        "alexsis",
        381,
        figures=_figures(("precision", "accuracy", "change"), _TABLE_5),
        note=Message(
            "Published figures are from table 5 of Štajner, Ibáñez and Saggion (2023). They were "
            "not measured here. The Accuracy of LeSS is not comparable with ours, which never "
            "counts an unchanged target as right."
        ),
    ),
)


def content_digest(instances: Iterable[Instance]) -> str:
    """The same for any layout, encoding, order of lines and order of votes."""
    lines = sorted(
        json.dumps([item.sentence, item.target, sorted(item.gold)]) for item in instances
    )
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def recognise(
    size: int, file_sha256: str, instances: Callable[[], Iterable[Instance]]
) -> StandardSet | None:
    """Only a whole set with its own gold. `instances` is called only if the size fits."""
    for known in (known for known in SETS if known.size == size):
        pinned = DATASETS[known.key].sha256
        if file_sha256 == pinned:
            return known
        found = list(instances())
        rewritten = "".join(formats.write("tsv", ((item, item.gold) for item in found))).encode()
        if (
            hashlib.sha256(rewritten).hexdigest() == pinned
            or content_digest(found) == known.content
        ):
            return known
    return None
