import os
import shutil
import subprocess

import pytest


def assert_compiles(source, folder):
    if not shutil.which("pdflatex"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no pdflatex on PATH")
    (folder / "tables.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape"]
    done = subprocess.run([*command, "tables.tex"], cwd=folder, capture_output=True, timeout=300)
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-1500:]
    assert (folder / "tables.pdf").read_bytes().startswith(b"%PDF")
