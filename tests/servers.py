"""The real product in its own processes, on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil

PASSWORD = "una clave muy larga"
LESSWEB = [sys.executable, "-m", "lessweb"]


def environment(data_dir, **extra):
    inherited = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "CELERY_BROKER_URL")
    kept = {name: value for name, value in os.environ.items() if name not in inherited}
    return {**kept, "LESSWEB_DATA_DIR": str(data_dir), **extra}


def wait_for(check, seconds=120, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(pause)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def lessweb(env, *arguments, check=True, **options):
    """Runs one command to its end."""
    command = [*LESSWEB, *map(str, arguments)]
    options = {"capture_output": True, "text": True, "timeout": 300} | options
    done = subprocess.run(command, env=env, **options)
    assert not check or done.returncode == 0, done.stderr
    return done


def running(processes):
    alive = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            alive += [process] * (
                process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
            )
    return alive


class Process:
    """A command in a process group of its own, which writes to the file `log`."""

    def __init__(self, command, log, **options):
        self.log = log
        with log.open("w") as out:
            self.process = subprocess.Popen(
                command, stdout=out, stderr=out, start_new_session=True, **options
            )

    def wait_for(self, check, seconds=300):
        """Fails at once, with the log, if the process ends first."""

        def alive_and_checked():
            assert self.process.poll() is None, self.log.read_text()
            return check()

        return wait_for(alive_and_checked, seconds)

    def stop(self, how=signal.SIGINT):
        """As Ctrl-C does."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
        return self.process.wait(60)

    def kill(self):
        """Waits for its children too: SQLite recovers a last commit only once all are gone."""
        children = []
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(self.process.pid).children(recursive=True)
        self.stop(signal.SIGKILL)
        wait_for(lambda: not running(children))


class Server(Process):
    """`lessweb serve`. `url` has no final slash, and `first_link` creates the first account."""

    def __init__(self, data_dir, *arguments, **variables):
        data_dir.mkdir(exist_ok=True)
        self.data_dir, self.env = data_dir, environment(data_dir, **variables)
        command = [*LESSWEB, "serve", "--port", "0", *arguments]
        super().__init__(command, data_dir / "serve.log", env=self.env)
        self.wait_for(lambda: "Ctrl-C" in self.log.read_text())
        links = re.findall(r"https?://\S+", self.log.read_text().partition("LeSS Web is at")[2])
        self.url, self.first_link = links[0].rstrip("/"), links[-1]

    def children(self, word):
        """Those of its own processes that have this word in their command."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                found += [child] * (word in child.cmdline())
        return found
