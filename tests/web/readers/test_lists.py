import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from lessweb.jobs import queue
from lessweb.readers import lists, preferences, profiles
from lessweb.runs import scoring


@pytest.fixture
def send(reviewer, project):
    def post(page, file=None, language="es", **data):
        data |= {"file": SimpleUploadedFile("list.txt", file)} if file else {}
        url = reverse(page, args=[project.pk], query={"language": language})
        return reviewer.post(url, data, follow=True).text

    return post


def test_easy_words_come_from_the_box_and_a_file_for_one_language(send, project):
    send("easy-words", b"Exiguo\n", words="casa, aval")
    assert lists.of(project, "es").easy == ["aval", "casa", "exiguo"]
    assert profiles.current(project, "es").difficulty("exiguo") == 0
    assert lists.of(project, "en").easy == []


def test_a_bad_corpus_leaves_the_one_before_it_and_no_text_is_kept(send, project):
    send("corpus", b"La cefalea duele. La cefalea pasa.")
    queue.drain()
    send("corpus", b"%PDF-1.7")
    queue.drain()
    held = lists.of(project, "es")
    assert (list(held.corpus), bytes(held.upload)) == (["cefalea"], b"")
    assert "Save the corpus as plain text" in send("corpus")
    assert "No corpus yet" in send("corpus", remove="")


def test_a_term_is_replaced_exported_and_imported_again(send, project, reviewer):
    send("glossary", term="Aval", substitute="fianza")
    send("glossary", term="aval", substitute="garantía", definition='=promesa, "firme"')
    saved = lists.glossary(project, "es")
    assert saved == {"aval": ["garantía", '=promesa, "firme"']}
    exported = reviewer.get(reverse("export-glossary", args=[project.pk])).getvalue()
    assert b"'=promesa" in exported
    send("glossary", exported, "en", **{"import": ""})
    assert lists.glossary(project, "en") == saved


def test_a_glossary_with_a_bad_row_saves_nothing(send, project):
    assert "Line 2" in send("glossary", b"aval;fianza\ncefalea;;\n", **{"import": ""})
    assert "needs a term" in send("glossary", term="aval")
    assert not project.terms.exists()


def test_a_run_can_use_the_lists_alone(send, dataset, reviewer):
    send("glossary", term="remitir", substitute="hacer llegar")
    reviewer.post(reverse("new-run", args=[dataset.pk, "less-plus"]), {"profile": "lists"})
    queue.drain()
    assert scoring.candidates_at(dataset.runs.get(), [2])[2][0] == "hará llegar"


def test_a_version_keeps_its_lists_and_says_when_they_have_changed(send, reader, fit, reviewer):
    preferences.record(reader, "casa", ["morada"])
    version = fit(reader)
    assert "have changed" not in reviewer.get(reader.get_absolute_url()).text
    send("easy-words", words="exiguo")
    assert "have changed" in reviewer.get(reader.get_absolute_url()).text
    assert (version.profile["easy"], fit(reader).profile["easy"]) == ([], ["exiguo"])
