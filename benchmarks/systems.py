"""Start-up, memory and speed of a system, beside spaCy's tagging of the same sentences."""

import resource
import sys
import time
from pathlib import Path


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else "less-plus"
    began = time.perf_counter()
    from simplifier import api

    api.warm_up()
    api.simplify("Fue una tarea ardua.", "ardua", name)
    print(f"{name}: ready in {time.perf_counter() - began:.1f} s")

    import simplifier
    from benchmarks import common
    from simplifier import systems
    from simplifier.resources import store

    system, instances = systems.load(name), common.instances(2200)
    for label, batch in (("200", instances[:200]), ("2,000", instances[200:])):
        sentences = [instance.sentence for instance in batch]
        began = time.perf_counter()
        list(system.simplify(batch))
        middle = time.perf_counter()
        for _ in system.analyser.nlp.pipe(sentences, batch_size=32, disable=["ner"]):
            pass
        ours, floor = middle - began, time.perf_counter() - middle
        each = 1000 / len(batch)
        print(
            f"batch of {label}: {ours * each:.2f} ms an instance; tagging alone "
            f"{floor * each:.2f} ms; ratio {ours / floor:.2f}"
        )
    unseen = iter(api.read(common.SHARED / "alexsis/dev.tsv"))

    def call() -> None:
        instance = next(unseen)
        api.simplify(instance.sentence, instance.target, name)

    print(f"one warm call, median: {common.median_ms(call, 200):.1f} ms")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    shipped = (Path(simplifier.__file__).parent / "data").rglob("*.*")
    used = filter(None, map(store.find, system.resources))
    size = sum(p.stat().st_size for p in shipped) + sum(r.size for r in used if not r.shipped)
    print(f"resources on disk: {size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
