"""The figures in docs/ranking.md and docs/readers.md.

python -m benchmarks.ranking [systems] [readers] [speed]      default: all three
"""

import os
import random
import sys
import time
from statistics import mean

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from benchmarks.common import SHARED
from simplifier import systems
from simplifier.evaluation.measures import MEASURES
from simplifier.formats import semeval
from simplifier.messages import UserError
from simplifier.pipeline.settings import WINDOWS
from simplifier.ranking import calibration, fitting, simulation
from simplifier.ranking.profile import Profile
from simplifier.ranking.simulation import READERS, SimulatedReader, true_kappa

SEEDS = range(100, 120)
JUDGMENTS = 50


def unfitted_systems() -> None:
    """The fitted ones have seen this set: scripts/fit_rankers.py cross-validates them."""
    names = ("contexts.xml", "substitutions", "substitutions.gold-rankings")
    trial = semeval.read(*((SHARED / "semeval2012/trial" / n).read_bytes() for n in names)).strict()
    runs = [("frequency", {}), ("frequency", {"ngrams": "en-web"}), ("annlor-simple", {})]
    runs += [(n, {"window": w}) for n in ("annlor-context", "annlor-context-lm") for w in WINDOWS]
    measure = MEASURES["rank"]
    for name, settings in runs:
        try:
            results = systems.load(name, settings).simplify(trial)
            totals = measure.totals(measure.rows((r.instance, r.words) for r in results))
            print(f"{name} {settings}: trial kappa {totals['kappa']:.3f}")
        except UserError as error:
            print(f"{name}: {error}")


def simulated_readers() -> None:
    sets = simulation.synonym_sets(1300)
    asked, held_out = sets[:1000], sets[1000:]
    ways = {
        "50 rankings": lambda r: [r.rank(words) for words in r.chance.sample(asked, JUDGMENTS)],
        "50 chosen pairs": lambda r: r.calibrate(JUDGMENTS),
        "30 chosen pairs": lambda r: r.calibrate(calibration.QUESTIONS),
        "50 random pairs": lambda r: [r.choose(*w[:2]) for w in r.chance.sample(asked, JUDGMENTS)],
    }
    print("The share of the gap that is closed or, with no gap, the kappa that is lost.")
    print(f"| simulated reader | noise | default's kappa | {' | '.join(ways)} |")
    for name, weights in READERS.items():
        truth = Profile(weights=weights)
        before = true_kappa(Profile(), truth, held_out)
        for noise in (0.5, 1.0, 2.0):
            cells = []
            for ask in ways.values():
                answers = (ask(SimulatedReader(truth, noise, random.Random(s))) for s in SEEDS)
                after = mean(
                    true_kappa(fitting.fit(a, Profile()), truth, held_out) for a in answers
                )
                closed = f"{(after - before) / (1 - before):z.0%}" if weights else ""
                cells.append(closed or f"{before - after:.3f}")
            print(f"| {name} | {noise} | {before:.2f} | {' | '.join(cells)} |", flush=True)


def speed() -> None:
    sets = simulation.synonym_sets(2000, seed=1)
    reader = SimulatedReader(Profile(weights={"short": 2}), 1, random.Random(0))
    for count in (JUDGMENTS, 2000):
        judgments = [reader.rank(words) for words in sets[:count]]
        fitting.default.simplicity.cache_clear()
        began = time.perf_counter()
        fitting.fit(judgments, Profile())
        fitting.cross_validate(judgments, Profile())
        print(f"Fit and cross-validate {count} rankings: {time.perf_counter() - began:.2f} s")
    for label in ("first", "later"):
        began = time.perf_counter()
        calibration.next_question(judgments[:30], "es")
        print(f"Choose a question, {label}: {time.perf_counter() - began:.3f} s")


if __name__ == "__main__":
    parts = {"speed": speed, "systems": unfitted_systems, "readers": simulated_readers}
    for part in sys.argv[1:] or parts:
        parts[part]()
