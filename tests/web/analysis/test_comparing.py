import subprocess
import sys

import pytest
from django.urls import reverse

from lessweb.analysis import comparing, variants, work
from lessweb.analysis.models import Estimate
from lessweb.datasets import importing, storage
from lessweb.jobs import queue
from lessweb.runs import services
from lessweb.runs.models import Output, Run
from simplifier.instances import Instance
from simplifier.messages import UserError
from simplifier.resources.catalogue import DATASETS
from tests.latex import assert_compiles

POLL = {"HX-Request": "true", "HX-Trigger": "waiting"}


def get(client, view, *args, **query):
    return client.get(reverse(view, args=args), query)


def positions(client, dataset, **query):
    return [row[0] for row in get(client, "side-by-side", dataset.pk, **query).context["rows"]]


def download(client, dataset, name, extension):
    return get(client, "report-file", dataset.pk, name, extension).getvalue().decode()


def test_the_leaderboard_follows_the_metric_and_the_gold_version(reviewer, dataset, first, second):
    def order(**query):
        board = get(reviewer, "leaderboard", dataset.pk, **query).context["board"]
        return [entry.name for entry in board.rows]

    storage.freeze_gold(dataset, "Other", {0: ["corto"]})
    assert order() == ["second", "first"]
    assert order(gold=2) == order(metric="potential@3") == ["first", "second"]
    assert order(run=first.pk) == ["first"]
    assert get(reviewer, "leaderboard", dataset.pk, metric="f1").status_code == 404


def test_a_large_dataset_waits_for_a_worker(reviewer, dataset, first, monkeypatch):
    monkeypatch.setattr(work, "AT_ONCE", 0)
    url = reverse("leaderboard", args=[dataset.pk])
    assert "No worker is running" in reviewer.get(url).text
    assert "HX-Refresh" not in reviewer.get(url, headers=POLL)
    queue.drain()
    assert reviewer.get(url, headers=POLL)["HX-Refresh"] == "true"
    assert reviewer.get(url).context["board"].entries[0].intervals["acc@1"] == [0, 1]


def test_failed_work_is_shown_and_can_be_retried(reviewer, dataset, first, monkeypatch):
    def fail(run, gold):
        raise UserError("The disk is full.")

    monkeypatch.setattr(work, "AT_ONCE", 0)
    get(reviewer, "leaderboard", dataset.pk)
    with monkeypatch.context() as patch:
        patch.setattr(work, "_estimate", fail)
        queue.drain()
    assert "The disk is full." in get(reviewer, "leaderboard", dataset.pk).text
    reviewer.post(reverse("retry-analysis", args=[dataset.pk]))
    get(reviewer, "leaderboard", dataset.pk)
    queue.drain()
    assert Estimate.objects.get().ready


def test_published_figures_stand_only_beside_the_files_own_gold(reviewer, project):
    items = [Instance(f"Frase {n}.", "Frase", 0, ("texto",)) for n in range(368)]
    pinned = DATASETS["tsar-es"].sha256
    whole = storage.create_dataset(project, items, name="TSAR", file_sha256=pinned)
    services.import_output(whole, b"texto\n" * 368, "mine.txt")
    storage.freeze_gold(whole, "Part", {0: ["texto"]})
    assert "PresiUniv run 1" in get(reviewer, "leaderboard", whole.pk).text
    assert "PresiUniv" not in get(reviewer, "leaderboard", whole.pk, gold=2).text


def test_an_uploaded_standard_set_is_recognised(shared, reviewer, project):
    data = (shared / "data/tsar2022/en_test_gold.tsv").read_bytes()
    made = importing.accept(importing.hold(project, reviewer.user, "a.tsv", data), False, name="a")
    assert made.file_sha256 == DATASETS["tsar-en"].sha256
    assert comparing.standard_set(made.golds.get()).key == "tsar-en"


def test_side_by_side_filters_by_outcome(reviewer, dataset, first, second):
    a, b = f"want{first.pk}", f"want{second.pk}"
    assert positions(reviewer, dataset) == [0, 1, 2]
    assert positions(reviewer, dataset, **{a: "right", b: "wrong"}) == [0]
    assert positions(reviewer, dataset, **{a: "wrong", b: "right"}) == [1, 2]
    assert positions(reviewer, dataset, differ="on", metric="potential@3") == [0, 2]
    assert "Choose from two to six" in get(reviewer, "side-by-side", dataset.pk, run=first.pk).text


@pytest.mark.parametrize(
    ("place", "text", "expected"),
    [
        ("sentence", "EL ", [0, 2]),
        ("target", "REMITIRÁ", [2]),
        ("gold", "antigua", [1]),
        ("output", "poco", [0]),
        ("sentence", "%", []),
        ("sentence", "\0x_", []),
    ],
)
def test_side_by_side_searches(reviewer, dataset, first, second, place, text, expected):
    assert positions(reviewer, dataset, **{"in": place, "q": text}) == expected


