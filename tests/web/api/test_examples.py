"""docs/api.md, against the real server and worker."""

import doctest
import json
import re
import subprocess
from pathlib import Path

import pytest
import requests

from tests.servers import PASSWORD, Server

PAGE = Path(__file__).parents[3] / "docs/api.md"


@pytest.fixture(scope="module")
def variables(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("api") / "data", LESSWEB_RATE_FACTOR="1")
    browser = requests.Session()

    def post(address, **fields):
        return browser.post(address, fields | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})

    try:
        browser.get(server.first_link)
        post(server.first_link, username="owner", password1=PASSWORD, password2=PASSWORD)
        page = post(f"{server.url}/account/tokens/", name="examples").text
        yield {"LESSWEB_URL": server.url, "LESSWEB_TOKEN": re.findall(r'"(less_[^"]+)', page)[0]}
    finally:
        server.stop()
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(autouse=True)
def environment(variables, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)


def test_the_python_examples_run():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted > 30 and not failed


def test_the_shell_example_runs():
    [script] = re.findall(r"```sh\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    printed = subprocess.run(["sh", "-c", script], capture_output=True, check=True).stdout
    assert "vieja" in json.loads(printed)["candidates"]
