"""An owner, a reviewer and three annotators, through all five tasks to gold and a new score.

Ana uses a mouse, Kai the keyboard alone, and the guest a phone.
"""

import json
import re

from playwright.sync_api import expect

from tests.browser.steps import check_page, create_project, upload
from tests.servers import PASSWORD

MEETING, HOUSE = "Mañana hay una asamblea de vecinos.", "Viven en una vetusta casa."
DATASET = f"{MEETING}\tasamblea\tjunta\n{HOUSE}\tvetusta\tañeja\n"
OUTPUTS = {
    "alfa": f"{MEETING}\tasamblea\treunión\n{HOUSE}\tvetusta\tvieja\n",
    "beta": f"{MEETING}\tasamblea\tcongregación\n{HOUSE}\tvetusta\tarcaica\n",
}
GOOD = {"asamblea": "reunión", "vetusta": "vieja"}
EASIEST_FIRST = ["reunión", "vieja", "asamblea", "vetusta", "congregación", "arcaica"]
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def button(page, name):
    return page.get_by_role("button", name=name)


def tab(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.get_by_role("link", name=name, exact=True)).to_have_attribute(
        "aria-current", "page"
    )


def tab_to(page, control):
    expect(control).to_be_visible()
    for _ in range(60):
        if control.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError("the keyboard cannot reach it")


def press(page, control, key="Enter"):
    tab_to(page, control)
    page.keyboard.press(key)


def type_in(page, first, *others):
    page.keyboard.type(first)
    for text in others:
        page.keyboard.press("Tab")
        page.keyboard.type(text)


