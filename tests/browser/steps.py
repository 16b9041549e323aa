"""Steps that several browser tests take."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.servers import PASSWORD

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def check_page(page, name):
    """No WCAG violation, and no sideways scroll on a phone. SCREENSHOTS=folder saves pictures."""
    page.wait_for_load_state()
    size = page.viewport_size
    for label, width in (("phone", 360), ("wide", 1280)):
        page.set_viewport_size({"width": width, "height": 860})
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}-{label}.png")
    page.set_viewport_size(size)
    results = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
    assert results.violations_count == 0, f"{name}: {results.generate_report()}"


def create_first_account(page, server, name="owner"):
    page.goto(server.first_link)
    page.get_by_label("Username").fill(name)
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password2]").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    expect(page.get_by_role("heading", name="Projects")).to_be_visible()


def create_project(page, name="Lectura fácil"):
    page.goto("/")
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="Create project").click()


def preview(page, path):
    page.get_by_role("link", name="Datasets", exact=True).click()
    page.get_by_label("File").set_input_files(path)
    page.get_by_role("button", name="Preview").click()


def upload(page, path):
    """Ends on the new dataset's page, and returns its address."""
    preview(page, path)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Instances imported")).to_be_visible()
    return page.url


def run_system(page, system):
    """From a dataset's page to the finished run's."""
    page.locator(f"a[href$='/run/{system}/']").click()
    page.get_by_role("button", name="Start the run").click()
    expect(page.get_by_role("heading", name="Output beside gold")).to_be_visible()
