"""The cost of a book made from files, and how it grows with the number of puzzles.

python benchmarks/bench_booklet.py [--quick] [--keep DIR]
"""

import argparse
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import TRISOLVE, process

import trisolve

MIX = [(kind, level) for kind in ("zen", "hex", "tiling") for level in ("easy", "medium", "hard")]


def library(folder: Path, count: int) -> list[Path]:
    """Puzzle files in which any first few are an even mix. Those already in the folder are not made again."""
    files = [folder / f"{number:05}.toml" for number in range(count)]
    for place, (kind, level) in enumerate(MIX):
        share = files[place :: len(MIX)]
        if not all(file.exists() for file in share):
            for file, puzzle in zip(
                share, trisolve.generate_many(kind, level, count=len(share), seed=1, jobs=2), strict=True
            ):
                puzzle.save(file, force=True)
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="books of 4 and 40 puzzles")
    parser.add_argument(
        "--large", action="store_true", help="also 2,000 puzzles, which take long to generate"
    )
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the puzzles here, for the next run")
    arguments = parser.parse_args()
    sizes = [4, 40] if arguments.quick else [20, 200] + [2_000] * arguments.large
    with TemporaryDirectory() as name:
        scratch = Path(name)
        files = library(arguments.keep or scratch / "library", sizes[-1])
        print("| puzzles | pages | wall s | CPU s | MB | PDF MB |\n|---:|---:|---:|---:|---:|---:|")
        for size in sizes:
            folder, book = scratch / str(size), scratch / f"{size}.pdf"
            folder.mkdir()
            for file in files[:size]:
                shutil.copy(file, folder)
            cost = process(TRISOLVE, "booklet", folder, "--json", "-o", book)
            made = json.loads(cost.output)
            print(
                f"| {made['puzzles']:,} | {made['pages']:,} | {cost.wall:.1f} | {cost.cpu:.1f} "
                f"| {cost.megabytes:.0f} | {book.stat().st_size / 1e6:.1f} |"
            )


if __name__ == "__main__":
    main()
