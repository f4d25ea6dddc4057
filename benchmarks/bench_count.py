"""Counting tilings beside xcover from PyPI, the long counts, and hex boards with a whole deck.

python benchmarks/bench_count.py [--quick]
"""

import argparse
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from time import process_time

from measure import TRISOLVE, Cost, process

import trisolve
from trisolve.base.deadline import Deadline
from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.kernel import native, runs
from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.progress import Subtotal

CLASSICS = Path(__file__).parents[1] / "puzzles" / "classics"
NINE_CARDS = Path(__file__).parents[1] / "tests/plugins/tripuzzle/zen/clued/zen-nine-cards.toml"
BOARDS = (
    *("rhombus-6x6", "parallelogram-4x9", "trefoil", "snowflake"),
    *("ring-off-centre", "small-pieces-snowflake", "one-sided-hexagram-ring"),
)
WHOLE_DECKS = {
    ("standard", "hexagon:1"): 3_996,
    ("standard", "hexagon:2"): 0,
    ("trioker", "parallelogram:2x6"): 240,
}
OCTIAMONDS = 'format = 1\nkind = "tiling"\npieces = "octiamonds"\nboard = "parallelogram:12x22"\n'
# xcover is handed its options ready-made, so its process has less to do than ours.
XCOVER = "import json, sys, xcover; print(sum(1 for _ in xcover.covers(json.load(open(sys.argv[1])))))"


def file_of(name: str) -> Path:
    return CLASSICS / f"{name}.toml"


def verify(name: str, found: int) -> None:
    published = re.match(r"# ([\d,]+) solutions", file_of(name).read_text(encoding="utf-8"))
    if not published or f"{found:,}" != published[1]:
        raise SystemExit(f"{name}: counted {found:,}, which is not the published number")


def options_of(matrix: Matrix) -> list[list[int]]:
    """These boards use every piece once, so a piece is one more item to cover."""
    return [
        [*cells, len(matrix.cells) + p] for cells, p in zip(matrix.cells_of, matrix.piece_of, strict=True)
    ]


def forget_placements() -> None:
    """So that a repeat lists them again. What depends on the pieces alone is kept, as between two puzzles."""
    for name in ("trisolve.geometry.shapes", "trisolve_tiling.tiling.cover"):
        for value in vars(sys.modules[name]).values():
            if hasattr(value, "cache_clear") and value.__name__ not in ("catalogue", "orientations"):
                value.cache_clear()


def best_of(repeats: int, name: str, counter: Callable[[], int]) -> float:
    seconds = []
    for _ in range(repeats):
        forget_placements()
        start = process_time()
        found = counter()
        seconds.append(process_time() - start)
        verify(name, found)
    return min(seconds)


def compare(name: str, repeats: int) -> tuple[float, float, float]:
    """The seconds of xcover, of the kernel from the same options, and of a count from the file."""
    import xcover

    matrix = Matrix(trisolve.load(file_of(name)).problem)
    options = options_of(matrix)

    def kernel() -> int:
        list(runs.count(Folding(matrix), subtotal := Subtotal(), 1))
        return subtotal.solutions

    return (
        best_of(min(repeats, 2), name, lambda: sum(1 for _ in xcover.covers(options))),
        best_of(repeats, name, kernel),
        best_of(repeats, name, lambda: trisolve.count(file_of(name)).solutions),
    )


def in_one_process(boards: tuple[str, ...], repeats: int) -> None:
    import xcover

    list(xcover.covers([[0], [1]]))
    native.load(Deadline())
    print("CPU milliseconds. Both counters start from a list of options; the kernel's time includes finding")
    print("the symmetries, which xcover does not use. From the file, it includes listing the options too.\n")
    print("| board | xcover | kernel | ratio | from the file | ratio |\n|---|--:|--:|--:|--:|--:|")
    ratios = []
    for name in boards:
        theirs, kernel, whole = (1000 * seconds for seconds in compare(name, repeats))
        ratios.append((theirs / kernel, theirs / whole))
        print(f"| {name} | {theirs:.0f} |", *(f"{own:.1f} | {theirs / own:.1f} |" for own in (kernel, whole)))
    print(
        "| geometric mean | | | {:.1f} | | {:.1f} |".format(*map(geometric_mean, zip(*ratios, strict=True)))
    )


