"""The cost of a book made from files, and how it grows with the number of puzzles.

python benchmarks/bench_booklet.py [--quick] [--keep DIR]
"""

import argparse
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import TRISOLVE, process
from pypdf import PdfReader

import trisolve

KINDS = "zen", "hex", "tiling"
MIX = [(kind, level) for level in ("easy", "medium", "hard") for kind in KINDS]
# Hard puzzles would take too long to generate by the thousand, so the largest book is filled up with these.
FILLING = [(kind, "easy") for kind in KINDS]
MIXED = 200


def library(folder: Path, count: int, mix: list[tuple[str, str]], exclude: list[Path]) -> list[Path]:
    """Puzzle files in which any first few are an even mix. Those already in the folder are not made again."""
    files = [folder / f"{len(exclude) + number:05}.toml" for number in range(count)]
    for place, (kind, level) in enumerate(mix):
        share = files[place :: len(mix)]
        if not all(file.exists() for file in share):
            seed = 1 + len(exclude)
            made = trisolve.generate_many(kind, level, count=len(share), seed=seed, exclude=exclude, jobs=2)
            for file, puzzle in zip(share, made, strict=True):
                puzzle.save(file, force=True)
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="books of 4 and 20 puzzles")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the puzzles here, for the next run")
    arguments = parser.parse_args()
    sizes = [4, 20] if arguments.quick else [20, MIXED, 2_000]
    with TemporaryDirectory() as name:
        scratch = Path(name)
        kept = arguments.keep or scratch / "library"
        files = library(kept, min(MIXED, sizes[-1]), MIX, [])
        files += library(kept, sizes[-1] - len(files), FILLING, files)
        print("| puzzles | pages | links | bookmarks | wall s | CPU s | MB | PDF MB |\n" + "|---:" * 8 + "|")
        for size in sizes:
            folder, book = scratch / str(size), scratch / f"{size}.pdf"
            folder.mkdir()
            for file in files[:size]:
                shutil.copy(file, folder)
            cost = process(TRISOLVE, "booklet", folder, "--json", "-o", book)
            made, reader = json.loads(cost.output), PdfReader(book)
            links = sum(len(page["/Annots"]) for page in reader.pages if "/Annots" in page)
            megabytes = book.stat().st_size / 1e6
            print(
                f"| {made['puzzles']:,} | {made['pages']:,} | {links:,} | {len(reader.outline)} "
                f"| {cost.wall:.1f} | {cost.cpu:.1f} | {cost.megabytes:.0f} | {megabytes:.1f} |"
            )


if __name__ == "__main__":
    main()
