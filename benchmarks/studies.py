"""Saving an answer and getting the next item, through the page, with 100,000 instances.

python -m benchmarks.studies [INSTANCES]
"""

import re
import sys
import time
from collections.abc import Callable
from typing import Any

from benchmarks import common

SAVES = 300
FORMS = {
    "rate": {"difficulty": 3},
    "suggest": {"word": "zzz"},
    "rank": {f"place-{n}": n + 1 for n in range(5)},
}


def timed(label: str, action: Callable[[], Any]) -> Any:
    began = time.perf_counter()
    result = action()
    print(f"{label}: {time.perf_counter() - began:.2f} s")
    return result


def measure(client: Any, dataset: Any, task: str) -> None:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext
    from django.urls import reverse

    from lessweb.studies import building

    gold = dataset.golds.first()
    study = timed(f"{task}: create", lambda: building.create_study(dataset, task, task, gold=gold))
    pages = [client.post(reverse("study-work", args=[study.pk]), follow=True)]

    def save() -> None:
        address = re.findall(r'action="([^"]+)"[^>]* data-saves', pages.pop().text)[0]
        pages.append(client.post(address, FORMS[task], headers={"X-Requested-With": "fetch"}))
        assert pages[0].status_code == 200

    median = common.median_ms(save, SAVES)
    with CaptureQueriesContext(connection) as queries:
        save()
    assert study.assignments.given().count() == SAVES + 1
    print(f"{task}: save and get the next item: {median:.1f} ms, {len(queries)} queries")
    for name in ("study", "study-items", "study-queue", "study-results"):
        address = reverse(name, args=[study.pk], query={"page": 10**6})
        took = common.median_ms(lambda address=address: client.get(address), 5)
        print(f"{task}: last page of {name}: {took:.0f} ms")


def main() -> None:
    common.scratch_django()
    from django.test import Client

    from lessweb.accounts.models import User
    from lessweb.datasets.storage import create_dataset
    from lessweb.projects.services import create_project

    user, client = User.objects.create_user("owner"), Client()
    client.force_login(user)
    instances = common.instances(int(sys.argv[1]) if sys.argv[1:] else 100_000)
    dataset = create_dataset(create_project(user, "Benchmark"), instances, name="Large")
    del instances
    for task in FORMS:
        measure(client, dataset, task)


if __name__ == "__main__":
    main()
