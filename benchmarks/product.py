"""`lessweb serve`, driven over HTTP through the pages that a browser asks for."""

import re
import time
from pathlib import Path

import requests

from simplifier import formats
from simplifier.instances import Instance
from tests.servers import PASSWORD, Server

POLL_SECONDS = 0.4  # As the page of an active run does.


class LessWeb:
    def __init__(self, folder: Path, *arguments: str, **variables: str) -> None:
        self.server, self.session = Server(folder, *arguments, **variables), requests.Session()
        self.get(self.server.first_link.removeprefix(self.server.url))

    def get(self, path: str, **options: object) -> requests.Response:
        response = self.session.get(self.server.url + path, **options)
        response.raise_for_status()
        return response

    def post(self, path: str, data: dict | None = None, **options: object) -> requests.Response:
        fields = {"csrfmiddlewaretoken": self.session.cookies["csrftoken"], **(data or {})}
        response = self.session.post(self.server.url + path, fields, **options)
        response.raise_for_status()
        return response

    def submit(self, path: str, data: dict | None = None, **options: object) -> str:
        """Sends a form, and returns the path that it leads to."""
        response = self.post(path, data, **options)
        assert response.history, response.text
        return response.request.path_url

    def stop(self) -> None:
        self.server.stop()

    def sign_up(self) -> None:
        fields = {"username": "owner", "password1": PASSWORD, "password2": PASSWORD}
        self.submit(self.server.first_link.removeprefix(self.server.url), fields)

    def file_of(self, instances: list[Instance]) -> bytes:
        return "".join(formats.write("tsv", ((i, i.gold) for i in instances), "gold")).encode()

    def load(self, file: bytes) -> None:
        self.project = re.match(r"/projects/\d+/", self.submit("/", {"name": "Benchmark"}))[0]
        preview = self.submit(f"{self.project}datasets/", files={"file": ("data.tsv", file)})
        self.dataset = self.submit(preview, {"name": "Data", "language": "es"})

    def list_page(self, page: int) -> None:
        assert self.get(f"{self.dataset}instances/?page={page}").text.count("<mark") == 50

    def first_item(self) -> None:
        number = self.dataset.split("/")[2]
        fields = {"name": "Study", "per_item": 25, "min_seconds": 0, "completion_code": "x"}
        study = self.submit(f"{self.project}studies/new/?task=rate&dataset={number}", fields)
        self.page = self.post(f"{study}work/").text

    def save_and_next(self) -> None:
        address = re.findall(r'action="([^"]+)"[^>]* data-saves', self.page)[0]
        self.page = self.post(
            address, {"difficulty": 3}, headers={"X-Requested-With": "fetch"}
        ).text

    def export(self) -> int:
        return len(self.get(f"{self.dataset}export.jsonl").content)

    def run(self) -> None:
        """From the click to the page with scores."""
        page = self.submit(
            f"{self.dataset}run/less-plus/", {"vectors": "es-default", "ngrams": "es-conha19"}
        )
        while "HX-Refresh" not in self.get(f"{page}progress/").headers:
            time.sleep(POLL_SECONDS)
        assert "ACC@1" in self.get(page).text
