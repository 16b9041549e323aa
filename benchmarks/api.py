"""The main API calls, through Django's test client, at usual and at ten times usual size.

python -m benchmarks.api [INSTANCES...]      default: 10000 100000
"""

import sys
from collections.abc import Callable
from typing import Any

from benchmarks import common
from benchmarks.studies import timed
from simplifier import formats

SAVES = 300
SENTENCES = 200
TEXT_LENGTHS = (2_000, 20_000)
Call = Callable[..., Any]


def caller() -> Call:
    """Its calls return the parsed JSON, or else the number of bytes that were streamed."""
    from rest_framework.test import APIClient

    from lessweb.accounts.models import User
    from lessweb.api import tokens

    secret = tokens.create(User.objects.create_user("owner"), "benchmark")
    client = APIClient(headers={"Authorization": f"Bearer {secret}"})

    def call(method: str, path: str, **data: Any) -> Any:
        kind = {} if method == "get" else {"format": "multipart" if "file" in data else "json"}
        response = getattr(client, method)(f"/api/v1/{path}", data, **kind)
        assert response.status_code < 300, response.content
        return sum(map(len, response)) if response.streaming else response.json()

    return call


def median(label: str, action: Callable[[], object], times: int = 20) -> None:
    print(f"{label}: {common.median_ms(action, times):.1f} ms")


def simplifying(call: Call) -> None:
    rows = common.instances(SENTENCES + 1, seed=1)

    def sentence() -> None:
        row = rows.pop()
        call("post", "simplify/sentence/", sentence=row.sentence, target=row.target)

    timed("first sentence, which loads the system", sentence)
    median("simplify a sentence", sentence, SENTENCES)
    call("post", "simplify/text/", text="Es una tarea ardua.")
    for length in TEXT_LENGTHS:
        text = "\n\n".join(row.sentence for row in common.instances(400, seed=length))[:length]
        label = f"hard words of a text of {length:,} characters"
        timed(label, lambda text=text: call("post", "simplify/text/", text=text))
    text = "\n\n".join(row.sentence for row in common.instances(40, seed=2))[: TEXT_LENGTHS[0]]
    label = f"apply changes to {len(text):,} characters"
    timed(label, lambda: call("post", "simplify/text/", text=text, apply=True))


def loading(call: Call, size: int) -> tuple[int, list[int]]:
    from django.core.files.uploadedfile import SimpleUploadedFile

    def file(lines: Any) -> Any:
        return SimpleUploadedFile("file.tsv", "".join(lines).encode())

    rows, project = common.instances(size), call("post", "projects/", name="Benchmark")["id"]
    sent = file(formats.write("tsv", ((row, row.gold) for row in rows), "gold"))
    upload = timed("upload", lambda: call("post", f"projects/{project}/uploads/", file=sent))["id"]
    dataset = timed("confirm", lambda: call("post", f"uploads/{upload}/confirm/"))["id"]
    runs = []
    for start in (0, 5):
        sent = file("\t".join(row.gold[start : start + 5]) + "\n" for row in rows)
        path = f"datasets/{dataset}/outputs/"
        found = timed("import output", lambda path=path, sent=sent: call("post", path, file=sent))
        runs.append(found["run"]["id"])
    return dataset, runs


def at_size(call: Call, size: int) -> None:
    from lessweb.jobs import queue

    print(f"\n{size:,} instances with 25 votes each")
    dataset, (run, _other) = loading(call, size)
    timed("first score", lambda: call("get", f"runs/{run}/score/"))
    call("get", f"datasets/{dataset}/comparison/")
    timed("the worker's part of a first comparison", queue.drain)
    setup = {"task": "suggest", "name": "Benchmark"}
    study = timed("create a study", lambda: call("post", f"datasets/{dataset}/studies/", **setup))
    at = f"studies/{study['id']}"
    call("post", f"{at}/join/", agrees=True)
    held = [call("post", f"{at}/next/")["assignment"]["id"]]

    def save() -> None:
        call("post", f"assignments/{held.pop()}/answer/", answer={"words": ["zzz"]})
        held.append(call("post", f"{at}/next/")["assignment"]["id"])

    median("save, then get the next item", save, SAVES)
    for path in (f"runs/{run}/score/", f"datasets/{dataset}/comparison/", f"{at}/progress/"):
        median(path.split("/")[2], lambda path=path: call("get", path))
    lists = [f"datasets/{dataset}/instances/", f"runs/{run}/results/"]
    ends = dict.fromkeys([*lists, f"{at}/items/"], size - 51)
    judged = call("get", f"{at}/judgments/", limit=SAVES - 50)["results"]
    for path, end in (ends | {f"{at}/judgments/": judged[-1]["item"] - 1}).items():
        for page, after in (("first", -1), ("last", end)):
            label = f"{page} page of {path.split('/')[2]}"
            median(label, lambda path=path, after=after: call("get", path, after=after))
    for path in (f"datasets/{dataset}/export.tsv", f"runs/{run}/export.jsonl"):
        timed(f"export {path.split('/')[0][:-1]}", lambda path=path: call("get", path))


def main() -> None:
    common.scratch_django()
    call = caller()
    simplifying(call)
    for size in map(int, sys.argv[1:] or (10_000, 100_000)):
        at_size(call, size)


if __name__ == "__main__":
    main()
