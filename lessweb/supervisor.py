"""Keeps the web server and the workers running, and stops them together."""

import ctypes
import logging
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from simplifier.messages import UserError

logger = logging.getLogger(__name__)
GRACE_SECONDS = 5
RESTART_SECONDS = 2
PR_SET_PDEATHSIG = 1
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def supervise(
    web: Sequence[str], workers: Sequence[Sequence[str]], listener: int, prepare: Callable[[], None]
) -> None:
    """Returns on Ctrl-C or a request to terminate. A worker that dies is started again.

    Pages are served while `prepare` fetches what the workers need.
    """
    stops: list[int] = []
    running: list[subprocess.Popen[bytes]] = []
    server = _start(web, listener)
    try:
        for number in STOP_SIGNALS:  # These interrupt a download.
            signal.signal(number, signal.default_int_handler)
        try:
            prepare()
            for number in STOP_SIGNALS:
                signal.signal(number, lambda received, _frame: stops.append(received))
        except KeyboardInterrupt:
            return
        running += map(_start, workers)
        last_restart = time.monotonic()
        while not stops and server.poll() is None:
            for index, process in enumerate(running):
                if process.poll() is not None and time.monotonic() > last_restart + RESTART_SECONDS:
                    logger.warning(
                        "A worker ended (code %s). Starting another.", process.returncode
                    )
                    running[index] = _start(workers[index])
                    last_restart = time.monotonic()
            time.sleep(0.1)
    finally:
        _stop([server, *running])
    if not stops:
        raise UserError("The web server stopped. The lines above say why.")


def _start(command: Sequence[str], *files: int) -> subprocess.Popen[bytes]:
    """On Linux it is told to stop if this process is killed, so that the port is set free."""

    def follow_parent() -> None:
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)

    return subprocess.Popen(command, pass_fds=files, preexec_fn=follow_parent)


def _stop(processes: Sequence[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
        process.kill()  # Safe at any point: an unfinished job stays in the database.
        process.wait()
