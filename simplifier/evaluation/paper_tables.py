"""A leaderboard and examples, in the shapes of tables 4 to 7 of the LeSS paper."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from simplifier.evaluation import metrics
from simplifier.evaluation.leaderboard import Entry, Leaderboard
from simplifier.evaluation.significance import LEVEL
from simplifier.evaluation.tables import Cell, Span, Table
from simplifier.instances import Instance
from simplifier.limits import MEGABYTE
from simplifier.messages import Message

FIRST_WORD = ("precision", "accuracy", "change")
SHOWN = 5
_SYSTEM = Message("System")


@dataclass
class Example:
    """`accepted` are the candidates outside gold that a study found right."""

    number: int
    instance: Instance
    candidates: Sequence[str]
    accepted: Collection[str] = ()
    remark: str = ""


def points(fraction: float) -> str:
    return f"{100 * fraction:.1f}"


def p_text(p_value: float) -> str:
    return "<0.001" if p_value < 0.001 else f"{p_value:.3f}"


@dataclass
class Tables:
    """`say` puts a message in the reader's language."""

    board: Leaderboard
    say: Callable[[Message], str] = str

    def comparison(self) -> dict[str, Table]:
        """Those that have something to show, by name."""
        labels = self.board.measure.labels
        first_word = [key for key in labels if key in FIRST_WORD]
        tables = {
            "scores": self.scores(Message("Scores"), [k for k in labels if k not in first_word]),
            "precision": self.scores(Message("Precision, Accuracy and Change"), first_word),
            "tests": self.tests(),
            "cost": self.cost(),
            "signatures": self.signatures(),
        }
        return {name: table for name, table in tables.items() if table.rows}

    def scores(self, title: Message, keys: Sequence[str]) -> Table:
        """Tables 4 and 5. Change has no best value: it only tells how cautious a system is."""
        board, say = self.board, self.say
        entries = [entry for entry in board.rows if keys and keys[0] in entry.totals]
        best = {key: max(entry.totals[key] for entry in entries) for key in keys if entries}
        best.pop("change", None)
        labels = [board.measure.labels[key] for key in keys]
        ends = ("", " 2.5%", " 97.5%")
        data: list[list[object]] = [[say(_SYSTEM), *(a + b for a in labels for b in ends)]]
        rows = []
        for entry in entries:
            name = entry.name
            if entry.published:
                name = say(Message("%(name)s (published)", name=name))
            rows.append([name, *(_score(entry, key, best.get(key)) for key in keys)])
            numbers = (v for k in keys for v in (entry.totals[k], *entry.intervals.get(k, "  ")))
            data.append(
                [name, *(None if isinstance(v, str) else round(100 * v, 4) for v in numbers)]
            )
        note = Message(
            "Out of 100, over %(count)s instances, with 95%% bootstrap intervals.",
            count=board.count,
        )
        notes = [say(note), *(say(_missing(entry)) for entry in entries if entry.missing)]
        if board.standard and any(entry.published for entry in entries):
            notes.append(say(board.standard.note))
        return Table(say(title), [say(_SYSTEM), *labels], rows, "l" + "r" * len(keys), notes, data)

    def tests(self) -> Table:
        board, say = self.board, self.say
        rows: list[list[Cell]] = []
        data: list[list[object]] = []
        for (a, b), p_value in board.p_values.items():
            first, second = board.tested[a], board.tested[b]
            gap = first.totals[board.metric] - second.totals[board.metric]
            found = say(Message("Yes") if p_value < LEVEL else Message("No"))
            rows.append([first.name, second.name, points(gap), p_text(p_value), found])
            data.append([first.name, second.name, round(100 * gap, 4), round(p_value, 6), found])
        header = ["A", "B", "A - B", "p", say(Message("Significant"))]
        title = Message("Paired tests of %(metric)s", metric=board.measure.labels[board.metric])
        return Table(say(title), header, rows, "llrrl", [say(board.test_note)], [header, *data])

    def cost(self) -> Table:
        """Table 6, for the entries that were run here."""
        say, timed = self.say, [entry for entry in self.board.entries if entry.seconds]
        rows = [
            [say(Message("Memory (MB)")), *(f"{e.memory / MEGABYTE:.0f}" for e in timed)],
            [say(Message("Processing (s)")), *(f"{e.seconds:.2f}" for e in timed)],
        ]
        note = Message(
            "Time leaves out loading the system. Memory is that of the whole worker process, with "
            "any other system that it had loaded."
        )
        header = [say(Message("Measure")), *(entry.name for entry in timed)]
        title = say(Message("Time and memory"))
        return Table(title, header, rows if timed else [], "l" + "r" * len(timed), [say(note)])

    def signatures(self) -> Table:
        say = self.say
        rows = [[entry.name, entry.signature_text] for entry in self.board.entries]
        header = [say(_SYSTEM), say(Message("Signature"))]
        return Table(say(Message("Signatures")), header, rows, "lp")

    def examples(self, system: str, examples: Iterable[Example]) -> Table:
        """Table 7."""
        say = self.say
        rows: list[list[Cell]] = []
        for example in examples:
            item, shown = example.instance, list(dict.fromkeys(example.candidates))[:SHOWN]
            shared = metrics.gold_votes(item.target, item.gold).keys() & set(shown)
            styles = dict.fromkeys(example.accepted, "italic") | dict.fromkeys(shared, "bold")
            sentence = [
                Span(item.sentence[: item.start]),
                Span(item.sentence[item.start : item.end], "underline"),
                Span(item.sentence[item.end :]),
            ]
            gold = [
                Span(f"{word}({votes})" if votes > 1 else word, "bold" if word in shared else "")
                for word, votes in Counter(item.gold).most_common()
            ]
            rows += [
                [f"({example.number})", say(Message("Sentence")), sentence],
                ["", say(_SYSTEM), _listed(Span(word, styles.get(word, "")) for word in shown)],
                ["", say(Message("Gold")), _listed(gold)],
            ]
            if example.remark:
                rows.append(["", say(Message("Category")), example.remark])
        note = Message(
            "The first five candidates. Words shared with gold are in bold, and those that a "
            "study accepted are in italics. Votes are in brackets."
        )
        header = ["#", say(Message("Part")), say(Message("Text"))]
        title = Message("Examples of the output of %(name)s", name=system)
        return Table(say(title), header, rows, "llp", [say(note)])

    def signed(self, tables: Iterable[Table], data: str) -> list[Table]:
        """Any one table may be copied alone, so each names its data and its signature."""
        notes = [Message("Data: %(credit)s", credit=data)]
        notes.append(Message("Signature: %(signature)s", signature=self.board.signature))
        tables = list(tables)
        for table in tables:
            table.notes += map(self.say, notes)
        return tables


def _score(entry: Entry, key: str, best: float | None) -> Cell:
    value = points(entry.totals[key])
    cell = [Span(value, "bold" if best is not None and value == points(best) else "")]
    if bounds := entry.intervals.get(key):
        cell.append(Span(f" [{points(bounds[0])}, {points(bounds[1])}]", "small"))
    return cell


def _missing(entry: Entry) -> Message:
    return Message(
        "Instances with no line in %(name)s, counted as misses: %(count)s.",
        name=entry.name,
        count=entry.missing,
    )


def _listed(words: Iterable[Span]) -> list[Span]:
    return [span for word in words for span in (Span(", "), word)][1:]
