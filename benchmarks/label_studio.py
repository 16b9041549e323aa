"""Label Studio behind the same few calls as benchmarks/product.py, with its telemetry off."""

import json
import os
import secrets
import signal
from contextlib import suppress
from pathlib import Path

import requests

from benchmarks import peers
from simplifier.instances import Instance
from tests.servers import Process, free_port

QUIET = {"COLLECT_ANALYTICS": "false", "LATEST_VERSION_CHECK": "false"}
QUIET |= {"SENTRY_DSN": "", "FRONTEND_SENTRY_DSN": ""}
TASK = """<View><Text name="text" value="$sentence"/>
<Rating name="difficulty" toName="text" maxRating="5"/></View>"""


class LabelStudio:
    def __init__(self, folder: Path) -> None:
        port = free_port()
        token, self.url = secrets.token_hex(20), f"http://127.0.0.1:{port}"
        command = [peers.installed("label-studio") / "label-studio", "start", "--no-browser"]
        command += ["--internal-host=127.0.0.1", f"--port={port}", "--enable-legacy-api-token"]
        command += ["--username=owner@example.org", f"--password={token}", f"--user-token={token}"]
        variables = {f"LABEL_STUDIO_{name}": value for name, value in QUIET.items()}
        variables |= {"LABEL_STUDIO_BASE_DATA_DIR": str(folder), "PATH": os.environ["PATH"]}
        folder.mkdir()
        self.server = Process(command, folder / "log", env=variables | {"HOME": str(folder)})
        self.session = requests.Session()
        self.session.headers["Authorization"] = f"Token {token}"
        self.server.wait_for(self._answers)

    def _answers(self) -> bool:
        with suppress(requests.ConnectionError):
            return self.session.get(f"{self.url}/user/login/").ok
        return False

    def call(self, method: str, path: str, **options: object) -> requests.Response:
        response = self.session.request(method, f"{self.url}/api/{path}", **options)
        response.raise_for_status()
        return response

    def stop(self) -> None:
        self.server.stop(signal.SIGTERM)

    def file_of(self, instances: list[Instance]) -> bytes:
        """The votes go in as task data, which is its cheapest way to hold them."""
        rows = [{"sentence": i.sentence, "target": i.target, "votes": i.gold} for i in instances]
        return json.dumps(rows).encode()

    def load(self, file: bytes) -> None:
        made = self.call("POST", "projects/", json={"title": "Benchmark", "label_config": TASK})
        self.project = made.json()["id"]
        self.call("POST", f"projects/{self.project}/import", files={"file": ("data.json", file)})

    def list_page(self, page: int) -> None:
        query = {"project": self.project, "page": page, "page_size": 50}
        assert len(self.call("GET", "tasks/", params=query).json()["tasks"]) == 50

    def first_item(self) -> None:
        self.item = self.call("GET", f"projects/{self.project}/next/").json()["id"]

    def save_and_next(self) -> None:
        answer = {"from_name": "difficulty", "to_name": "text", "type": "rating"}
        answer["value"] = {"rating": 3}
        self.call("POST", f"tasks/{self.item}/annotations/", json={"result": [answer]})
        self.first_item()

    def export(self) -> int:
        query = {"exportType": "JSON", "download_all_tasks": "true"}
        return len(self.call("GET", f"projects/{self.project}/export", params=query).content)
