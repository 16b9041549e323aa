"""Whatever happens to the processes, a run ends with the output of an undisturbed one."""

from contextlib import closing

import pytest

from lessweb.runs.services import CHUNK
from tests.installation import Installation
from tests.servers import wait_for
from tests.visitor import number, rows

SIZE = 10 * CHUNK


@pytest.fixture(scope="module")
def site(stack, tmp_path_factory):
    with closing(Installation(tmp_path_factory.mktemp("runs"), *stack)) as site:
        site.start(workers=2).sign_up()
        site.dataset = site.owner.upload(rows(SIZE))
        site.undisturbed = result(site, site.owner.start_run(site.dataset))
        yield site


def result(site, run):
    """The export, each module's values, the scores and the counts."""
    output, where = site.owner.output(run), f"WHERE run_id = {number(run)}"
    assert len(output.splitlines()) == SIZE
    return (
        output,
        site.sql(f"SELECT packed_trace FROM runs_output {where} ORDER BY position"),
        site.sql(f"SELECT totals, packed_rows FROM runs_score {where}"),
        site.sql(f"SELECT done, failed, signature FROM runs_run WHERE id = {number(run)}"),
    )


def done(site, run):
    return site.value(f"SELECT done FROM runs_run WHERE id = {number(run)}")


@pytest.fixture
def run(site):
    """One that is under way."""
    run = site.owner.start_run(site.dataset)
    wait_for(lambda: done(site, run), 300)
    return run


def busy_worker(site):
    held = site.sql("SELECT worker FROM jobs_job WHERE worker <> ''")
    pids = {int(name.split(":")[-2]) for (name,) in held}
    return next((child for child in site.server.children("worker") if child.pid in pids), None)


def test_a_chunk_that_two_workers_do_is_stored_once(site, run):
    def offer_again():
        site.sql("UPDATE jobs_job SET worker = '' WHERE attempts = 1 AND worker <> ''")
        return "done by another worker" in site.log or done(site, run) == SIZE

    wait_for(offer_again, 300)
    assert result(site, run) == site.undisturbed
    wait_for(lambda: "done by another worker" in site.log)
    assert "Traceback" not in site.log


def test_a_long_run_holds_up_neither_a_short_one_nor_the_editor(site):
    owner = site.owner
    short, large = owner.upload(rows(5)), owner.upload(rows(200 * CHUNK))
    long = owner.start_run(large)
    wait_for(lambda: done(site, long) >= 2 * CHUNK, 300)
    assert len(owner.output(owner.start_run(short)).splitlines()) == 5
    text = "El plazo es exiguo. Viven en una vetusta casa.\n\n" * 300  # Too long to mark at once.
    document = owner.submit(f"{owner.project}documents/", {"text": text})
    site.wait_until("SELECT marked = size FROM editor_document")
    assert "vetusta" in owner.get(document).text and "Job document:" in site.log
    assert done(site, long) < 100 * CHUNK
    owner.submit(f"{long}cancel/")


def test_a_killed_worker_is_replaced_and_its_chunk_done_again(site, run):
    (victim := wait_for(lambda: busy_worker(site))).kill()
    assert done(site, run) < SIZE
    assert result(site, run) == site.undisturbed
    wait_for(lambda: len(set(site.server.children("worker")) - {victim}) == 2)


@pytest.mark.parametrize("stack", ["postgresql"], indirect=True)
def test_redis_restarts_and_loses_every_message(site, run):
    site.redis.stop()
    assert done(site, run) < SIZE
    unannounced = site.owner.start_run(site.owner.upload(rows(3)))
    health = site.owner.get("/health/ready/").json()
    site.redis.start()
    assert (health["ready"], health["broker"]) == (True, False)
    assert result(site, run) == site.undisturbed
    assert len(site.owner.output(unannounced).splitlines()) == 3
    assert site.owner.output(site.owner.start_run(site.owner.upload(rows(3))))


@pytest.mark.parametrize("stack", ["postgresql"], indirect=True)
def test_postgresql_restarts(site, run):
    site.postgres.stop()
    try:
        live, ready = (
            site.owner.get(f"/health/{name}/", status=None) for name in ("live", "ready")
        )
        page = site.owner.get("/", status=None)
        wait_for(lambda: "Lost the database" in site.log)
    finally:
        site.postgres.start()
    assert (live.status_code, ready.status_code, page.status_code) == (200, 503, 500)
    assert "What you had saved is safe" in page.text
    assert result(site, run) == site.undisturbed


def test_the_whole_server_is_killed_and_started_again(site, run):
    site.server.kill()
    assert done(site, run) < SIZE
    site.start(workers=2)
    assert result(site, run) == site.undisturbed
