"""`lessweb serve` itself. test_runs.py sees it replace a worker."""

import signal
import socket
from contextlib import closing

import psutil
import pytest

from lessweb.commands.serve import listen
from tests.installation import Installation
from tests.servers import environment, free_port, lessweb, running, wait_for
from tests.services import PASSWORD
from tests.visitor import Visitor, rows


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with closing(Installation(tmp_path_factory.mktemp("serve"))) as site:
        yield site


def family(site):
    return psutil.Process(site.server.process.pid).children(recursive=True)


@pytest.mark.parametrize("how", ["Ctrl-C", "terminate"])
def test_it_stops_cleanly_in_the_middle_of_a_run(site, how):
    site.start()
    if how == "Ctrl-C" or not hasattr(site, "owner"):
        site.sign_up().owner.start_run(site.owner.upload(rows(20_000)))
    site.wait_until(f"SELECT done > {site.value('SELECT done FROM runs_run')} FROM runs_run")
    processes = family(site)
    if how == "Ctrl-C":
        site.server.stop()
    else:
        site.server.process.terminate()
    assert site.server.process.wait(60) == 0 and "Traceback" not in site.log
    wait_for(lambda: not running(processes))
    assert site.value("SELECT done = (SELECT COUNT(*) FROM runs_output) FROM runs_run")


def test_killed_alone_it_leaves_no_process_on_its_port(site):
    Visitor(site.start().url).get("/health/live/")
    processes = family(site)
    site.server.process.send_signal(signal.SIGKILL)
    wait_for(lambda: not running(processes))
    socket.create_server(("127.0.0.1", site.port)).close()


def test_it_ends_with_an_error_if_the_web_server_dies(site):
    site.start(workers=0)
    wait_for(lambda: site.server.children("gunicorn"))[0].terminate()
    assert site.server.process.wait(60) == 1 and "The web server stopped" in site.log


def test_a_port_in_use_is_reported_before_anything_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = lessweb(environment(tmp_path), "serve", "--port", port, check=False)
    assert done.returncode == 1 and "Choose another with --port" in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("DATABASE_URL", "mysql://me:hidden@127.0.0.1/x", "must be like postgres://"),
        ("DATABASE_URL", "postgres://me:hid/den@127.0.0.1/x", "percent-encoded"),
        ("LESSWEB_URL", "less.example.org", "must be like https://"),
        ("LESSWEB_URL", "https://example.org/less/", "with no path"),
        ("LESSWEB_PROXIES", "yes", "whole number"),
    ],
)
def test_a_wrong_setting_is_refused_in_one_line(tmp_path, name, value, said):
    done = lessweb(environment(tmp_path, **{name: value}), "serve", "--port", 0, check=False)
    assert done.returncode == 1 and said in done.stderr
    assert len(done.stderr.splitlines()) == 1 and "hid" not in done.stderr


def test_a_database_that_refuses_is_reported_without_its_password(tmp_path, postgres):
    env = environment(tmp_path, DATABASE_URL=postgres.url("absent"))
    done = lessweb(env, "serve", "--port", 0, check=False)
    assert done.returncode == 1 and "Cannot reach the database" in done.stderr
    assert "Traceback" not in done.stderr and PASSWORD not in done.stderr


def test_if_the_resources_cannot_be_had_it_says_so_and_frees_the_port(tmp_path):
    (tmp_path / "file").touch()
    env, port = environment(tmp_path, SIMPLIFIER_RESOURCES=f"{tmp_path}/file/x"), free_port()
    done = lessweb(env, "serve", "--port", port, check=False)
    assert done.returncode == 1 and "could not be changed" in done.stderr
    socket.create_server(("127.0.0.1", port)).close()


def test_a_connection_made_before_the_web_server_starts_is_not_delayed():
    with (
        listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
