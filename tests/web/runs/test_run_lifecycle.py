import pytest

from lessweb.datasets import storage
from lessweb.jobs import queue
from lessweb.jobs.models import Job
from lessweb.runs import scoring, services
from lessweb.runs.models import Run
from simplifier import api
from simplifier.pipeline.scorers.wf import WordFrequency


@pytest.fixture
def run(dataset, monkeypatch):
    monkeypatch.setattr(services, "CHUNK", 1)
    return services.start(dataset, "less")


def finish(run):
    queue.drain()
    run.refresh_from_db()
    return list(run.outputs.order_by("position").values_list("candidates", flat=True))


def test_a_runs_output_and_scores_are_the_librarys(run, dataset):
    gold = dataset.golds.get()
    instances = list(storage.all_instances(dataset, gold))
    words = [result.words for result in api.simplify_all(instances, "less")]
    assert finish(run) == ["\t".join(found) for found in words]
    assert scoring.score_of(run, gold).totals == pytest.approx(
        api.evaluate(instances, words).values
    )
    assert run.signature["system"] == "less"


def test_the_page_says_when_no_worker_is_alive(run, owner):
    assert "lessweb worker" in owner.get(run.get_absolute_url()).text


def test_a_cancelled_run_drops_work_in_flight_and_resumes_on_retry(run, owner):
    queue.perform(queue.claim("one"))
    in_flight = queue.claim("one")
    owner.post(f"/runs/{run.pk}/cancel/")
    queue.perform(in_flight)
    assert len(finish(run)) == 1 and run.status == Run.Status.CANCELLED
    assert "no scores" in owner.get(run.get_absolute_url()).text
    owner.post(f"/runs/{run.pk}/retry/")
    owner.post(f"/runs/{run.pk}/retry/")
    assert Job.objects.count() == 2
    assert len(finish(run)) == run.done == 3 and run.status == Run.Status.DONE


def test_a_chunk_done_twice_is_stored_once(run):
    job = queue.claim("one")
    queue.perform(job)
    queue.perform(job)
    assert len(finish(run)) == run.done == 3


def test_a_short_run_does_not_wait_for_a_long_one(run, dataset):
    queue.perform(queue.claim("one"))
    later = services.start(dataset, "less")
    assert queue.claim("one").group == later.job_group


def test_one_failing_instance_is_recorded_and_the_run_ends(run, owner, monkeypatch):
    def score(self, context, candidates):
        return [1 / (context.word != "vetusta")] * len(candidates)

    monkeypatch.setattr(WordFrequency, "score", score)
    assert [bool(text) for text in finish(run)] == [True, False, True]
    assert (run.status, run.failed) == (Run.Status.DONE, 1)
    assert "ZeroDivisionError" in owner.get(run.get_absolute_url()).text


def test_a_missing_resource_fails_the_run_with_its_reason(dataset, owner):
    run = services.start(dataset, "less", {"vectors": "gone"})
    assert finish(run) == [] and run.status == Run.Status.FAILED
    assert "“gone”" in owner.get(run.get_absolute_url()).text
    assert not Job.objects.exists()


def test_the_form_stores_only_changed_settings(dataset, owner):
    owner.post(
        f"/datasets/{dataset.pk}/run/less/", {"neighbours": 30, "weight_bf": 0, "weight_wf": 1}
    )
    assert Run.objects.get().settings == {"weights": {"bf": 0}}


def test_a_system_is_not_offered_for_another_language(dataset, owner):
    dataset.language = "pt"
    dataset.save()
    assert owner.post(f"/datasets/{dataset.pk}/run/less/").status_code == 404


def test_imported_output_counts_a_missing_line_as_a_miss(dataset):
    run, unmatched = services.import_output(
        dataset, b"El plazo es exiguo.\texiguo\tcorto\n", "a.tsv"
    )
    score = scoring.score_of(run, dataset.golds.get())
    assert (score.missing, list(unmatched)) == (2, [])
    assert score.totals["acc@1"] == pytest.approx(1 / 3)


def test_only_reviewers_and_owners_reach_a_run(run, reviewer, annotator, outsider, client):
    codes = [
        c.get(run.get_absolute_url()).status_code for c in (reviewer, annotator, outsider, client)
    ]
    assert codes == [200, 403, 404, 302]
