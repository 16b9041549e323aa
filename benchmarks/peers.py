"""The peers, each in an environment of its own under .peers/, or under $BENCH_PEERS."""

import os
import subprocess
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = Path(os.environ.get("BENCH_PEERS") or ROOT / ".peers")
REQUIREMENTS = {
    "label-studio": ["label-studio==1.23.*"],
    "lsbert": ["-c", ROOT / "constraints.txt", "torch==2.13.0", "-e", f"{ROOT}[lm]"],
}


def installed(name: str) -> Path:
    """The folder of the peer's programs."""
    programs, done = FOLDER / name / "bin", FOLDER / name / "installed"
    if not done.exists():
        venv.create(FOLDER / name, with_pip=True)
        subprocess.run([programs / "pip", "install", "-q", *REQUIREMENTS[name]], check=True)
        done.touch()
    return programs
