"""`lessweb serve`, driven over HTTP through the pages that a browser asks for."""

import re
import time
from pathlib import Path

from simplifier import formats
from simplifier.instances import Instance
from tests.servers import Server
from tests.visitor import Visitor, number

POLL_SECONDS = 0.4  # As the page of an active run does.


class LessWeb(Visitor):
    def __init__(self, folder: Path, *arguments: str, **variables: str) -> None:
        self.server = Server(folder, *arguments, **variables)
        super().__init__(self.server.url)
        self.session.headers["Connection"] = "keep-alive"  # As a browser, and as for the peer.
        self.get(self.server.first_link)

    def stop(self) -> None:
        self.server.stop()

    def file_of(self, instances: list[Instance]) -> bytes:
        return "".join(formats.write("tsv", ((i, i.gold) for i in instances), "gold")).encode()

    def load(self, file: bytes) -> None:
        self.project = f"/projects/{number(self.submit('/', {'name': 'Benchmark'}))}/"
        self.dataset = self.upload(file)

    def list_page(self, page: int) -> None:
        assert self.get(f"{self.dataset}instances/?page={page}").text.count("<mark") == 50

    def first_item(self) -> None:
        fields = {"name": "Study", "per_item": 25, "min_seconds": 0, "completion_code": "x"}
        form = f"{self.project}studies/new/?task=rate&dataset={number(self.dataset)}"
        study = self.submit(form, fields)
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
        page = self.start_run(self.dataset)
        while "HX-Refresh" not in self.get(f"{page}progress/").headers:
            time.sleep(POLL_SECONDS)
        assert "ACC@1" in self.get(page).text
