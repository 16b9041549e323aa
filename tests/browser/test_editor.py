"""The writing aid, in a real browser."""

import docx
from playwright.sync_api import expect

from tests.browser.steps import check_page, create_project
from tests.writing import samples


def reach(page, target, key="Tab"):
    """Press the key until the element has the focus."""
    expect(target).to_be_visible()
    expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
    for _ in range(90):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"the keyboard does not reach {target}")


def press(page, role, name):
    reach(page, page.get_by_role(role, name=name).first)
    page.keyboard.press("Enter")


def open_word(page, word):
    reach(page, page.locator("#text [tabindex='0']"))
    page.keyboard.press("Home")
    reach(page, page.locator("#text").get_by_role("link", name=word).first, "ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=word, exact=True)).to_be_focused()


def paste(page, text):
    create_project(page)
    page.get_by_role("link", name="Documents").click()
    page.get_by_label("Paste a Spanish text").fill(text)
    page.get_by_role("button", name="Mark the hard words").click()


def test_a_word_file_goes_from_upload_to_export_by_keyboard(page, tmp_path):
    letter = tmp_path / "carta.docx"
    letter.write_bytes(samples.letter())
    create_project(page)
    press(page, "link", "Documents")
    reach(page, page.get_by_label("Or upload a file"))
    check_page(page, "editor-list")
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Space")
    chooser.value.set_files(letter)
    press(page, "button", "Mark the hard words")
    text = page.locator("#text")
    expect(text).to_contain_text("de la morada antigua")
    check_page(page, "editor-marked")

    open_word(page, "morada")
    check_page(page, "editor-word")
    reach(page, page.get_by_label("Your own word"))
    page.keyboard.type("hogar\n")
    expect(page.locator("[name=own]").first).to_be_focused()
    expect(page.locator("[name=own]").first).to_contain_text("Debe salir del hogar antiguo")
    page.keyboard.press("Enter")
    expect(text).to_contain_text("del hogar antiguo")
    expect(page.locator("#said")).to_contain_text("Saved")
    expect(text.locator(":focus")).to_have_count(1)
    page.keyboard.press("Control+z")
    expect(text).to_contain_text("de la morada antigua")
    press(page, "button", "Redo")
    expect(text).to_contain_text("del hogar antiguo")

    open_word(page, "arduo")
    page.keyboard.press("Escape")
    expect(text.get_by_role("link", name="arduo")).to_be_focused()
    open_word(page, "arduo")
    easier = page.locator("[name=suggestion] strong").first.inner_text()
    press(page, "button", easier)
    expect(text).to_contain_text(f"El curso es {easier}.")
    open_word(page, "estipendio")
    reach(page, page.get_by_label("Keep it, and explain it"))
    page.keyboard.type("pago\n")
    expect(text).to_contain_text("estipendio (pago).")
    check_page(page, "editor-changed")

    with page.expect_download() as download:
        press(page, "link", "Word file")
    download.value.save_as(letter)
    assert samples.runs(letter.read_bytes())[:3] == [
        ("Debe salir del ", False, False),
        ("hogar", True, False),
        (" antiguo", False, True),
    ]
    exported = docx.Document(letter)
    item = exported.paragraphs[2]
    assert (item.text, item.style.name) == (f"El curso es {easier}.", "List Bullet")
    assert exported.tables[0].cell(0, 0).text == "Traiga el estipendio (pago)."


def test_two_tabs_and_the_projects_own_words(page):
    paste(page, "El curso es arduo. Traiga el estipendio.")
    open_word(page, "arduo")
    other = page.context.new_page()
    other.goto(page.url)
    open_word(other, "estipendio")
    other.get_by_role("button", name="Keep the word").click()
    expect(other.locator("#text .kept")).to_have_count(1)
    page.locator("[name=suggestion]").first.click()
    expect(page.get_by_role("alert")).to_contain_text("changed in another tab")
    expect(page.locator("#text .kept")).to_have_count(1)

    page.get_by_role("link", name="Report or correct this entry").click()
    page.get_by_label("A better definition").fill("que cansa")
    page.get_by_label("Easier words").fill("pesado")
    check_page(page, "editor-report")
    page.get_by_role("button", name="Save the report").click()
    expect(page.locator("[name=suggestion] strong")).to_have_text(["pesado"])
    page.get_by_role("button", name="Protect it in this project").click()
    expect(page.locator("#text").get_by_role("link", name="arduo")).to_have_count(0)
    page.get_by_role("link", name="Documents").first.click()
    for name in ("Protected terms", "Lexicon corrections"):
        page.get_by_role("link", name=name).click()
        expect(page.get_by_text("arduo").first).to_be_visible()
        check_page(page, f"editor-{name.split()[1]}")


def test_a_long_text_is_marked_by_the_worker_and_read_by_pages(page):
    paste(page, "El curso es arduo, y el beneficiario debe remitir la documentación.\n\n" * 400)
    expect(page.get_by_text("Share of hard words")).to_be_visible()
    page.get_by_role("link", name="Next").click()
    open_word(page, "arduo")
    page.get_by_role("button", name="Keep the word").click()
    expect(page.locator("#text .kept")).to_have_count(1)
    page.get_by_label("Words to mark").select_option(label="Every content word")
    expect(page.locator("#text").get_by_role("link", name="curso").first).to_be_visible()
    expect(page.get_by_text("Page 2 of")).to_be_visible()
    page.get_by_role("button", name="Español").click()
    expect(page.get_by_text("Proporción de palabras difíciles")).to_be_visible()
    check_page(page, "editor-long")
