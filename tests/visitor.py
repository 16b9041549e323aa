"""A person at a running server, who sends the forms that a browser would."""

import re
from itertools import cycle, islice
from pathlib import Path

import requests

from tests.servers import PASSWORD, wait_for

SAMPLE = Path(__file__).parents[1] / "lessweb" / "runs" / "sample.tsv"


def rows(count):
    """A dataset of different sentences, each with its votes."""
    lines = islice(cycle(SAMPLE.read_text(encoding="utf-8").splitlines()), count)
    return "".join(
        line.replace("\t", f" ({n})\t", 1) + "\n" for n, line in enumerate(lines)
    ).encode()


def number(path):
    return int(re.findall(r"\d+", path)[0])


class Visitor:
    def __init__(self, url, verify=True):
        self.url, self.session = url, requests.Session()
        self.session.trust_env, self.session.verify = False, verify
        # A server may close an idle connection just as it is used again. Browsers retry that.
        self.session.headers["Connection"] = "close"

    def send(self, method, path, status=200, **options):
        address = path if "://" in path else self.url + path
        response = self.session.request(method, address, timeout=240, **options)
        assert status in (None, response.status_code), f"{response.status_code} at {path}"
        return response

    def get(self, path, **options):
        return self.send("GET", path, **options)

    def post(self, path, data=None, headers=None, **options):
        if "csrftoken" not in self.session.cookies:
            self.get("/sign-in/")
        safe = {"X-CSRFToken": self.session.cookies["csrftoken"], "Origin": self.url}
        return self.send("POST", path, data=data, headers=safe | (headers or {}), **options)

    def submit(self, path, data=None, **options):
        """Sends a form that must be accepted, and returns the path that it leads to."""
        response = self.post(path, data, **options)
        assert response.history, re.findall(r"errorlist.*", response.text)
        return response.request.path_url

    def sign_up(self, link):
        """Creates the first account, and its project."""
        self.submit(link, {"username": "owner", "password1": PASSWORD, "password2": PASSWORD})
        self.project = f"/projects/{number(self.submit('/', {'name': 'Lectura fácil'}))}/"
        return self

    def upload(self, data):
        preview = self.submit(f"{self.project}datasets/", files={"file": ("data.tsv", data)})
        return self.submit(preview, {"name": "Frases", "language": "es"})

    def start_run(self, dataset):
        return self.submit(f"{dataset}run/less-plus/")

    def output(self, run):
        """Waits for the run to end. Returns what it wrote."""
        wait_for(lambda: "HX-Refresh" in self.get(f"{run}progress/").headers, 300, pause=0.25)
        assert "ACC@1" in self.get(run).text, "the run failed"
        return self.get(f"{run}export.jsonl").text

    def start_study(self, dataset, per_item):
        """A study in which people rate words. Returns the path of its guest link."""
        fields = {"name": "Estudio", "per_item": per_item, "min_seconds": 0, "completion_code": "x"}
        new = f"{self.project}studies/new/?task=rate&dataset={number(dataset)}"
        study = self.submit(new, fields)
        page = self.post(f"{study}switch/", {"action": "link"}).text
        return re.findall(r"/join/[\w-]+/", page)[0]
