"""What the benchmarks share: a scratch installation, varied instances and a timer."""

import os
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from simplifier import api
from simplifier.instances import Instance

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
MBERT = {"model": "google-bert/bert-base-multilingual-cased"}


def scratch_django() -> None:
    """Django on an empty, migrated database in a folder that goes at exit."""
    import django
    from django.conf import settings
    from django.core.management import call_command

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    settings.ALLOWED_HOSTS += ["testserver"]
    call_command("migrate", verbosity=0)


def instances(count: int, votes: int = 25, seed: int = 0) -> list[Instance]:
    """Real sentences from EASIER, each made different, so that no cache flatters a timing."""
    rows, chance = api.read(SHARED / "easier" / "dev.csv"), random.Random(seed)
    words = [word for row in rows for word in row.gold]
    made = []
    for number in range(count):
        row = chance.choice(rows)
        gold = chance.choices([*row.gold, *chance.sample(words, 6)], k=votes)
        made.append(Instance(f"{row.sentence} ({number})", row.target, row.start, tuple(gold)))
    return made


def median_ms(action: Callable[[], object], times: int = 20) -> float:
    samples = []
    for _ in range(times):
        began = time.perf_counter()
        action()
        samples.append(1000 * (time.perf_counter() - began))
    return statistics.median(samples)
