import pytest

from lessweb.runs import services


@pytest.fixture
def first(dataset):
    """Right, the wrong form, and outside gold."""
    return services.import_output(dataset, b"corto\nviejas\tvieja\ndar\xc3\xa1\n", "first.txt")[0]


@pytest.fixture
def second(dataset):
    """Outside gold, right, and right."""
    return services.import_output(dataset, "poco\nvieja\nenviará\n".encode(), "second.txt")[0]
