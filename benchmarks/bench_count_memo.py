"""Counting without listing, beside listing on the same puzzle. Each figure is a whole warm process.

python benchmarks/bench_count_memo.py
"""

import json
from pathlib import Path

from measure import TRISOLVE, process

import trisolve
from trisolve.base.deadline import Deadline
from trisolve.engine.cover.kernel import native

EXAMPLES = Path(__file__).parents[1] / "tests" / "engine" / "cover" / "examples"
TARGETS = {"lozenges-8": 2, "sphinx-7": 1, "sphinx-8": 5}  # in seconds
LISTING_SECONDS = 5


def main() -> None:
    expected = json.loads((EXAMPLES / "expected.json").read_text(encoding="utf-8"))
    native.load(Deadline())
    costs = {name: process(TRISOLVE, "count", EXAMPLES / f"{name}.toml", "--json") for name in TARGETS}
    print(f"| puzzle | solutions | CPU s | target | MB | listed in {LISTING_SECONDS} s |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, cost in costs.items():
        if (found := json.loads(cost.output)["solutions"]) != expected[name]["solutions"]:
            raise SystemExit(f"{name}: counted {found:,}, which is not the published number")
        listed = trisolve.count(EXAMPLES / f"{name}.toml", engine="search", time_limit=LISTING_SECONDS)
        figures = f"{cost.cpu:.2f} | {TARGETS[name]} | {cost.megabytes:.0f} | {listed.solutions:,}"
        print(f"| `{name}` | {found:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
