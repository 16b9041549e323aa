import pytest

from lessweb.jobs import queue
from lessweb.readers import profiles


@pytest.fixture
def reader(project):
    return project.readers.create(name="Grupo A")


@pytest.fixture
def fit():
    """Fits a reader now, and returns their latest version."""

    def run(reader):
        profiles.refit(reader)
        queue.drain()
        return reader.versions.first()

    return run
