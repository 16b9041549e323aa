"""Each command from start to exit, at usual and at ten times usual size."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import common, editor
from simplifier import formats


def timed(label: str, *arguments: object, output: Path, given: str = "") -> None:
    command = [sys.executable, "-m", "simplifier", *map(str, arguments)]
    with output.open("w") as out:
        options = {"stdout": out, "stderr": subprocess.DEVNULL, "input": given.encode()}
        took = common.median_ms(partial(subprocess.run, command, check=True, **options), 1)
    print(f"{label}: {took / 1000:.1f} s", flush=True)


def measure(folder: Path, scale: int) -> None:
    gold, text, out = folder / "gold.tsv", folder / "text.txt", folder / "out"
    count, words = 400 * scale, 1_000 * scale
    rows = ((row, row.gold) for row in common.instances(count, seed=scale))
    gold.write_text("".join(formats.write("tsv", rows, "gold")), encoding="utf-8")
    text.write_text(editor.text_of(words, editor.real_sentences()), encoding="utf-8")
    outputs = [folder / "less-plus.tsv", folder / "less.tsv"]
    for path in outputs:
        label = f"simplify {count:,} with {path.stem}"
        timed(label, "simplify", gold, "--system", path.stem, output=path)
    timed(f"evaluate {count:,}", "evaluate", "--gold", gold, "--predictions", path, output=out)
    timed(f"compare two outputs of {count:,}", "compare", "--gold", gold, *outputs, output=out)
    timed(f"text of {words:,} words", "text", text, output=out)
    timed(f"text --apply of {words:,} words", "text", text, "--apply", output=out)
    lemmas = dict.fromkeys(word for word in text.read_text().lower().split() if word.isalpha())
    lines = "".join(f"{lemma}\tNOUN\tNumber=Plur\n" for lemma in lemmas)
    timed(f"inflect {len(lemmas):,}", "inflect", output=out, given=lines)


if __name__ == "__main__":
    for size in (1, 10):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch), size)
