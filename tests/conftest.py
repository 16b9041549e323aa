from contextlib import closing
from pathlib import Path

import pytest

from tests.services import Postgres, Redis

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip("the public data in ../shared is absent")
    return SHARED


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres()) as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    with closing(Redis()) as server:
        yield server


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def stack(request):
    """The servers of an `Installation`: none, or PostgreSQL and Redis."""
    names = ["postgres", "redis"] if request.param == "postgresql" else []
    return [request.getfixturevalue(name) for name in names]
