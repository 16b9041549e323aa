import json
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.steps import check_page, create_project, preview, run_system, upload

INPUTS = next(Path(__file__).parents[1].glob("formats/**/offsets.tsv")).parent


def simplifier(*arguments):
    command = [sys.executable, "-m", "simplifier", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True).stdout


def test_alexsis_goes_from_upload_to_the_command_lines_scores(shared, page, tmp_path):
    gold = shared / "data/alexsis/dev.tsv"
    create_project(page)
    check_page(page, "datasets")
    preview(page, gold)
    expect(page.get_by_text("Instances: 212")).to_be_visible()
    check_page(page, "preview")
    page.get_by_role("button", name="Import", exact=True).click()
    check_page(page, "dataset")
    run_system(page, "less")

    (tmp_path / "out.tsv").write_bytes(simplifier("simplify", gold, "--system", "less"))
    scores = simplifier("evaluate", "--gold", gold, "--predictions", tmp_path / "out.tsv", "--json")
    shown = page.locator("[data-metric]").all()
    assert {cell.get_attribute("data-metric"): cell.inner_text() for cell in shown} == {
        key: f"{100 * value:.1f}" for key, value in json.loads(scores).items()
    }
    with page.expect_download() as download:
        page.get_by_role("link", name="TSAR TSV").click()
    assert download.value.path().read_bytes() == (tmp_path / "out.tsv").read_bytes()
    expect(page.locator("article mark")).to_have_count(50)
    expect(page.locator(".chip.match").first).to_contain_text("✓")
    page.get_by_text("Why this order").first.click()
    expect(page.get_by_role("columnheader", name="Word frequency (WF)")).to_be_visible()
    check_page(page, "results")


def test_a_first_visit_offers_a_sample_with_a_finished_run(page):
    check_page(page, "home")
    page.get_by_role("button", name="Open the sample project").click()
    expect(page.locator("[data-metric='acc@1']")).to_be_visible()
    expect(page.locator("article")).to_have_count(40)
    check_page(page, "sample")
    page.get_by_role("button", name="Español").click()
    expect(page.get_by_role("heading", name="Resultados junto a la referencia")).to_be_visible()
    page.locator("summary").first.click()
    expect(page.locator("details table")).to_be_visible()
    check_page(page, "sample-es")


def test_the_right_word_is_marked_and_a_bad_row_can_be_left_out(page):
    create_project(page)
    upload(page, INPUTS / "offsets.tsv")
    page.get_by_role("link", name="Instances").click()
    expect(page.locator("mark")).to_have_text(["perplejo", "ara", "arduo", "Exiguo"])
    assert page.locator("mark").nth(1).evaluate("m => m.previousSibling.data").endswith("primero ")
    check_page(page, "instances")
    preview(page, INPUTS / "bad-target-absent.tsv")
    expect(page.get_by_text("Line 2:")).to_be_visible()
    check_page(page, "preview-problems")
    page.get_by_role("button", name="Import without these rows").click()
    expect(page.get_by_text("Instances imported: 2")).to_be_visible()
    page.locator("a[href$='/run/less/']").click()
    check_page(page, "new-run")
