import pytest

from lessweb.editor import choices
from lessweb.editor.choices import Options, Word
from lessweb.readers.models import Reader


def test_looking_at_a_word_changes_nothing(tab, document):
    before = tab.export()
    assert tab.panel("arduo")["best"]
    assert tab.act("morada", action="preview", typed="hogar").context["panel"]["typed"]
    assert tab.export() == before and not document.steps.exists()


def test_an_offered_substitute_is_saved_as_it_was_shown(tab):
    option = tab.panel("arduo")["best"][0]
    tab.act("arduo", suggestion=option["it"].id)
    assert "".join(text for text, _ in option["parts"]) in tab.export()
    assert "arduo" not in tab.export()


def test_a_substitute_that_was_not_offered_is_refused(tab):
    assert tab.act("arduo", suggestion="0" * 16).status_code == 400
    assert "arduo" in tab.export()


def test_all_occurrences_are_inflected_and_an_unsafe_one_is_left_and_reported(tab):
    response = tab.replace("morada", "hogar", everywhere="on")
    assert tab.export() == (
        "Salió del hogar. El curso es arduo.\n\nVio los hogares antiguos.\n\nEsta es la morada."
    )
    assert "still marked: 1" in response.text


def test_undo_and_redo_go_through_every_step(tab):
    versions = [tab.export()]
    tab.replace("morada", "hogar", everywhere="on")
    versions.append(tab.export())
    tab.act("arduo", action="gloss", gloss="muy duro")
    assert "arduo (muy duro)." in (last := tab.export())
    for expected in reversed(versions):
        tab.act(action="undo")
        assert tab.export() == expected
    assert tab.act(action="undo").status_code == 400
    tab.act(action="redo"), tab.act(action="redo")
    assert tab.export() == last


def test_a_new_choice_ends_what_could_be_redone(tab):
    tab.replace("morada", "hogar")
    tab.act(action="undo")
    assert not tab.act("arduo", action="keep").context["can_redo"]


def test_a_second_tab_is_told_and_keeps_what_it_typed(tab, tab_on, document):
    other = tab_on(document)
    tab.replace("morada", "hogar")
    response = other.act("arduo", action="rewrite", sentence="Hay poco tiempo.")
    assert response.status_code == 409
    assert "another tab" in response.text and "Hay poco tiempo." in response.text
    other.act("arduo", action="rewrite", sentence="Hay poco tiempo.")
    assert tab.export().startswith("Salió del hogar. Hay poco tiempo.\n")


def test_of_two_choices_worked_out_at_once_only_one_is_saved(tab, document):
    first, second = (Word(document, *map(int, tab.id_of("arduo").split("-"))) for _ in range(2))
    first.keep(None, Options(), "uno")
    with pytest.raises(choices.Stale):
        second.keep(None, Options(), "dos")
    assert "arduo (uno)." in tab.export()


def test_a_choice_in_the_team_glossary_comes_first_next_time(tab):
    tab.replace("morada", "piso", glossary="on")
    first = tab.panel("moradas")["best"][0]["it"]
    assert (first.word, first.source) == ("pisos", "glossary")


def test_a_judgment_counts_until_it_is_undone(tab, project):
    reader = Reader.objects.create(project=project, name="Mayores")
    tab.client.post(f"{tab.url}marking/", {"reader": reader.pk, "level": 3})
    pairs = reader.preferences.values_list("easier", "harder")
    tab.replace("morada", "hogar", judgment="on")
    assert list(pairs.all()) == [("hogar", "morada")]
    tab.act(action="undo")
    assert not pairs.all()
    tab.act(action="redo")
    assert list(pairs.all()) == [("hogar", "morada")]


def test_a_protected_word_loses_its_mark_until_it_is_released(tab, project):
    tab.act("arduo", action="protect")
    assert "arduo" not in tab.marked()
    assert tab.act("arduo", action="keep").status_code == 400
    tab.client.post(f"/documents/terms/{project.protected_terms.get().pk}/delete/")
    assert "arduo" in tab.marked()


def test_an_override_replaces_the_lexicons_entry_for_the_project(tab, project):
    url = f"{tab.url}report/{tab.id_of('morada')}/"
    assert "without the signs" in tab.client.post(url, {"definition": "a | b: c"}).text
    tab.client.post(url, {"comment": "Mal", "definition": "su piso", "substitutes": "Piso"})
    panel = tab.panel("moradas")
    assert panel["definitions"] == ["su piso"]
    assert [row["it"].word for row in panel["best"]] == ["pisos"]
    report = tab.client.get(f"/documents/corrections/{project.pk}.csv").getvalue().decode()
    assert "morada | nf | su piso: piso" in report


@pytest.mark.parametrize(
    "fields",
    [{"action": "gloss", "gloss": " "}, {"action": "gloss", "gloss": "x" * 201}, {"action": "?"}],
)
def test_bad_input_gets_a_message_and_changes_nothing(tab, document, fields):
    assert tab.act("arduo", **fields).status_code == 400
    assert not document.steps.exists()


def test_typed_text_stays_text_in_the_page_and_in_a_spreadsheet(tab):
    response = tab.replace("arduo", "=<b>1</b>")
    assert "<b>1</b>" not in response.text
    assert "Replaced,arduo,'=<b>1</b>,El curso es arduo.," in tab.export("changes")


def test_the_glossary_lists_the_words_that_were_explained(tab):
    tab.act("arduo", action="gloss", gloss="muy duro")
    assert tab.export("glossary").splitlines()[1:] == ["arduo,,muy duro"]
