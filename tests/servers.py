"""The real product in its own processes, on loopback."""

import os
import re
import signal
import subprocess
import sys
import time

PASSWORD = "una clave muy larga"


def environment(data_dir, **extra):
    inherited = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "CELERY_BROKER_URL")
    kept = {name: value for name, value in os.environ.items() if name not in inherited}
    return {**kept, "LESSWEB_DATA_DIR": str(data_dir), **extra}


def wait_for(check, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return found


class Server:
    """`lessweb serve`. `url` has no final slash, and `first_link` creates the first account."""

    def __init__(self, data_dir, *arguments, **variables):
        data_dir.mkdir(exist_ok=True)
        self.data_dir, self.log = data_dir, data_dir / "serve.log"
        self.env = environment(data_dir, **variables)
        command = [sys.executable, "-m", "lessweb", "serve", "--port", "0", *arguments]
        with self.log.open("w") as out:
            self.process = subprocess.Popen(
                command, env=self.env, stdout=out, stderr=out, start_new_session=True
            )
        wait_for(lambda: "Ctrl-C" in self.log.read_text() or self.process.poll() is not None, 300)
        links = re.findall(r"http://\S+", self.log.read_text())
        assert links, self.log.read_text()
        self.url, self.first_link = links[0].rstrip("/"), links[-1]

    def stop(self):
        """As Ctrl-C does."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(20)
