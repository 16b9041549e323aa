"""How fast the pages of analysis answer: python -m benchmarks.analysis [INSTANCES]"""

import random
import sys
import time
from functools import partial

from benchmarks import common

TARGET_MS = 150


def main(count: int) -> None:
    common.scratch_django()
    from django.test import Client
    from django.urls import reverse

    from lessweb.accounts.models import User
    from lessweb.analysis import judging, reviews
    from lessweb.core import bulk
    from lessweb.datasets.storage import create_dataset
    from lessweb.jobs import queue
    from lessweb.projects.services import create_project
    from lessweb.runs.models import Output

    user, client = User.objects.create_user("owner"), Client()
    client.force_login(user)
    instances, chance = common.instances(count), random.Random(0)
    dataset = create_dataset(create_project(user, "Speed"), instances, name="Large", language="es")
    words, gold = [item.gold[0] for item in instances[:5000]], dataset.golds.get()
    runs = [dataset.runs.create(name=name, status="done", done=count) for name in "ABC"]
    for run in runs:
        pools = ([*item.gold[:5], *chance.sample(words, 10)] for item in instances)
        texts = ("\t".join(dict.fromkeys(chance.sample(pool, 10))) for pool in pools)
        rows = [(run.pk, position, text, "", b"") for position, text in enumerate(texts)]
        bulk.insert(Output, ["run_id", "position", "candidates", "error", "packed_trace"], rows)
    del instances, rows
    first, ids = runs[0], [run.pk for run in runs]

    def address(view: str, *args: object, **query: object) -> str:
        return reverse(view, args=args, query=query)

    for name, url in (
        ("scores, intervals and tests of three runs", address("leaderboard", dataset.pk)),
        ("categories and slices of one run", address("run-errors", first.pk)),
    ):
        client.get(url)
        began = time.perf_counter()
        queue.drain()
        print(f"On a worker, once: {name}: {time.perf_counter() - began:.0f} s", flush=True)
    for position in range(min(count, 200)):
        reviews.add(first, gold, position, user, "too-general")
    study = judging.send(first, gold)
    person = study.participants.create(user=user, pseudonym="P1")
    yes = dict.fromkeys(("meaning", "grammar", "simpler"), True)
    for unit in study.units.all():
        answer = {"verdicts": dict.fromkeys(unit.words, yes)}
        times = dict.fromkeys(("claimed_at", "expires_at"), study.created_at)
        person.assignments.create(
            study=study, unit=unit, number=unit.index, state="answered", answer=answer, **times
        )

    beside = partial(address, "side-by-side", dataset.pk, run=ids)
    pages = {
        "leaderboard": address("leaderboard", dataset.pk),
        "side by side, last page": beside(page=count),
        "side by side, A right and B wrong": beside(
            **{f"want{ids[0]}": "right", f"want{ids[1]}": "wrong"}
        ),
        "search for a common word": beside(q="de"),
        "search for a word with an accent": beside(q="médico"),
        "search in gold": beside(q="niños", **{"in": "gold"}),
        "search in candidates": beside(q="niños", **{"in": "output"}),
        "error charts and adjusted score": address("run-errors", first.pk),
        "a bar's instances, last page": address(
            "run-cases", first.pk, cause="ranked-low", page=count
        ),
        "one instance's review": address("run-review", first.pk, count - 1),
        "report": address("report", dataset.pk, subject=first.pk),
        "report as one file": address("report-file", dataset.pk, "all", "html", subject=first.pk),
    }
    for name, url in pages.items():
        response = client.get(url)
        assert response.status_code == 200 and b'id="waiting"' not in response.getvalue(), name
        took = common.median_ms(partial(client.get, url), times=9)
        print(f"{name:<40}{took:6.0f} ms  {'met' if took < TARGET_MS else 'MISSED'}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
