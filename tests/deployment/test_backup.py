import gzip
import subprocess
import sys
from contextlib import closing

import pytest
from django.apps import apps

from lessweb.backup import restoring
from simplifier.limits import MEGABYTE
from tests.crowd import Crowd
from tests.deployment.record import RELEASES
from tests.installation import Installation
from tests.servers import LESSWEB
from tests.visitor import rows

RECORD = RELEASES / "0.1.0" / "backup.gz"


@pytest.fixture(scope="module")
def site(stack, tmp_path_factory):
    """It holds data, and is not running."""
    site = Installation(tmp_path_factory.mktemp("backup"), *stack)
    site.command("restore", RECORD)
    return site


def refusal(site, *arguments):
    done = site.command(*arguments, check=False)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def test_a_backup_taken_while_people_judge_moves_them_to_the_other_database(
    stack, postgres, tmp_path
):
    old = Installation(tmp_path / "old", *stack)
    new = Installation(tmp_path / "new", None if stack else postgres)
    with closing(old), closing(new):
        owner = old.start(workers=0).sign_up().owner
        link = owner.start_study(owner.upload(rows(20_000)), 2)
        with Crowd(old, link, people=6, pause=0.01) as crowd:
            for _ in range(3):
                crowd.wait_for_everyone()
            acknowledged = list(crowd.saved)
            command = [*LESSWEB, "backup", "-"]
            with subprocess.Popen(command, env=old.env, stdout=subprocess.PIPE) as backup:
                # The full pipe holds the backup midway, for as long as it takes everyone to save.
                start = backup.stdout.read(1000)
                crowd.wait_for_everyone()
                assert backup.poll() is None
                data = start + backup.stdout.read()
        assert backup.returncode == 0
        old.close()
        new.command("restore", "-", input=data, text=False)
        new.check_judgments(acknowledged, 2)
        assert new.value("SELECT COUNT(*) FROM studies_judgment") < len(crowd.saved)
        owner.url = new.start(workers=0).url
        assert "Lectura fácil" in owner.get("/").text  # Still signed in.
        with Crowd(new, link, people=6, pause=0.01) as again:
            again.wait_for_everyone()
        assert new.value("SELECT COUNT(*) FROM studies_participant") == 6


def test_replacing_an_installation_with_its_own_backup_changes_no_value(site, tmp_path):
    before, file = site.contents(), tmp_path / "backup.gz"
    site.command("backup", file)
    site.sql("UPDATE projects_project SET name = 'cambiado'")
    assert "add --replace" in refusal(site, "restore", file)
    assert site.value("SELECT MIN(name) FROM projects_project") == "cambiado"
    site.command("restore", file, "--replace")
    assert site.contents() == before
    assert (file.stat().st_mode & 0o777, list(tmp_path.iterdir())) == (0o600, [file])


def test_a_bad_backup_changes_nothing_even_with_replace(site, tmp_path):
    whole, file = RECORD.read_bytes(), tmp_path / "bad.gz"
    text, before = gzip.decompress(whole), site.contents()
    orphan = text.replace(b'\n[1,"recordforannotator"', b'\n[99,"recordforannotator"')
    for data, said in {
        whole[:-4]: "not a whole backup",
        gzip.compress(text[: text.rindex(b'{"rows"')]): "not a whole backup",
        gzip.compress(text.replace(b"0001_initial", b"9999_later")): "newer release",
        gzip.compress(orphan): "database refused",
    }.items():
        file.write_bytes(data)
        assert said in refusal(site, "restore", file, "--replace")
    assert site.contents() == before


@pytest.mark.parametrize("stack", ["sqlite"], indirect=True)
def test_a_running_installation_is_not_replaced(site):
    site.sql("UPDATE jobs_worker SET seen_at = '2999-01-01 00:00:00'")
    said = refusal(site, "restore", RECORD, "--replace")
    site.sql("DELETE FROM jobs_worker")
    assert "is running" in said


def test_no_file_is_overwritten_unasked_or_by_a_backup_that_failed(tmp_path):
    (file := tmp_path / "notes").write_text("mine")
    unused = Installation(tmp_path / "data")
    assert "add --replace" in refusal(unused, "backup", file)
    assert "no installation" in refusal(unused, "backup", file, "--replace")
    assert file.read_text() == "mine" and sorted(tmp_path.iterdir()) == [unused.folder, file]


def peak_memory(site, *arguments):
    """Measured from a small process, since a child starts with its parent's peak."""
    script = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True);"
    script += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    command = [sys.executable, "-c", script, *LESSWEB, *arguments]
    said = subprocess.check_output(command, env=site.env).split()[-1]
    return int(said) * (1 if sys.platform == "darwin" else 1024)


def test_memory_does_not_grow_with_the_data(site, tmp_path):
    def peaks():
        file = tmp_path / "backup.gz"
        return [peak_memory(site, verb, file, "--replace") for verb in ("backup", "restore")]

    small = peaks()
    site.sql(
        "WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 100100) "
        "INSERT INTO datasets_item (dataset_id, position, sentence, target, start, options) "
        f"SELECT 1, i, '{'palabra ' * 125}', 'palabra', 0, '' FROM n"  # 100 MB in all.
    )
    assert max(large - before for large, before in zip(peaks(), small, strict=True)) < 30 * MEGABYTE
    assert (
        site.sql("DELETE FROM datasets_item WHERE position >= 100 RETURNING 1") == [(1,)] * 100_001
    )


def test_every_kind_of_field_is_one_that_backups_are_known_to_carry():
    """For a new kind, see to `archive._as_text` and `restoring.DECODERS`."""
    models = apps.get_models(include_auto_created=True)
    kinds = {field.get_internal_type() for model in models for field in model._meta.local_fields}
    plain = ("Auto", "Integer", "Float", "Boolean", "Char", "Text", "JSON", "Date", "OneToOne")
    known = ("ForeignKey", *restoring.DECODERS, *(f"{name}Field" for name in plain))
    assert [kind for kind in kinds if not kind.endswith(known)] == []
