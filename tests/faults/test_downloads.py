"""A process that is stopped while it downloads. tests/resources has downloads that break."""

import signal
import socket
import sys

import pytest

from simplifier.resources import store
from simplifier.resources.ngrams import NgramTable
from tests.servers import Process, environment

INSTALL = """
import dataclasses, signal, sys
from simplifier import cli
from simplifier.resources.catalogue import CATALOGUE
name = "en-simplewiki"
CATALOGUE[name] = dataclasses.replace(CATALOGUE[name], source=sys.argv[1], sha256=None)
sys.argv[1:] = ["resources", "install", name]
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell ignores it in the background.
cli.main()
"""
COUNTS = b"house 2\n" * 100_000


def install(listener, tmp_path, sent):
    """Starts the command, and answers it with the first bytes of the file."""
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/counts.txt"
    env = environment(tmp_path, no_proxy="127.0.0.1")
    command = Process([sys.executable, "-c", INSTALL, url], tmp_path / "log", env=env)
    connection, _ = listener.accept()
    connection.recv(65536)
    connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % len(COUNTS))
    connection.sendall(COUNTS[:sent])
    return command, connection


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_it_leaves_no_resource_and_the_next_try_works(tmp_path, monkeypatch, how):
    monkeypatch.setenv("SIMPLIFIER_RESOURCES", str(folder := tmp_path / "resources"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(120)
        command, connection = install(listener, tmp_path, len(COUNTS) // 2)
        with connection:
            command.wait_for(lambda: any(f.stat().st_size for f in folder.rglob("counts.txt")))
            assert command.stop(how) != 0
        assert [resource.name for resource in store.installed() if not resource.shipped] == []
        assert how == signal.SIGKILL or list(folder.iterdir()) == []
        command, connection = install(listener, tmp_path, len(COUNTS))
        with connection:
            assert command.process.wait(120) == 0, command.log.read_text()
    assert NgramTable.load("en-simplewiki").count("house") == 200_000
