"""Scores on the public datasets, and an ablation of less-plus. Needs ../shared/data."""

from benchmarks.common import SHARED
from simplifier import api, systems

FILES = {
    "TSAR": "tsar2022/es_dev_gold.tsv",
    "ALEXSIS": "alexsis/dev.tsv",
    "EASIER": "easier/dev.csv",
    "MultiLS": "multils/es_trial_ls.tsv",
}
KEYS = ("acc@1", "map@3", "potential@3", "acc@1@top1", "precision", "accuracy", "change")


def row(label: str, file: str, system: str, weights: dict[str, float]) -> None:
    instances = api.read(SHARED / file)
    results = api.simplify_all(instances, system, {"weights": weights})
    scores = api.evaluate(instances, [result.words for result in results])
    cells = (f"{100 * scores.values[key]:.1f}" for key in KEYS)
    print(f"| {label} | {scores.count} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    print(f"| | instances | {' | '.join(KEYS)} |")
    for name, file in FILES.items():
        for system in ("less-plus", "less"):
            row(f"{name}, `{system}`", file, system, {})
    for module in systems.recipe("less-plus").modules:
        row(f"TSAR, without `{module}`", FILES["TSAR"], "less-plus", {module: 0})


if __name__ == "__main__":
    main()
