import subprocess
import sys

import pytest


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs `simplifier` in a folder of its own, with no resources installed."""
    monkeypatch.setenv("SIMPLIFIER_RESOURCES", str(tmp_path / "resources"))

    def run(*arguments):
        line = [sys.executable, "-m", "simplifier", *map(str, arguments)]
        return subprocess.run(line, capture_output=True, text=True)

    return run
