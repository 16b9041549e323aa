"""The geometry of bar charts. Lengths are percentages of the chart's width, ready for SVG."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from lessweb.core.templatetags.common import percent
from simplifier.evaluation.leaderboard import Entry, Leaderboard


@dataclass
class Bar:
    label: str
    value: float
    text: str
    url: str = ""
    interval: Sequence[float] = ()
    note: str = ""
    kind: str = ""


@dataclass
class Chart:
    """The axis always includes zero."""

    title: str
    bars: Sequence[Bar]
    top: float = 0

    def __post_init__(self) -> None:
        ends = [0, self.top, *(end for bar in self.bars for end in (bar.value, *bar.interval))]
        self.low, self.high = min(ends), max(ends)

    def _share(self, length: float) -> str:
        return f"{100 * length / (self.high - self.low or 1):.2f}%"

    @property
    def drawn(self) -> list[dict[str, object]]:
        return [
            {
                "bar": bar,
                "x": self._share(min(bar.value, 0) - self.low),
                "width": self._share(abs(bar.value)),
                "ends": [self._share(end - self.low) for end in bar.interval],
            }
            for bar in self.bars
        ]


def interval_text(interval: Sequence[float]) -> str:
    return " – ".join(map(percent, interval))


def score_bar(label: str, value: float, interval: Sequence[float], url: str) -> Bar:
    return Bar(label, value, percent(value), url, interval, interval_text(interval))


def count_bar(label: str, count: int, total: int, url: str, kind: str = "") -> Bar:
    text = number_format(count, force_grouping=True)
    return Bar(label, count, text, url, note=f"{percent(count / total)} %", kind=kind)


def of_board(board: Leaderboard, url_of: Callable[[Entry], str]) -> Chart:
    bars, metric = [], board.metric
    for entry in (entry for entry in board.rows if metric in entry.totals):
        value = entry.totals[metric]
        if entry.published:
            bars.append(
                Bar(entry.name, value, percent(value), note=_("published"), kind="published")
            )
        else:
            bars.append(score_bar(entry.name, value, entry.intervals[metric], url_of(entry)))
    return Chart(board.measure.labels[metric], bars)
