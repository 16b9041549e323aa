import json
import re

from playwright.sync_api import expect

from tests.browser.steps import check_page, create_project, run_system, upload

OUTPUTS = ("less", "lsbert", "lspg", "thesaurus", "unihd")


def tab(page, name):
    page.locator(".tabs").get_by_role("link", name=name, exact=True).click()


def bar(page, name):
    return page.locator("a.bar").filter(has=page.get_by_text(name, exact=True))


def judge_as_good(page, items):
    """From a study's page."""
    page.get_by_role("link", name="Take part").click()
    page.get_by_role("button", name="Start").click()
    for done in range(items):
        expect(page.get_by_text(f"Done: {done} of")).to_be_visible()
        for question in page.get_by_role("radiogroup").all():
            question.get_by_text("Yes").click()
        page.get_by_role("button", name="Save and go on").click()
    expect(page.get_by_role("heading", name="You have finished")).to_be_visible()


def test_from_a_leaderboard_to_a_tagged_error_a_study_and_a_report(shared, page, tmp_path):
    folder = shared / "data/tsar2022"
    create_project(page)
    dataset = upload(page, folder / "es_dev_gold.tsv")
    for name in OUTPUTS:
        data = (folder / f"es_dev_outputs/{name}.tsv").read_bytes()
        file = {"name": f"authors-{name}.tsv", "mimeType": "text/plain", "buffer": data}
        page.get_by_label("Output file").set_input_files(file)
        page.get_by_role("button", name="Import output").click()
        expect(page.get_by_role("heading", name="Output beside gold")).to_be_visible()
        page.goto(dataset)
    for system in ("less", "less-plus"):
        run_system(page, system)
        page.goto(dataset)

    tab(page, "Leaderboard")
    expect(page.locator("a.bar")).to_have_count(7)
    expect(page.locator(".published")).to_have_count(0)  # These are a part of the TSAR set.
    for name, scores in json.loads((folder / "es_dev_expected.json").read_text()).items():
        shown = bar(page, f"authors-{name}").locator("b").inner_text()
        assert abs(float(shown) - 100 * scores["acc@1"]) < 0.06
    check_page(page, "leaderboard")
    page.locator("td.significant a").first.click()
    expect(page.locator("article").first.locator(".badge")).to_have_text(["Right", "Wrong"])
    check_page(page, "side-by-side")
    page.get_by_label("Outcome of authors-thesaurus").select_option("wrong")
    page.get_by_label("Text to find").fill("de")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("article").first.locator(".badge")).to_have_count(3)
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("q=de.*page=2"))

    tab(page, "Leaderboard")
    bar(page, "authors-less").click()
    expect(bar(page, "Missing pronoun")).to_be_visible()
    errors = page.url
    check_page(page, "errors")
    bar(page, "Missing pronoun").click()
    expect(page.locator("article", has_text="labrarse")).to_contain_text("forjar / forjarse")
    page.locator("article").first.get_by_role("button", name="Confirm the category").click()
    expect(page.locator("article").first.locator(".badge")).to_have_text("Reviewed")
    page.go_back()
    bar(page, "Diminutive variant of gold").click()
    card = page.locator("article", has_text="caseríos")
    expect(card).to_contain_text("pueblos / pueblitos")
    card.get_by_role("link", name="Change or comment").click()
    expect(card.get_by_label("Category", exact=True)).to_be_focused()
    card.get_by_label("Category", exact=True).select_option(label="Too general")
    card.get_by_label("Comment").fill("Un caserío es más pequeño.")
    check_page(page, "cases")
    card.get_by_role("button", name="Save the review").click()
    expect(card.locator(".review")).to_contain_text("Un caserío es más pequeño.")
    expect(card.get_by_role("link", name="Change or comment")).to_be_focused()

    page.goto(errors)
    expect(bar(page, "Too general").locator("b")).to_have_text("1")
    page.get_by_label("Instances, at most").fill("2")
    page.get_by_role("button", name="Send to a study").click()
    judge_as_good(page, 2)
    page.goto(errors)
    expect(page.locator("#adjusted [data-metric='acc@1'] td")).to_have_text(["38.7", "39.7"])
    page.locator("#study").scroll_into_view_if_needed()
    check_page(page, "adjusted")

    page.get_by_role("link", name="Make a report").click()
    expect(page.get_by_role("heading", name="Strict and human-adjusted scores")).to_be_visible()
    check_page(page, "report")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as one HTML file").click()
    download.value.save_as(tmp_path / "report.html")

    page.goto(dataset + "leaderboard/")
    page.get_by_role("button", name=re.compile(r"Run an ablation\W+less$")).click()
    expect(page.locator("a.bar")).to_have_count(5)
    page.get_by_role("button", name="Español").click()
    check_page(page, "ablation-es")
    bar(page, "less").click()
    expect(page.get_by_role("heading", name="Módulo o filtro responsable")).to_be_visible()
    check_page(page, "errors-es")

    page.goto((tmp_path / "report.html").as_uri())
    expect(page.get_by_text("Un caserío es más pequeño.")).to_be_visible()
    check_page(page, "report-file")