def whole_processes(folder: Path, repeats: int, quick: bool) -> None:
    def quickest(*command: object) -> Cost:
        return min((process(*command) for _ in range(repeats)), key=lambda cost: cost.cpu)

    def show(what: str, cost: Cost, result: str) -> None:
        print(f"| {what} | {result} | {cost.cpu:.2f} | {cost.wall:.2f} | {cost.megabytes:.0f} |", flush=True)

    print("\n| whole warm process | result | CPU s | wall s | MB |\n|---|---|--:|--:|--:|")
    options = folder / "options.json"
    options.write_text(json.dumps(options_of(Matrix(trisolve.load(file_of("trefoil")).problem))), "utf-8")
    theirs = quickest(sys.executable, "-c", XCOVER, options)
    ours = quickest(TRISOLVE, "count", file_of("trefoil"), "--json")
    verify("trefoil", int(theirs.output))
    verify("trefoil", json.loads(ours.output)["solutions"])
    show("xcover, trefoil", theirs, "3,840")
    show("`trisolve count`, trefoil", ours, f"3,840, {theirs.cpu / ours.cpu:.1f} times as fast")
    octiamonds = folder / "octiamonds.toml"
    octiamonds.write_text(OCTIAMONDS, encoding="utf-8")
    for name, file in (("heptiamonds", file_of("heptiamonds-7x12")), ("octiamonds", octiamonds)):
        found = quickest(TRISOLVE, "solve", file, "--json")
        if not trisolve.check(file, json.loads(found.output)).won:
            raise SystemExit(f"{name}: the solution does not win")
        show(f"`trisolve solve`, {name}", found, "checked")
    cost = quickest(TRISOLVE, "count", NINE_CARDS, "--json")
    if json.loads(cost.output)["solutions"] != 1:
        raise SystemExit("the Zen of nine cards is not unique")
    show("`trisolve count`, a Zen of nine cards with clues", cost, "1")
    for jobs in () if quick else (1, 2):
        cost = process(TRISOLVE, "count", file_of("obeirne-hexagon"), "--jobs", jobs, "--json")
        count = json.loads(cost.output)
        verify("obeirne-hexagon", count["solutions"])
        show(f"`trisolve count --jobs {jobs}`, O'Beirne's hexagon", cost, f"{count['distinct']:,} distinct")


def whole_decks(folder: Path) -> None:
    print("\n| deck | board | solutions | CPU s | MB |\n|---|---|--:|--:|--:|")
    for (deck, board), expected in WHOLE_DECKS.items():
        file = folder / "whole.toml"
        file.write_text(f'format = 1\nkind = "hex"\ndeck = "{deck}"\nboard = "{board}"\n', encoding="utf-8")
        cost = process(TRISOLVE, "count", file, "--json")
        if (found := json.loads(cost.output)["solutions"]) != expected:
            raise SystemExit(f"{deck} on {board}: counted {found:,}, not {expected:,}")
        print(f"| `{deck}` | `{board}` | {found:,} | {cost.cpu:.1f} | {cost.megabytes:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one run each, and no O'Beirne's hexagon")
    quick = parser.parse_args().quick
    with TemporaryDirectory() as folder:
        native.load(Deadline())
        # A child's peak memory starts from its parent's, so these come before xcover is imported.
        whole_processes(Path(folder), 1 if quick else 2, quick)
        whole_decks(Path(folder))
    print()
    in_one_process(BOARDS, 1 if quick else 5)


if __name__ == "__main__":
    main()
