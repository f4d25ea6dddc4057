"""No seed hangs or fails: 500 seeds at each level, and 100 at expert. Name kinds to run fewer."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from time import process_time

import trisolve


def seconds(kind: str, level: str, seed: int) -> float | None:
    """The CPU time of one puzzle, or None if it was not made, has another grade, or needs trial."""
    start = process_time()
    try:
        puzzle = trisolve.generate(kind, level, seed=seed)
    except trisolve.GaveUp:
        return None
    spent = process_time() - start
    grade = trisolve.grade(trisolve.loads(puzzle.to_toml()))
    by_pencil = all(step.cases <= 4 and step.technique != "trial" for step in trisolve.deductions(puzzle))
    return spent if grade.difficulty == level and grade.unique and by_pencil else None


if __name__ == "__main__":
    scale = 20 if "--quick" in sys.argv else 1
    print("| kind | level | seeds | failed | median | slowest |\n|---|---|--:|--:|--:|--:|")
    with ProcessPoolExecutor(2) as pool:
        for kind in [word for word in sys.argv[1:] if word != "--quick"] or ("zen", "tiling", "hex"):
            for level in trisolve.LEVELS:
                seeds = range((100 if level == "expert" else 500) // scale)
                results = list(pool.map(partial(seconds, kind, level), seeds))
                times = [spent for spent in results if spent is not None]
                figures = f"{len(seeds) - len(times)} | {median(times):.2f} s | {max(times):.1f} s"
                print(f"| `{kind}` | {level} | {len(seeds)} | {figures} |", flush=True)
