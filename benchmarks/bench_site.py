"""The cost of a site made from files, and the size of its pages.

python benchmarks/bench_site.py [--quick] [--keep DIR]
"""

import argparse
import json
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench_booklet import MIX, library
from measure import TRISOLVE, process


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="18 puzzles, in place of 200")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the puzzles here, for the next run")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        kept, count = arguments.keep or scratch / "library", 18 if arguments.quick else 200
        mixed = library(kept, count, MIX, [])
        experts = library(kept / "experts", count, [("hex", "expert"), ("tiling", "expert")], [])
        print("| puzzles | jobs | wall s | CPU s | MB | median page KB | largest page KB |")
        print("|---:|---:|---:|---:|---:|---:|---:|")
        for (label, files), jobs in product({"mixed": mixed, "experts": experts}.items(), (1, 2)):
            site = scratch / f"{label}-{jobs}"
            cost = process(TRISOLVE, "site", *files, "--jobs", jobs, "--json", "-o", site)
            sizes = [page.stat().st_size / 1000 for page in site.glob("*.html") if page.stem != "index"]
            print(
                f"| {json.loads(cost.output)['puzzles']} {label} | {jobs} | {cost.wall:.1f} | {cost.cpu:.1f} "
                f"| {cost.megabytes:.0f} | {median(sizes):.0f} | {max(sizes):.0f} |"
            )


if __name__ == "__main__":
    main()
