import pytest

from lessweb.editor import documents
from lessweb.editor.choices import Word

TEXT = "Salió de la morada. El curso es arduo.\n\nVio las moradas antiguas.\n\nEsta es la morada."


class Tab:
    """A signed-in editor's view of one document, which remembers the revision that it saw."""

    def __init__(self, client, document):
        self.client, self.document, self.revision = client, document, document.revision
        self.url = document.get_absolute_url()

    def id_of(self, word):
        found = ((s.position, m) for s in self.document.sections.all() for m in s.passage().marks)
        return next(f"{position}-{mark.key}" for position, mark in found if mark.word == word)

    def act(self, word="", **fields):
        sent = {"revision": self.revision, "word": word and self.id_of(word), **fields}
        response = self.client.post(f"{self.url}act/", sent, follow=True)
        self.revision = response.context["document"].revision
        return response

    def replace(self, word, typed, **options):
        self.document.refresh_from_db()
        found = Word(self.document, *map(int, self.id_of(word).split("-"))).suggestions(typed)
        return self.act(word, own=found[0].id, previewed=typed, **options)

    def panel(self, word):
        return self.client.get(self.url, {"word": self.id_of(word)}).context["panel"]

    def marked(self):
        return [p.text for p in self.client.get(self.url).context["pieces"] if p.id]

    def export(self, what="text"):
        return self.client.get(f"{self.url}export/{what}/").getvalue().decode("utf-8-sig")


@pytest.fixture
def document(project):
    return documents.from_text(project, TEXT, "Carta")


@pytest.fixture
def tab_on(reviewer):
    return lambda document: Tab(reviewer, document)


@pytest.fixture
def tab(tab_on, document):
    return tab_on(document)
