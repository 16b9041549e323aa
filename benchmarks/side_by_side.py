"""The product and its peers in one run, over HTTP on loopback.

python -m benchmarks.side_by_side [web] [runs] [lsbert] [--no-peers]
"""

import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import psutil

from benchmarks import common, peers
from benchmarks.label_studio import LabelStudio
from benchmarks.product import LessWeb
from simplifier import api
from simplifier.resources.store import resources_dir

SIZES = (10_000, 100_000)
RUN_SIZES = (1_000, 10_000)
WITH_PEERS = "--no-peers" not in sys.argv


def once_ms(action) -> float:
    return common.median_ms(action, 1)


def row(work: str, ours: float, other: float | None = None, against: str = "") -> None:
    beside = f"{against} {other:,.1f} ms | {other / ours:.2f}" if other else " | "
    print(f"| {work} | {ours:,.1f} ms | {beside} |", flush=True)


def app_times(app, size: int) -> dict[str, float]:
    file = app.file_of(common.instances(size))
    times = {f"import {size:,}": once_ms(partial(app.load, file))}
    for name, page in (("first", 1), ("last", size // 50)):
        times[f"{name} page of {size:,}"] = common.median_ms(partial(app.list_page, page))
    app.first_item()
    times[f"save and next, of {size:,}"] = common.median_ms(app.save_and_next, 50)
    times[f"export {size:,}"] = once_ms(app.export)
    return times


def start(stack: ExitStack, create) -> tuple[float, object]:
    made = []
    took = once_ms(lambda: made.append(create()))
    stack.callback(made[0].stop)
    return took, made[0]


def web(scratch: Path) -> None:
    """One app at a time, each from an empty folder. LeSS Web fetches its tagger as it starts."""
    fresh = {"SIMPLIFIER_RESOURCES": str(scratch / "resources")}
    apps = [partial(LessWeb, scratch / "lessweb", **fresh)]
    if WITH_PEERS:
        peers.installed("label-studio")
        apps.append(partial(LabelStudio, scratch / "label-studio"))
    results = []
    for create in apps:
        with ExitStack() as stack:
            took, app = start(stack, create)
            results.append({"first start": took})
            if isinstance(app, LessWeb):
                app.sign_up(app.server.first_link)
                await_workers(app)
            for size in SIZES:
                results[-1] |= app_times(app, size)
    for work, ours in results[0].items():
        row(work, ours, results[1][work] if WITH_PEERS else None, "Label Studio")


def await_workers(app: LessWeb) -> None:
    """Until they have loaded the default system, and the server is idle."""
    processes = psutil.Process(app.server.process.pid).children(recursive=True)
    while any(process.cpu_percent(0.5) > 30 for process in processes):
        pass


def runs(scratch: Path) -> None:
    """Each side first does other instances, so that all are equally warm."""
    warm, *batches = (common.instances(size, seed=size) for size in (1_500, *RUN_SIZES))

    def library(batch) -> None:
        api.evaluate(batch, [result.words for result in api.simplify_all(batch)])

    library(warm)
    times = {0: [once_ms(partial(library, batch)) for batch in batches]}
    for workers in (1, 2):
        with ExitStack() as stack:
            create = partial(LessWeb, scratch / f"{workers}", f"--workers={workers}")
            _, app = start(stack, partial(create, SIMPLIFIER_RESOURCES=str(resources_dir())))
            app.sign_up(app.server.first_link)
            await_workers(app)
            times[workers] = []
            for batch in (warm, *batches):
                app.load(app.file_of(batch))
                times[workers].append(once_ms(app.run))
            del times[workers][0]
    for size, alone, one, two in zip(RUN_SIZES, *times.values(), strict=True):
        row(f"a run of {size:,}, click to scores", one, alone, "the library")
        row(f"a run of {size:,}, two workers", two, one, "one worker")


def lsbert(_scratch: Path) -> None:
    def each_ms(python: Path | str, system: str, count: int) -> float:
        command = [python, "-m", "benchmarks.batch", system, str(count)]
        return float(subprocess.check_output(command, cwd=peers.ROOT))

    peer = each_ms(peers.installed("lsbert") / "python", "lsbert", 30) if WITH_PEERS else None
    for count in (200, 2_000):
        ours = each_ms(sys.executable, "less-plus", count)
        row(f"an instance, in a batch of {count:,}", ours, peer, "`lsbert`")


def main() -> None:
    parts = [part for part in (lsbert, runs, web) if part.__name__ in sys.argv]
    print("| work | LeSS Web | beside | times as fast |")
    for part in parts or (lsbert, runs, web):
        with tempfile.TemporaryDirectory() as scratch:
            part(Path(scratch))


if __name__ == "__main__":
    main()
