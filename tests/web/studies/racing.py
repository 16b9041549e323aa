from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def at_once(actions):
    """Each in its own thread, with its own database connection."""
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
