"""The cost of making puzzles: one at a time as a user does, and in batches beside a Sudoku generator."""

import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from measure import TRISOLVE, Cost, process, sudoku_unit

import trisolve

KINDS = ("zen", "tiling", "hex")
EXAMPLES = Path(__file__).parent.parent / "plugins" / "examples"
SCALE = 10 if "--quick" in sys.argv else 1


def generate(kind: str, level: str, *more: object, plugin: Path | None = None) -> Cost:
    with TemporaryDirectory() as folder:
        loading = ("--plugin", plugin) if plugin else ()
        return process(TRISOLVE, *loading, "generate", kind, "--difficulty", level, *more, "--out", folder)


def single_row(label: str, costs: list[Cost], target: str = "") -> None:
    walls = [cost.wall for cost in costs]
    slow = quantiles(walls, n=20, method="inclusive")[-1]
    memory = max(cost.megabytes for cost in costs)
    figures = f"{median(walls):.2f} s | {slow:.2f} s | {memory:.0f} MB"
    print(f"| {label} | {len(costs)} | {figures} | {target} |", flush=True)


def singles() -> None:
    print("| one whole process | runs | median | 95th percentile | peak memory | target |")
    print("|---|--:|--:|--:|--:|--:|")
    single_row("`trisolve --help`", [process(TRISOLVE, "--help") for _ in range(20)])
    for level, runs, seconds in (("hard", 20, 2), ("expert", 10, 10)):
        for kind in KINDS:
            costs = [generate(kind, level, "--seed", n) for n in range(max(2, runs // SCALE))]
            single_row(f"{level} `{kind}`", costs, f"{seconds} s, 200 MB")
    seeds = range(max(2, 5 // SCALE))
    score = "--set", "goal=score", "--board", "side-b-hex"
    costs = [generate("zen", "hard", "--seed", n, *score) for n in seeds]
    single_row("hard `zen`, `goal=score` on `side-b-hex`", costs, "15 s")
    for level, seconds in (("hard", 5), ("expert", 20)):
        for kind in ("mines", "loop"):
            plugin = EXAMPLES / f"trisolve-{kind}" / f"trisolve_{kind}.py"
            costs = [generate(kind, level, "--seed", n, plugin=plugin) for n in seeds]
            single_row(f"{level} `{kind}` (an example plugin)", costs, f"{seconds} s")


def batches() -> None:
    unit, count = sudoku_unit(), 40 // SCALE
    print(f"\nOne unit is {1000 * unit:.0f} ms.\n")
    print(f"| a batch of {count} hard puzzles | CPU time each | units | target |\n|---|--:|--:|--:|")
    for kind in KINDS:
        each = generate(kind, "hard", "--seed", 1, "--count", count).cpu / count
        print(f"| `{kind}` | {each:.2f} s | {each / unit:.1f} | 15 |", flush=True)


def growth() -> None:
    few, many = 20 // SCALE, 200 // SCALE
    print(f"\n| easy puzzles | {few} | {many:,} | ratio | memory for {few} | for {many:,} |")
    print("|---|--:|--:|--:|--:|--:|")
    for kind in KINDS:
        small, large = (generate(kind, "easy", "--seed", 1, "--count", count) for count in (few, many))
        times = f"{small.cpu:.1f} s | {large.cpu:.1f} s | {large.cpu / small.cpu:.1f}"
        print(f"| `{kind}` | {times} | {small.megabytes:.0f} MB | {large.megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    print(f"Trisolve {trisolve.__version__}\n")
    singles()
    batches()
    growth()
