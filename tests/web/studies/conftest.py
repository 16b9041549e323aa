import pytest

from lessweb.projects.models import Role
from lessweb.runs.services import import_output
from lessweb.studies import assigning, building, people
from tests.web.conftest import ROWS

OUTPUTS = {
    "sistema-alfa": [["pequeño", "mínimo"], ["anciana"], ["dará"]],
    "sistema-beta": [["parco"], ["añeja"], ["dará"]],
}


@pytest.fixture
def runs(dataset):
    files = {
        name: "\n".join("\t".join([*row[:2], *w]) for row, w in zip(ROWS, lists, strict=True))
        for name, lists in OUTPUTS.items()
    }
    return [import_output(dataset, text.encode(), f"{n}.tsv")[0] for n, text in files.items()]


@pytest.fixture
def make_study(dataset, runs):
    return lambda task, **more: building.create_study(dataset, task, "Estudio", runs=runs, **more)


@pytest.fixture
def join(person):
    """Makes a new annotator a participant, whose signed-in client is `.client`."""

    def make(study, **background):
        client = person(f"p{study.pk}-{study.participants.count()}", Role.ANNOTATOR)
        participant = people.join(study, client.user, **background)
        participant.client = client
        return participant

    return make


@pytest.fixture
def answer_all(join):
    """A new participant answers every item. `answers` is a list by position, or a function of the
    unit."""

    def make(study, answers, **background):
        participant = join(study, **background)
        while held := assigning.next_assignment(participant):
            unit = held.unit
            assigning.submit(held, answers(unit) if callable(answers) else answers[unit.position])
        return participant

    return make
