from playwright.sync_api import expect

from tests.browser.steps import check_page, create_project, run_system, upload

CONTEXTS = """<corpus><lexelt item="x"><instance id="1">
<context>La <head>información</head> de la carta es para el banco.</context>
</instance></lexelt></corpus>"""


def first_word(page):
    return page.locator(".instance ol.chips").first.locator("li").first


def test_a_calibration_changes_a_runs_ranking(page, new_page, tmp_path):
    files = {"contexts.xml": CONTEXTS, "words": "información;dato;", "gold": "{dato} {información}"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    create_project(page)
    dataset = upload(page, [tmp_path / name for name in files])
    run_system(page, "rank-plus")
    expect(first_word(page)).to_have_text("información")
    check_page(page, "ranking-run")

    page.get_by_role("link", name="Readers").click()
    check_page(page, "readers")
    page.get_by_label("Name").fill("Grupo A")
    page.get_by_role("button", name="Create profile").click()
    check_page(page, "profile-empty")

    # A simulated reader with no account, who uses the keyboard and finds short words easier.
    reader = new_page(locale="es-ES")
    reader.goto(page.get_by_label("Or send the reader this link").input_value())
    check_page(reader, "calibration")
    for number in range(1, 31):
        expect(reader.get_by_text(f"Pregunta {number} de 30")).to_be_visible()
        expect(reader.locator("h1")).to_be_focused()
        first, second = reader.locator(".two-words button").all_inner_texts()
        for key in ["Tab"] * (1 + (len(second) < len(first))) + ["Enter"]:
            reader.keyboard.press(key)
    expect(reader.get_by_role("heading", name="Has terminado")).to_be_visible()

    page.reload()
    expect(page.get_by_text("Long words are harder")).to_be_visible()
    check_page(page, "profile")
    page.get_by_label("Words to order").fill("información, dato")
    page.get_by_role("button", name="Order the words").click()
    expect(page.locator("#own-order li")).to_have_text(["dato", "información"])
    check_page(page, "profile-try")

    page.goto(dataset)
    page.locator("a[href$='/run/rank-plus/']").click()
    version = page.get_by_role("option", name="Grupo A v1 · ").get_attribute("value")
    page.get_by_label("Reader profile").select_option(version)
    check_page(page, "new-run-with-profile")
    page.get_by_role("button", name="Start the run").click()
    expect(first_word(page)).to_have_text("dato")
    expect(page.locator("pre")).to_contain_text('"name": "Grupo A", "version": 1')


def test_a_project_keeps_its_word_lists(page, tmp_path):
    create_project(page)
    page.get_by_role("link", name="Readers").click()
    page.get_by_role("link", name="Easy words").click()
    page.get_by_label("Easy words").fill("casa\nperro")
    page.get_by_role("button", name="Save the list").click()
    expect(page.get_by_text("Words in the list: 2")).to_be_visible()
    check_page(page, "easy-words")

    (tmp_path / "notes.txt").write_text("La cefalea duele. La cefalea pasa.")
    page.get_by_role("link", name="Corpus").click()
    page.get_by_label("File").set_input_files(tmp_path / "notes.txt")
    page.get_by_role("button", name="Count the words").click()
    expect(page.locator(".chip")).to_have_text(["cefalea"])
    check_page(page, "corpus")

    page.get_by_role("link", name="Glossary").click()
    page.get_by_label("Term", exact=True).fill("cefalea")
    page.get_by_label("Easier word").fill("dolor de cabeza")
    page.get_by_role("button", name="Save the term").click()
    page.get_by_role("link", name="cefalea").click()
    expect(page.get_by_label("Easier word")).to_have_value("dolor de cabeza")
    check_page(page, "glossary")
