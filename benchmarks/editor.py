"""The writing aid: accuracy of marking and of grammar, and speed on short and long texts."""

import time
from functools import partial
from itertools import cycle

import numpy as np

from benchmarks.common import SHARED, median_ms, scratch_django
from simplifier import formats
from simplifier.writing import cwi
from simplifier.writing.aid import mark_text
from simplifier.writing.audience import Audience
from tests.writing import sentences


def real_sentences() -> cycle:
    """EASIER's, then AnCora's: over 50,000 words, so that no cache flatters a timing."""
    rows = formats.read_instances((SHARED / "easier" / "dev.csv").read_bytes()).instances
    lines = (SHARED / "ud" / "es_ancora-ud-dev.conllu").read_text(encoding="utf-8").splitlines()
    news = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    return cycle(dict.fromkeys([*(row.sentence for row in rows), *news]))


def text_of(words: int, source: cycle) -> str:
    paragraphs = []
    while words > 0:
        paragraphs.append(" ".join(next(source) for _ in range(3)))
        words -= len(paragraphs[-1].split())
    return "\n\n".join(paragraphs)


def accuracy() -> None:
    rows = cwi.read((SHARED / "cwi2018" / "es_dev.tsv").read_bytes())
    score = cwi.macro_f1(np.array([int(row.label) for row in rows]), cwi.predict(rows))
    print(f"macro-F1 on CWI 2018 Spanish dev: {score:.4f} (target 0.79)")
    total = len(sentences.cases())
    print(f"grammar: {total - len(sentences.failures())} of {total} sentences (target 98%)")


def speed() -> None:
    source = real_sentences()
    mark_text(text_of(1000, source), Audience())
    took = median_ms(lambda: mark_text(text_of(1000, source), Audience()), 5)
    print(f"marking 1,000 new words: {took:.0f} ms (target 500)")
    scratch_django()
    from django.test import Client

    from lessweb.accounts.models import User
    from lessweb.editor import documents
    from lessweb.jobs import queue
    from lessweb.projects.services import create_project

    client, user = Client(), User.objects.create_user("editor")
    client.force_login(user)
    project = create_project(user, "Benchmark")
    for words in (12_500, 25_000, 50_000):
        text, began = text_of(words, source), time.perf_counter()
        document = documents.from_text(project, text)
        queue.drain()
        print(f"{words:,} words, stored and marked: {time.perf_counter() - began:.1f} s")
    url = document.get_absolute_url()
    section = document.sections.filter(page=document.pages // 2).first()
    word = f"{section.position}-{max(section.passage().marks, key=lambda m: m.odds).key}"

    def keep() -> None:
        document.refresh_from_db()
        sent = {"revision": document.revision, "word": word, "action": "keep"}
        assert client.post(f"{url}act/", sent, follow=True).status_code == 200

    for name, action in {
        "a page": partial(client.get, url, {"page": document.pages // 2}),
        "a word's substitutes": partial(client.get, url, {"word": word}),
        "saving a choice": keep,
        "the whole text's figures": partial(client.get, f"{url}status/"),
    }.items():
        print(f"50,000 words, {name}: {median_ms(action, 7):.0f} ms")


if __name__ == "__main__":
    speed()
    accuracy()
