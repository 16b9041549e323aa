from contextlib import closing

from tests.crowd import Crowd
from tests.installation import Installation
from tests.visitor import number, rows

PEOPLE, PER_ITEM, IMPORTED = 50, 3, 100_000


def test_fifty_people_judge_during_an_import_a_run_and_a_crash(stack, tmp_path):
    with closing(Installation(tmp_path / "data", *stack)) as site:
        owner = site.start().sign_up().owner
        dataset = owner.upload(rows(60_000))
        link = owner.start_study(dataset, PER_ITEM)
        run = number(owner.start_run(dataset))
        progress = f"FROM runs_run WHERE id = {run} AND status = 'running'"
        with Crowd(site, link, PEOPLE) as crowd:
            crowd.wait_for_everyone()
            before = site.wait_until(f"SELECT SUM(done) {progress}"), len(crowd.saved)
            imported = number(owner.upload(rows(IMPORTED)))
            assert len(crowd.saved) > before[1]
            crowd.wait_for_everyone()
            site.wait_until(f"SELECT SUM(done) > {before[0]} {progress}")

            crowd.outage.set()
            site.server.kill()
            site.check_judgments(list(crowd.saved), PER_ITEM)
            done = site.value(f"SELECT SUM(done) {progress}")
            site.start()
            crowd.wait_for_everyone()
        site.wait_until(f"SELECT SUM(done) > {done} {progress}")
        site.check_judgments(crowd.saved, PER_ITEM)
        items = site.value(f"SELECT COUNT(*) FROM datasets_item WHERE dataset_id = {imported}")
        assert items == IMPORTED
        assert [line for line in site.log.splitlines() if "ERROR" in line or "locked" in line] == []