def invited(owner, page, name, role):
    tab(owner, "People")
    owner.locator("#id_role").select_option(label=role)
    button(owner, "Create link").click()
    page.goto(owner.get_by_label("Invite link").first.input_value())
    if role == "Reviewer":
        check_page(owner, "members")
        check_page(page, "invite")
    tab_to(page, page.get_by_label("Username"))
    type_in(page, name, PASSWORD, PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Studies", exact=True)).to_be_visible()
    return page


def set_up(owner, tmp_path):
    create_project(owner)
    (tmp_path / "frases.tsv").write_text(DATASET)
    dataset = upload(owner, tmp_path / "frases.tsv")
    for name, text in OUTPUTS.items():
        (tmp_path / f"{name}.tsv").write_text(text)
        owner.goto(dataset)
        owner.locator("input[type=file]").set_input_files(tmp_path / f"{name}.tsv")
        owner.locator("form:has(input[type=file]) button").click()
        owner.wait_for_url(re.compile("/runs/"))
    return dataset


def create_study(owner, task):
    """Returns its address and its guest link."""
    tab(owner, "Studies")
    owner.locator("#dataset").select_option(label="frases")
    owner.locator(f"[name=task][value={task}]").check()
    button(owner, "Set up the study").click()
    owner.get_by_label("Name", exact=True).fill(f"Estudio {task}")
    for name in OUTPUTS if task in ("rank", "judge", "compare") else ():
        owner.get_by_label(name).check()
    if task == "rank":
        owner.get_by_label("Gold version").select_option("")
        check_page(owner, "new-study")
    if task == "suggest":
        owner.get_by_label("Guidelines").fill("Escribe palabras de todos los días.")
        owner.get_by_label("Ask for first language").check()
    button(owner, "Create study").click()
    expect(owner.get_by_text("Nobody has started yet")).to_be_visible()
    address = owner.url
    tab(owner, "Setup")
    button(owner, "Create link").click()
    return address, owner.get_by_label("Guest link").input_value()


def target(page):
    return page.locator("#sentence mark").inner_text()


def words(page, selector):
    return page.locator(selector).all_inner_texts()


def by_pointer(page, task, phone):
    good = GOOD[target(page)]
    if task == "suggest":
        page.get_by_label("An easier word").fill(good.replace("ó", "o") if phone else good)
    elif task == "rank":
        expect(page.locator(".steps li")).to_have_count(0)
        first, second, third = sorted(
            words(page, ".pool button > span[lang]"), key=EASIEST_FIRST.index
        )
        for word in (first, third):
            page.locator(".pool").get_by_role("button", name=word).click()
        if phone:
            page.locator(".pool").get_by_role("button", name=second).click()
            for _ in range(2):
                button(page, f"Easier : {second}").click()
        else:
            dragged = page.locator(f".word[data-word={second}]")
            dragged.drag_to(page.locator(".steps li").last, target_position={"x": 90, "y": 3})
        expect(page.locator(".steps li strong")).to_have_text([first, second, third])
        expect(page.locator(".steps li")).to_have_count(3)
    elif task == "judge":
        for candidate in page.locator(".candidate").all():
            simpler = candidate.locator("mark").inner_text() == good
            for group, yes in zip(candidate.locator(".yes-no").all(), (1, 1, simpler), strict=True):
                group.get_by_label("Yes" if yes else "No").check()
    elif task == "compare":
        page.locator(".option", has_text=good).click()
    else:
        page.get_by_label("Very hard" if good == "vieja" else "Very easy").check()
    if not phone and good == "vieja":
        check_page(page, f"task-{task}")
    button(page, "Save and go on").dblclick()


def by_keyboard(page, task):
    good, keys = GOOD[target(page)], page.keyboard
    if task == "suggest":
        type_in(page, good, "cosa")
    elif task == "rank":
        shown = words(page, ".pool button > span[lang]")
        for word in sorted(shown, key=EASIEST_FIRST.index):
            keys.press(str(shown.index(word) + 1))
        keys.press("0")
        expect(page.locator(".steps li")).to_have_count(2)
    elif task == "judge":
        keys.type("".join("111" if w == good else "122" for w in words(page, ".candidate mark")))
    elif task == "compare":
        keys.press("3")
    else:
        keys.press("4" if good == "vieja" else "1")
    keys.press("Enter")


def answer_both(page, answer):
    for done in range(2):
        expect(page.get_by_text(f"Done: {done} of 2")).to_be_visible()
        assert not re.search(r"\b(alfa|beta|junta|añeja)\b", page.content())
        answer()
    expect(page.get_by_text("We saved 2 answers.")).to_be_visible()


def everyone_answers(task, address, link, ana, kai, guest):
    ana.goto(address)
    guest.goto(f"{link}?PROLIFIC_PID=5f3c")
    if task == "suggest":
        guest.get_by_label("How you read").select_option("dyslexia")
        check_page(guest, "welcome")
    for page in (ana, guest):
        page.get_by_label("I understand").check()
        button(page, "Start").click()
        answer_both(page, lambda page=page: by_pointer(page, task, page is guest))
    expect(guest.locator(".code")).to_have_text(re.compile("[0-9A-F]{8}"))
    with kai.expect_navigation():
        press(kai, kai.get_by_role("link", name="Studies", exact=True))
    press(kai, kai.get_by_role("link", name=f"Take part : Estudio {task}"))
    press(kai, kai.get_by_label("I understand"), "Space")
    press(kai, button(kai, "Start"))
    answer_both(kai, lambda: by_keyboard(kai, task))


def adjudicate(reviewer):
    tab(reviewer, "Adjudication")
    check_page(reviewer, "queue")
    expect(reviewer.locator("tbody tr").first).to_contain_text("asamblea")
    reviewer.get_by_role("link", name="Review 1").click()
    expect(reviewer.get_by_text("Perhaps a misspelling of “reunión”")).to_be_visible()
    reviewer.get_by_label("Merge into (reunion)").fill("reunión")
    reviewer.get_by_role("radiogroup", name="cosa").get_by_label("Reject").check()
    check_page(reviewer, "review")
    button(reviewer, "Save the review").click()
    expect(reviewer.get_by_role("heading", name="Item 2")).to_be_visible()
    button(reviewer, "Save the review").click()
    expect(reviewer.get_by_text("There are no items here")).to_be_visible()


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_text()


def freeze(page):
    tab(page, "Gold and exports")
    button(page, "Freeze gold").click()
    expect(page.get_by_text("Gold is frozen as")).to_be_visible()


def test_a_team_goes_through_all_five_tasks_to_gold_and_a_rescored_run(page, new_page, tmp_path):
    owner = page
    dataset = set_up(owner, tmp_path)
    reviewer = invited(owner, new_page(), "rosa", "Reviewer")
    ana, kai = (invited(owner, new_page(), name, "Annotator") for name in ("ana", "kai"))
    guest, studies = new_page(**PHONE), {}
    for task in ("suggest", "rank", "judge", "compare", "rate"):
        studies[task], link = create_study(owner, task)
        everyone_answers(task, studies[task], link, ana, kai, guest)
        reviewer.goto(studies[task])
        expect(reviewer.locator("#judgments")).to_have_text("6")
        tab(reviewer, "Results")
        assert "nan" not in reviewer.locator("main").inner_text().lower().split()
        if task in ("judge", "rate"):
            check_page(reviewer, f"results-{task}")
        if task in ("judge", "compare"):
            score = "100.0" if task == "judge" else "66.7"
            expect(reviewer.get_by_role("row", name="alfa")).to_contain_text(score)
    check_page(guest, "done")
    check_page(owner, "setup")

    reviewer.goto(studies["suggest"])
    adjudicate(reviewer)
    freeze(reviewer)
    check_page(reviewer, "gold")
    lines = downloaded(reviewer, reviewer.get_by_role("link", name="ALEXSIS")).splitlines()
    assert lines[0] == f"{MEETING}\tasamblea\treunión\treunión\treunión"
    rows = [
        json.loads(line) for line in downloaded(reviewer, button(reviewer, "JSONL")).splitlines()
    ]
    assert len(rows) == 6 and "dyslexia" not in str(rows)
    reviewer.get_by_role("link", name="Score runs against it").click()
    expect(reviewer.get_by_role("row", name="alfa")).to_contain_text("100.0")
    reviewer.goto(f"{dataset}?gold=1")
    expect(reviewer.get_by_role("row", name="alfa")).not_to_contain_text("100.0")

    reviewer.goto(studies["rank"])
    freeze(reviewer)
    ranked = downloaded(reviewer, reviewer.get_by_role("link", name="SemEval gold rankings"))
    assert ranked.startswith("Sentence 1 rankings: {reunión} {asamblea} {congregación}\n")

    owner.goto(studies["suggest"])
    check_page(owner, "progress")
    owner.get_by_role("link", name="5f3c").click()
    expect(owner.get_by_text("I have dyslexia")).to_be_visible()
    check_page(owner, "person")
    for name in ("Studies", "Settings"):
        tab(owner, name)
        check_page(owner, name.lower())
    guest.get_by_role("link", name="Your data").click()
    check_page(guest, "my-data")


def test_an_answer_outlives_a_lost_connection_and_can_be_changed(page, tmp_path):
    set_up(page, tmp_path)
    address, _ = create_study(page, "suggest")
    tab(page, "Items")
    check_page(page, "items")
    page.goto(f"{address}work/")
    page.get_by_label("I understand").check()
    button(page, "Start").click()
    button(page, "Larger text").click()
    first = target(page)
    page.reload()
    assert target(page) == first
    expect(button(page, "Larger text")).to_have_attribute("aria-pressed", "true")

    page.context.set_offline(True)
    page.get_by_label("An easier word").fill("fácil")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your answer is still here")).to_be_visible()
    expect(page.get_by_label("An easier word")).to_have_value("fácil")
    check_page(page, "offline-large")
    page.context.set_offline(False)
    expect(page.get_by_text("Done: 1 of 2")).to_be_visible()

    page.keyboard.press("Alt+KeyB")
    expect(page.get_by_label("An easier word")).to_have_value("fácil")
    page.get_by_label("An easier word").fill("simple")
    page.keyboard.press("Enter")
    expect(page.get_by_label("An easier word")).to_have_value("")
    page.keyboard.press("Alt+KeyC")
    type_in(page, "No entiendo la frase 2", "\n")
    expect(page.get_by_text("We got your comment")).to_be_visible()
    page.keyboard.press("Alt+KeyS")
    expect(page.get_by_text("We saved 1 answer.")).to_be_visible()
    rows = page.request.get(f"{address}judgments.jsonl?history=1").text().splitlines()
    assert [json.loads(row)["answer"]["words"] for row in rows] == [["fácil"], ["simple"]]


def test_practice_shows_its_answer_and_the_other_pages_pass_in_spanish(page, new_page, tmp_path):
    set_up(page, tmp_path)
    address, link = create_study(page, "rank")
    tab(page, "Items")
    page.get_by_role("link", name="Known answer 2").click()
    for word in ("vieja", "vetusta", "arcaica"):
        page.locator(".pool").get_by_role("button", name=word).click()
    check_page(page, "known")
    button(page, "Save as a practice item").click()
    expect(page.get_by_text("Practice item", exact=True)).to_be_visible()

    pupil = new_page(locale="es-MX")
    pupil.goto(link)
    pupil.get_by_label("Lo entiendo").check()
    button(pupil, "Empezar").click()
    button(pupil, "Letra más grande").click()
    pupil.keyboard.type("12")
    button(pupil, "Guardar y seguir").click()
    expect(pupil.get_by_text("Dale un lugar a cada palabra.")).to_be_visible()
    expect(pupil.locator(".steps li")).to_have_count(2)
    check_page(pupil, "es-rank-error")
    pupil.keyboard.type("3\n")
    expect(pupil.get_by_text("vieja → vetusta → arcaica").last).to_be_visible()
    check_page(pupil, "es-practice")
    pupil.keyboard.press("Enter")
    expect(pupil.locator("#sentence mark")).to_have_text("asamblea")

    button(page, "Español").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    for path in ("/account/", "/password/forgot/", "/my-data/", "/projects/1/delete/", address):
        page.goto(path)
        check_page(page, "es-" + re.sub(r"\W", "", path[-16:]))
