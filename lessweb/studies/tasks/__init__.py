"""The five task types. Each adds only its form and its summary to one assignment mechanism.

An answer is JSON, and names words as they are in `Unit.words`:

suggest  {"words": ["corto", "breve"]}            An empty list means that there is none.
rank     {"ranking": ["corto = breve", "exiguo"]}  The cells of `simplifier.rankings`, simplest
                                                  first, with every shown word once.
judge    {"verdicts": {"corto": {"meaning": true, "grammar": true, "simpler": false}}}
                                                  One entry for every shown word.
compare  {"better": "corto"}                      One of the two shown words, or null for neither.
rate     {"difficulty": 4}                        The target, from 1 (very easy) to 5 (very hard).
"""

from lessweb.studies.tasks.base import Answer, TaskType
from lessweb.studies.tasks.compare import Compare
from lessweb.studies.tasks.judge import Judge
from lessweb.studies.tasks.rank import Rank
from lessweb.studies.tasks.rate import Rate
from lessweb.studies.tasks.suggest import Suggest

__all__ = ["TASKS", "Answer", "TaskType"]

TASKS: dict[str, TaskType] = {
    "suggest": Suggest(),
    "rank": Rank(),
    "judge": Judge(),
    "compare": Compare(),
    "rate": Rate(),
}
