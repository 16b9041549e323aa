import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from lessweb.datasets import storage
from lessweb.datasets.models import Dataset
from lessweb.jobs import queue
from lessweb.runs import scoring
from simplifier.formats import semeval
from tests.ranking.samples import FILES, GOLD


def file(name, text):
    return SimpleUploadedFile(name, text.encode())


def download(client, *name, **options):
    return b"".join(client.get(reverse(name[0], args=name[1:]), options).streaming_content)


@pytest.fixture
def upload(reviewer, project):
    def send(*names):
        files = [file(name, FILES[name]) for name in names]
        return reviewer.post(reverse("datasets", args=[project.pk]), {"file": files}, follow=True)

    return send


@pytest.fixture
def rankings(upload, reviewer):
    preview = upload("gold", "contexts.xml", "substitutions")
    reviewer.post(preview.request["PATH_INFO"], {"name": "Trial", "language": "en"})
    return Dataset.objects.get(task="rank")


def test_two_files_give_a_preview_with_the_words_to_rank(upload):
    page = upload("substitutions", "contexts.xml")
    assert all(text in page.text for text in ("SemEval-2012", "With gold: 0", "procure"))
    assert not Dataset.objects.exists()


@pytest.mark.parametrize(
    "names, cause",
    [(["contexts.xml"], "need their substitutions"), (["gold"], "contexts (XML) is missing")],
)
def test_a_missing_file_is_named(upload, names, cause):
    assert cause in upload(*names).text


def test_the_exported_files_are_the_same_dataset(rankings, reviewer, annotator):
    parts = ("contexts", "substitutions", "gold-rankings")
    files = [download(reviewer, "export-semeval", rankings.pk, part) for part in parts]
    stored = list(storage.all_instances(rankings, rankings.golds.get()))
    assert semeval.read(*files).strict() == stored
    assert files[2].decode() == GOLD
    assert annotator.get(reverse("export-semeval", args=[rankings.pk, parts[2]])).status_code == 403


def test_an_imported_ranking_is_scored_and_exported_with_its_ties(rankings, reviewer):
    reviewer.post(rankings.get_absolute_url(), {"file": file("mine.txt", GOLD)})
    run = rankings.runs.get()
    assert scoring.score_of(run, rankings.golds.get()).totals == {"kappa": 1}
    assert download(reviewer, "export-rankings", run.pk).decode() == GOLD


def test_output_for_other_words_is_refused(rankings, reviewer):
    page = reviewer.post(rankings.get_absolute_url(), {"file": file("x", GOLD.replace("big", "z"))})
    assert "is not one of this instance" in page.text and not rankings.runs.exists()


@pytest.mark.parametrize(
    "system, data, settings",
    [
        ("rank-plus", {}, {"language": "en"}),
        ("frequency", {"order": 3}, {"language": "en"}),
        ("annlor-context", {"window": "2/2"}, {"window": "2/2"}),
    ],
)
def test_a_ranker_runs_and_explains_its_order(rankings, reviewer, system, data, settings):
    reviewer.post(reverse("new-run", args=[rankings.pk, system]), data)
    queue.drain()
    run = rankings.runs.get()
    assert (run.status, run.failed, run.settings) == ("done", 0, settings)
    assert 'data-metric="kappa"' in reviewer.get(run.get_absolute_url()).text
    assert "procure" in reviewer.get(reverse("run-why", args=[run.pk, 0])).text


@pytest.mark.parametrize("page", ["leaderboard", "side-by-side"])
def test_rankings_are_compared_like_any_other_runs(rankings, reviewer, page):
    reviewer.post(rankings.get_absolute_url(), {"file": file("mine.txt", GOLD)})
    reviewer.post(reverse("new-run", args=[rankings.pk, "rank-plus"]))
    for _ in range(2):  # The first visit may leave its work to a worker.
        queue.drain()
        shown = reviewer.get(reverse(page, args=[rankings.pk])).text
    assert "mine" in shown and "rank-plus" in shown
