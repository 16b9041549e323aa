import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lessweb.editor import documents, vocabulary
from lessweb.editor.models import Correction
from lessweb.jobs import queue
from lessweb.projects.models import Project
from lessweb.readers.models import Reader
from simplifier.messages import Message

LONG = "El curso es arduo y no se puede cambiar de ningún modo.\n\n" * 250


def test_an_upload_comes_back_byte_for_byte(reviewer, project, tab_on):
    text = "# Aviso 🏠\r\n\r\n  El curso\tes *arduo*.  \r\n"
    reviewer.post(
        f"/projects/{project.pk}/documents/", {"file": SimpleUploadedFile("a.MD", text.encode())}
    )
    document = project.documents.get()
    assert (document.name, document.extension, tab_on(document).export()) == ("a", "md", text)


@pytest.mark.parametrize(("data", "cause"), [(None, "Paste a text"), (b"%PDF-1", "not a text")])
def test_a_bad_upload_is_explained(reviewer, project, data, cause):
    sent = {"file": SimpleUploadedFile("a.docx", data)} if data else {}
    assert cause in reviewer.post(f"/projects/{project.pk}/documents/", sent).text
    assert not project.documents.exists()


def test_the_level_sets_how_many_words_are_marked(tab):
    usual = tab.marked()
    tab.client.post(f"{tab.url}marking/", {"level": 5})
    assert set(usual) < set(tab.marked())


def test_another_projects_profile_cannot_be_chosen(tab, document):
    reader = Reader.objects.create(project=Project.objects.create(name="Otro"), name="Ajeno")
    tab.client.post(f"{tab.url}marking/", {"level": 3, "reader": reader.pk})
    document.refresh_from_db()
    assert document.reader is None


def test_a_long_text_is_marked_by_a_worker_and_is_usable_meanwhile(project, tab_on):
    tab = tab_on(documents.from_text(project, LONG))
    assert "No worker is running" in tab.client.get(tab.url).text
    queue.perform(queue.claim("test"))
    assert "<progress" in tab.client.get(f"{tab.url}status/").text
    tab.replace("arduo", "duro")
    queue.drain()
    assert "INFLESZ" in tab.client.get(f"{tab.url}status/").text
    assert tab.export() == LONG.replace("arduo", "duro", 1)


def test_marking_twice_does_not_overwrite_a_choice(project, tab_on):
    document = documents.from_text(project, LONG)
    late = documents.MarkPages(document.pk, 1)
    result = late.compute()
    queue.drain()
    tab_on(document).replace("arduo", "duro")
    late.store(result)
    document.refresh_from_db()
    assert document.ready and "duro" in tab_on(document).export()


def test_failed_marking_can_be_taken_up_again(project, reviewer):
    document = documents.from_text(project, LONG)
    queue.cancel(document.job_group)
    documents.MarkPages(document.pk, 1).fail(Message("There is no text to work on."))
    assert "Mark the rest" in reviewer.get(document.get_absolute_url()).text
    reviewer.post(f"/documents/{document.pk}/mark/")
    queue.drain()
    document.refresh_from_db()
    assert document.ready


def test_a_page_takes_a_fixed_number_of_queries(project, reviewer, django_assert_max_num_queries):
    document = documents.from_text(project, LONG)
    queue.drain()
    with django_assert_max_num_queries(14):
        assert reviewer.get(document.get_absolute_url(), {"page": 99}).status_code == 200


def test_marked_words_become_a_dataset(tab, project):
    tab.client.post(f"{tab.url}dataset/")
    items = project.datasets.get().items.order_by("position")
    assert [item.target for item in items] == tab.marked()
    assert items.get(target="arduo").sentence == "El curso es arduo."


def test_deleting_takes_the_text_and_its_jobs(project, reviewer):
    document = documents.from_text(project, LONG)
    reviewer.post(f"/documents/{document.pk}/delete/")
    assert not project.documents.exists() and not queue.pending(document.job_group)


@pytest.mark.parametrize("word", ["x", "0-9999", "999-0", "9" * 30 + "-1"])
def test_a_link_to_a_word_that_is_gone_says_so(tab, word):
    assert "no longer marked" in tab.client.get(tab.url, {"word": word}).text


def test_only_reviewers_reach_documents(document, project, annotator, outsider):
    vocabulary.protect(project, ["plazo"])
    report = Correction.objects.create(project=project, headword="plazo", upos="NOUN")
    ends = [
        "",
        "act/",
        "marking/",
        "status/",
        "mark/",
        "export/text/",
        "dataset/",
        "delete/",
        "report/0-0/",
    ]
    urls = [f"/documents/{document.pk}/{end}" for end in ends] + [
        f"/projects/{project.pk}/documents/",
        f"/documents/protected/{project.pk}/",
        f"/documents/corrections/{project.pk}/",
        f"/documents/corrections/{project.pk}.csv",
        f"/documents/terms/{project.protected_terms.get().pk}/delete/",
        f"/documents/reports/{report.pk}/delete/",
    ]
    assert {(annotator.post(u).status_code, outsider.post(u).status_code) for u in urls} == {
        (403, 404)
    }
