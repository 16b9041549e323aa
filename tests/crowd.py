"""Guests who judge as fast as a running server lets them, each in a thread."""

import random
import re
import secrets
import threading
from concurrent.futures import ThreadPoolExecutor

import requests

from tests.servers import wait_for
from tests.visitor import Visitor, number

MOST_SAVES = 2000  # For each person, so that the load ends by itself.


class Crowd:
    """`saved` has the assignment, key and answer of each save that the server acknowledged."""

    def __init__(self, site, link, people, pause=1):
        self.site, self.link, self.pause = site, link, pause
        self.saved, self.present = [], set()
        self.leaving, self.outage = threading.Event(), threading.Event()
        self.pool = ThreadPoolExecutor(people)
        self.people = [self.pool.submit(self.judge, person) for person in range(people)]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.leaving.set()
        self.pool.shutdown()
        for person in self.people:
            person.result()

    def wait_for_everyone(self):
        """Until each person has saved one more answer."""
        self.present.clear()

        def all_back():
            for person in self.people:
                assert not person.done(), person.result()
            return len(self.present) == len(self.people)

        wait_for(all_back, 300)

    def judge(self, person):
        visitor, chance = Visitor(self.site.url), random.Random(person)
        page = visitor.post(self.link, {"external_id": f"person-{person}"}).text
        for _ in range(MOST_SAVES):
            address = re.findall(r'action="([^"]+)"[^>]* data-saves', page)[0]
            form = {"key": secrets.token_hex(12), "difficulty": chance.randint(1, 5)}
            page = None
            while page is None:  # The page's script sends it again in the same way.
                if self.leaving.wait(chance.uniform(0, 2 * self.pause)):
                    return
                page = self.save(visitor, address, form)
            self.saved.append((number(address), form["key"], {"difficulty": form["difficulty"]}))
            self.present.add(person)

    def save(self, visitor, address, form):
        try:
            return visitor.post(address, form, {"X-Requested-With": "fetch"}).text
        except requests.RequestException:
            if not self.outage.is_set():
                raise
            return None
