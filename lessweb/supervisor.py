"""Keeps the web server and the workers running, and stops them together."""

import logging
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress

from simplifier.messages import UserError

logger = logging.getLogger(__name__)
GRACE_SECONDS = 5
RESTART_SECONDS = 2


def supervise(web: Sequence[str], workers: Sequence[Sequence[str]], listener: int) -> None:
    """Returns on Ctrl-C or a request to terminate. A worker that dies is started again."""
    stops: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _frame: stops.append(received))
    server = subprocess.Popen(web, pass_fds=[listener])
    running = [subprocess.Popen(command) for command in workers]
    last_restart = time.monotonic()
    try:
        while not stops and server.poll() is None:
            for index, process in enumerate(running):
                if process.poll() is not None and time.monotonic() > last_restart + RESTART_SECONDS:
                    logger.warning(
                        "A worker ended (code %s). Starting another.", process.returncode
                    )
                    running[index] = subprocess.Popen(workers[index])
                    last_restart = time.monotonic()
            time.sleep(0.1)
    finally:
        _stop([server, *running])
    if not stops:
        raise UserError("The web server stopped. The lines above say why.")


def _stop(processes: Sequence[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
        process.kill()  # Safe at any point: an unfinished job stays in the database.
        process.wait()
