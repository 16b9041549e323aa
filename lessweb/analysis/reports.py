"""The tables of a report: the comparison, the errors, the adjusted scores and examples."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from lessweb.analysis import comparing, judging, work
from lessweb.analysis.findings import Findings, label
from lessweb.analysis.models import Derived
from lessweb.core import wording
from lessweb.datasets.models import Dataset, GoldVersion
from lessweb.runs.models import Run
from simplifier.evaluation.paper_tables import Example, Tables, points
from simplifier.evaluation.tables import Table

EXAMPLES = 12


class Report:
    """`tables` is empty while `pending` is not. Errors are those of one run: the best, unless
    `subject` names another."""

    def __init__(
        self, gold: GoldVersion, runs: Sequence[Run], metric: str = "", subject: Run | None = None
    ) -> None:
        self.gold, dataset = gold, gold.dataset
        self.board, estimates = comparing.leaderboard(gold, runs, metric)
        self.pending: list[Derived] = list(estimates)
        self.credit = comparing.credit(dataset, gold, self.board.standard)
        self.tables: dict[str, Table] = {}
        self.subject: Run | None = None
        if self.pending or not self.board.entries:
            return
        self.maker = Tables(self.board, wording.say)
        tables = self.maker.comparison()
        if dataset.task == Dataset.Task.SUBSTITUTE:
            self.subject = run = subject or self.board.entries[0].source
            sorting = work.sorting(run, gold)
            if not sorting.ready:
                self.pending.append(sorting)
                return
            found = Findings(run, gold, sorting, judging.verdicts(dataset))
            tables |= {"errors": _errors(found), "examples": self._examples(found)}
            if adjusted := judging.adjusted(run, gold, found.verdicts):
                tables["adjusted"] = _adjusted(run, adjusted)
        tables["signatures"] = tables.pop("signatures")
        self.tables = tables

    def signed(self, names: Sequence[str]) -> list[Table]:
        return self.maker.signed((self.tables[name] for name in names), self.credit)

    def _examples(self, found: Findings) -> Table:
        """The reviewed instances, then the first of each category."""
        chosen = found.positions({"reviewed": "yes"})[:EXAMPLES].tolist()
        chosen += [int(found.positions({"category": key})[0]) for key in found.counts("category")]
        examples = [
            Example(
                case.position + 1,
                case.instance,
                case.shown,
                [word for word in case.shown if found.verdicts.get((case.position, word))],
                " · ".join(
                    [
                        label("category", case.category),
                        *(r.comment for r in case.reviews if r.comment),
                    ]
                ),
            )
            for case in found.cases(list(dict.fromkeys(chosen))[:EXAMPLES])
        ]
        return self.maker.examples(found.run.name, examples)


def _errors(found: Findings) -> Table:
    facets = {
        "category": _("What the first candidate is"),
        "cause": _("Where gold was lost"),
        "stage": _("Stage at fault"),
    }
    rows = [
        [title, label(facet, key), str(count), points(count / found.gold.size)]
        for facet, title in facets.items()
        for key, count in found.counts(facet).items()
    ]
    note = _("Sorted automatically. Instances confirmed or changed by a reviewer: %(count)s.")
    return Table(
        _("Errors of %(name)s") % {"name": found.run.name},
        [_("Question"), _("Category"), _("Instances"), "%"],
        rows,
        "llrr",
        [note % {"count": found.counts("reviewed").get("yes", 0)}],
    )


def _adjusted(run: Run, adjusted: judging.Adjusted) -> Table:
    return Table(
        _("Strict and human-adjusted scores of %(name)s") % {"name": run.name},
        [_("Metric"), _("Strict"), _("Human-adjusted")],
        [[name, points(strict), points(human)] for _key, name, strict, human in adjusted.rows],
        "lrr",
        [adjusted.note],
    )
