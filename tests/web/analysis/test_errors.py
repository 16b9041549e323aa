import pytest
from django.urls import reverse
from django.utils import timezone

from lessweb.analysis import judging, reviews, work
from lessweb.analysis.findings import Findings
from lessweb.analysis.models import Sorting
from lessweb.datasets import storage
from lessweb.jobs import queue
from lessweb.jobs.models import Job
from lessweb.runs import sample, scoring, services
from simplifier import formats
from simplifier.evaluation import metrics
from simplifier.evaluation.errors import Sorter
from simplifier.messages import UserError


@pytest.fixture
def gold(dataset):
    return dataset.golds.get()


def findings(run, gold):
    work.sorting(run, gold)
    queue.drain()
    return Findings(run, gold, work.sorting(run, gold), judging.verdicts(run.dataset))


def answer(study, user, yes):
    """One person says the same of every word."""
    person = study.participants.create(user=user, pseudonym="P1")
    times = dict.fromkeys(("claimed_at", "expires_at"), timezone.now())
    for unit in study.units.all():
        said = dict.fromkeys(unit.words, dict.fromkeys(("meaning", "grammar", "simpler"), yes))
        person.assignments.create(
            study=study,
            unit=unit,
            number=unit.index,
            state="answered",
            answer={"verdicts": said},
            **times,
        )
    study.revision += 1
    study.save()


def test_each_bar_opens_as_many_instances_as_it_counts(reviewer, first, monkeypatch):
    monkeypatch.setattr(work, "CHUNK", 2)
    url = reverse("run-errors", args=[first.pk])
    assert "Working on it" in reviewer.get(url).text
    queue.drain()
    context = reviewer.get(url).context
    assert {bar.label: bar.value for bar in context["charts"][0].bars} == {
        "In gold": 1,
        "Right lemma in the wrong form": 1,
        "Not in gold, not yet judged": 1,
    }
    for bar in (bar for chart in context["charts"] for bar in chart.bars):
        assert len(reviewer.get(bar.url).context["cases"]) == bar.value
    for bar in (bar for chart in context["slices"] for bar in chart.bars):
        cases = reviewer.get(bar.url).context["cases"]
        assert sum(case.category == "right" for case in cases) / len(cases) == bar.value
    assert not Job.objects.exists()


@pytest.mark.parametrize("system", ["less", "less-plus"])
def test_a_traced_run_names_the_module_that_ranked_gold_too_low(project, system, monkeypatch):
    monkeypatch.setattr(work, "CHUNK", 7)
    instances = formats.read_instances(sample.FILE.read_bytes()).strict()
    dataset = storage.create_dataset(project, instances, name="Sample")
    run = services.start(dataset, system)
    queue.drain()
    run.refresh_from_db()
    outputs = scoring.candidates_at(run, range(dataset.size))
    lists = {at: metrics.ranked(instances[at].target, words) for at, words in outputs.items()}
    last = {at: words[-1:] for at, words in lists.items() if len(words) > 5}
    found = findings(run, storage.freeze_gold(dataset, "Last", last))
    assert found.counts("cause") == {"ranked-low": len(last)}
    for case in found.cases(list(last)):
        trace = run.outputs.get(position=case.position).trace
        weighed = Sorter("es").sort(case.instance, case.candidates, trace=trace)
        assert (case.lost, case.culprit) == (last[case.position][0], weighed.culprit)
        assert case.culprit in trace["modules"]
    lacking = findings(run, storage.freeze_gold(dataset, "Absent", dict.fromkeys(last, ["zzz"])))
    assert lacking.counts("stage").keys() - {"resources"} == {"generation"}


def test_instances_without_gold_are_left_out(reviewer, dataset, first):
    found = findings(first, storage.freeze_gold(dataset, "Part", {1: ["viejas"]}))
    assert found.counts("category") == {"right": 1}
    for position in (0, 99):
        url = reverse("run-review", args=[first.pk, position], query={"gold": 2})
        assert reviewer.get(url).status_code == 404


def test_work_for_a_deleted_run_is_dropped(first, gold):
    work.sorting(first, gold)
    services.delete(first)
    queue.drain()
    assert not Job.objects.exists() and not Sorting.objects.exists()


def test_the_latest_review_decides_and_a_comment_does_not(reviewer, first, gold):
    findings(first, gold)
    url = reverse("run-review", args=[first.pk, 2])
    reviewer.post(url, {"category": "meaning", "cause": "not-listed"})
    reviewer.post(url, {"category": "too-general", "cause": "never-generated"})
    reviewer.post(url, {"category": "right", "comment": "<i>Dudo</i>", "only-comment": ""})
    [case] = findings(first, gold).cases([2])
    assert (case.category, case.automatic, case.stage) == ("too-general", "unjudged", "generation")
    assert "&lt;i&gt;Dudo" in reviewer.get(url).text
    assert "Write a comment" in reviewer.post(url, {"category": "right", "only-comment": ""}).text
    assert first.reviews.count() == 3


def test_a_new_category_is_shared_by_the_project(reviewer, first, second, gold):
    reviews.add(first, gold, 2, reviewer.user, new_category="Muy  formal")
    reviews.add(second, gold, 0, reviewer.user, new_category="muy formal ")
    assert findings(second, gold).counts("category") == {"right": 2, "own:Muy formal": 1}
    assert reviews.add(first, gold, 2, None, new_category="too GENERAL").category == "too-general"
    with pytest.raises(UserError, match="no such category"):
        reviews.add(first, gold, 2, reviewer.user, category="own:Nada")


def test_only_unmatched_top_candidates_are_sent_and_only_once(reviewer, first, gold):
    study = judging.send(first, gold, depth=2)
    assert {unit.position: unit.words for unit in study.units.all()} == {
        1: ("viejas",),
        2: ("dará",),
    }
    url = reverse("run-study", args=[first.pk])
    assert "already been sent" in reviewer.post(url, {"depth": 1, "most": 5}, follow=True).text
    assert "greater than or equal" in reviewer.post(url, {"depth": 0, "most": 5}, follow=True).text
    assert judging.studies(first.dataset).count() == 1


def test_accepted_words_raise_the_adjusted_score_and_leave_gold_alone(
    reviewer, first, second, gold
):
    before = list(storage.all_instances(first.dataset, gold))
    study = judging.send(first, gold, most=1)
    assert judging.adjusted(first, gold, judging.verdicts(first.dataset)) is None
    answer(study, reviewer.user, True)
    found = findings(first, gold)
    rows = {key: both for key, _, *both in judging.adjusted(first, gold, found.verdicts).rows}
    assert rows["acc@1"] == pytest.approx([1 / 3, 2 / 3])
    assert rows["acc@1@top1"] == pytest.approx([1 / 3, 1 / 3])
    assert found.counts("category")["accepted"] == found.counts("stage")["gold"] == 1
    assert judging.adjusted(second, gold, found.verdicts) is None
    assert list(storage.all_instances(first.dataset, first.dataset.golds.get())) == before


def test_rejected_words_change_no_score(reviewer, first, gold):
    answer(judging.send(first, gold), reviewer.user, False)
    found = findings(first, gold)
    assert found.counts("category") == {"right": 1, "wrong-form": 1, "rejected": 1}
    adjusted = judging.adjusted(first, gold, found.verdicts)
    assert adjusted.judged == 2
    assert all(strict == human for _, _, strict, human in adjusted.rows)