def test_rankings_are_compared_by_kappa(reviewer, project):
    items = [Instance(f"a {n}", "a", 0, ("a", "b", "c"), ("a", "b", "c")) for n in range(8)]
    ranked = storage.create_dataset(project, items, name="Rankings", language="en")
    for name, cells in (("same", "a\tb\tc"), ("reversed", "c\tb\ta")):
        run = ranked.runs.create(name=name, status=Run.Status.DONE)
        Output.objects.bulk_create(Output(run=run, position=n, candidates=cells) for n in range(8))
    board = get(reviewer, "leaderboard", ranked.pk).context["board"]
    assert [entry.totals for entry in board.rows] == [{"kappa": 1}, {"kappa": -1}]
    assert board.p_values[0, 1] == pytest.approx(2 / 2**8, abs=0.004)
    assert positions(reviewer, ranked, **{f"want{run.pk}": "right"}) == []
    assert len(positions(reviewer, ranked, differ="on")) == 8
    assert "| reversed | -100.0" in download(reviewer, ranked, "scores", "md")
    assert "are for substitutes" in get(reviewer, "run-errors", run.pk).text


def test_an_ablation_turns_each_module_off_once(reviewer, dataset, first):
    base = services.start(dataset, "less", {"neighbours": 5, "weights": {"bf": 0, "wf": 2}})
    for _ in range(2):
        reviewer.post(reverse("ablate-run", args=[base.pk]))
    made = dataset.runs.filter(pk__gt=base.pk).order_by("pk")
    assert [run.settings for run in made] == [
        {"neighbours": 5, "weights": {"bf": 0, "wf": 2, off: 0}} for off in ("wss", "css", "wf")
    ]
    with pytest.raises(UserError, match="needs a system"):
        variants.ablate(first)


def test_a_variant_starts_from_the_runs_own_settings(reviewer, dataset):
    base = services.start(dataset, "less", {"neighbours": 5, "weights": {"wf": 2}})
    form = get(reviewer, "run-variant", base.pk).context["form"]
    data = {field.name: field.value() or "" for field in form} | {"weight_css": 0}
    reviewer.post(reverse("run-variant", args=[base.pk]), data)
    assert dataset.runs.first().settings == {"neighbours": 5, "weights": {"wf": 2, "css": 0}}


def test_the_report_is_one_file_and_its_latex_compiles(reviewer, dataset, first, second, tmp_path):
    dataset.credit = "Ana & <b>Luis</b>, CC BY"
    dataset.save()
    assert get(reviewer, "report-file", dataset.pk, "all", "html").status_code == 302
    queue.drain()
    html = download(reviewer, dataset, "all", "html")
    assert "Ana &amp; &lt;b&gt;Luis" in html and second.signature["sha256"] in html
    assert not any(mark in html for mark in ("<script", "<link", "src=", "href="))
    assert "Examples of the output of second" in html
    assert get(reviewer, "report-file", dataset.pk, "nothing", "md").status_code == 404
    reviewer.cookies["django_language"] = "es"
    assert_compiles(download(reviewer, dataset, "all", "tex"), tmp_path)


def test_the_command_prints_the_same_table(reviewer, dataset, first, second, tmp_path):
    files = {"gold.tsv": get(reviewer, "export-dataset", dataset.pk, "tsv")}
    files |= {f"{run}.tsv": get(reviewer, "export-run", run.pk, "tsv") for run in (first, second)}
    for name, response in files.items():
        (tmp_path / name).write_bytes(response.getvalue())
    get(reviewer, "report", dataset.pk)
    queue.drain()
    paths = [tmp_path / name for name in files]
    for table in ("scores", "tests"):
        command = ["simplifier", "compare", "--format", "md", "--table", table, "--gold", *paths]
        printed = subprocess.check_output([sys.executable, "-m", *command], encoding="utf-8")
        texts = (printed, download(reviewer, dataset, table, "md"))
        ours, theirs = ([x for x in text.splitlines() if "Data:" not in x] for text in texts)
        assert ours == theirs


@pytest.mark.parametrize(
    "view",
    ["leaderboard", "side-by-side", "report", "report-file", "retry-analysis", "ablate-run"]
    + ["run-variant", "run-errors", "run-cases", "run-review", "run-study"],
)
def test_annotators_and_outsiders_are_kept_out(annotator, outsider, dataset, first, view):
    more = {"report-file": ["all", "md"], "run-review": [0]}.get(view, [])
    url = reverse(view, args=[first.pk if "run" in view else dataset.pk, *more])
    assert (annotator.post(url).status_code, outsider.post(url).status_code) == (403, 404)


@pytest.mark.parametrize("view", ["leaderboard", "side-by-side", "report", "run-errors"])
def test_pages_work_without_gold(reviewer, dataset, first, second, view):
    dataset.golds.all().delete()
    page = get(reviewer, view, first.pk if "run" in view else dataset.pk)
    assert ("poco" if view == "side-by-side" else "has no gold") in page.text
