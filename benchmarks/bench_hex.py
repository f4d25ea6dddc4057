"""Hex completion: counting with a whole deck, and the cost of making puzzles.

python benchmarks/bench_hex.py [--quick]
"""

import argparse
import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measure import TRISOLVE, process, sudoku_unit

from trisolve import LEVELS

WHOLE_DECKS = {
    ("standard", "hexagon:1"): 3_996,
    ("standard", "hexagon:2"): 0,
    ("trioker", "parallelogram:2x6"): 240,
}


def counts(folder: Path) -> None:
    print("| deck | board | solutions | CPU s | MB |\n|---|---|--:|--:|--:|")
    for (deck, board), expected in WHOLE_DECKS.items():
        file = folder / "whole.toml"
        file.write_text(f'format = 1\nkind = "hex"\ndeck = "{deck}"\nboard = "{board}"\n', encoding="utf-8")
        cost = process(TRISOLVE, "count", file, "--json")
        if (found := json.loads(cost.output)["solutions"]) != expected:
            raise SystemExit(f"{deck} on {board}: counted {found:,}, not {expected:,}")
        print(f"| {deck} | {board} | {found:,} | {cost.cpu:.1f} | {cost.megabytes:.0f} |", flush=True)


def making(folder: Path, singles: int, batch: int) -> None:
    unit = sudoku_unit()
    print(f"\nWhole commands, with proof and SVG. A unit is {unit * 1000:.0f} ms.\n")
    print(f"| level | one puzzle: median CPU s | units each in a batch of {batch} | MB |\n|---|--:|--:|--:|")
    for level in LEVELS:
        command = TRISOLVE, "generate", "hex", "--difficulty", level, "--out", folder / level
        alone = [process(*command, "--seed", seed) for seed in range(1, singles + 1)]
        together = process(*command, "--seed", 0, "--count", batch, "--jobs", 1)
        megabytes = max(cost.megabytes for cost in (*alone, together))
        figures = median(cost.cpu for cost in alone), together.cpu / batch / unit, megabytes
        print("| {} | {:.2f} | {:.1f} | {:.0f} |".format(level, *figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="fewer puzzles")
    quick = parser.parse_args().quick
    with TemporaryDirectory() as folder:
        counts(Path(folder))
        making(Path(folder), *((3, 20) if quick else (11, 100)))


if __name__ == "__main__":
    main()
