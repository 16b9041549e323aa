"""Throw-away PostgreSQL and Redis servers on loopback. To run any command against them:

python -m tests.services .venv/bin/pytest tests/web
"""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.servers import Process, free_port

USER, PASSWORD = "lessweb", "not0for0the0log"


def program(name):
    """Its path. Without it a test is skipped, or fails in CI."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    path = shutil.which(name, path=os.pathsep.join([*debian, os.environ["PATH"], "/usr/sbin"]))
    return path or (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no {name}")


def succeeds(*command):
    return subprocess.run(command, capture_output=True).returncode == 0


class Postgres:
    def __init__(self):
        initdb, self.port = program("initdb"), free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="lessweb-postgres-"))
        self.options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        (self.folder / "password").write_text(PASSWORD)
        command = [initdb, "data", "-U", USER, "--pwfile=password", "--auth=scram-sha-256"]
        # Unlike SQLite, it sorts by the rules of a language, as most real servers do.
        command += ["-EUTF8", "--locale=C.UTF-8", "--locale-provider=icu", "--icu-locale=en-US"]
        subprocess.run([*command, "--no-sync"], check=True, capture_output=True, **self.options)
        self.start()

    def start(self):
        command = [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port)]
        command += ["-k", "", "-F"]  # No socket file, and no fsync: no test cuts the power.
        self.server = Process(command, self.folder / "log", **self.options)
        ready = [program("pg_isready"), "-h", "127.0.0.1", "-p", str(self.port)]
        self.server.wait_for(lambda: succeeds(*ready))

    def stop(self):
        self.server.process.send_signal(signal.SIGINT)
        self.server.process.wait(120)

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, name="postgres"):
        return f"postgres://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self, name=None):
        name = name or f"test_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis:
    def __init__(self, arguments=("--save", "")):
        self.command, self.port = [program("redis-server"), *arguments], free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="lessweb-redis-"))
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        command = [*self.command, "--bind", "127.0.0.1", "--port", str(self.port)]
        self.server = Process(command, self.folder / "log", cwd=self.folder)
        self.server.wait_for(lambda: succeeds(program("redis-cli"), "-p", str(self.port), "ping"))

    def stop(self):
        self.server.kill()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)


if __name__ == "__main__":
    with closing(Postgres()) as postgres, closing(Redis()) as redis:
        stack = {"DATABASE_URL": postgres.url(), "CELERY_BROKER_URL": redis.url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | stack).returncode)
