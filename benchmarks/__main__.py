"""`make bench`: each benchmark in a process of its own. Name some to run only those."""

import subprocess
import sys

from benchmarks.common import SHARED

NAMES = "side_by_side systems commands api studies analysis editor ranking inflection accuracy"

if not SHARED.is_dir():
    sys.exit(f"The benchmarks read the public datasets in {SHARED}: see docs/speed.md.")
for name in sys.argv[1:] or NAMES.split():
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
