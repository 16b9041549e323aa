"""Milliseconds an instance, for a loaded system.  python -m benchmarks.batch SYSTEM COUNT"""

import sys

from benchmarks import common
from simplifier import api


def main() -> None:
    system, count = sys.argv[1], int(sys.argv[2])
    first, *batch = common.instances(count + 1)
    settings = common.MBERT if system == "lsbert" else {}
    api.warm_up()
    list(api.simplify_all([first], system, settings))
    results = []
    took = common.median_ms(lambda: results.extend(api.simplify_all(batch, system, settings)), 1)
    assert len(results) == count and not any(result.error for result in results)
    print(took / count)


if __name__ == "__main__":
    main()
