import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import create_first_account
from tests.servers import Server

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    """For one module at a time: Django refuses to query while Playwright's event loop runs."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def server(browser, tmp_path):
    running = Server(tmp_path / "data")
    yield running
    running.stop()
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def new_page(browser, server):
    """Opens a page with its own cookies. A script error or a policy violation fails the test."""
    contexts, faults = [], []

    def open_page(**options):
        contexts.append(browser.new_context(base_url=server.url, **{"locale": "en-GB", **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda m: "Security Policy" in m.text and faults.append(m.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page, server):
    """Signed in as the first account."""
    opened = new_page()
    create_first_account(opened, server)
    return opened
