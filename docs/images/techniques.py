"""Draws the pictures of docs/levels.md. Run it from the top of the repository."""

from make import save

import trisolve
from trisolve.printing.rendering import render_step

# Each picture's name, with the kind and level to look in, and its step's technique and number of ways.
PICTURES = {
    "one-exit": ("tiling", "easy", "one exit", 1),
    "only-piece": ("tiling", "medium", "only piece", 1),
    "one-way": ("hex", "kids", "one way", 1),
    "all-agree": ("tiling", "medium", "all agree", 3),
    "candidates": ("hex", "easy", "all agree", 2),
    "dead-end": ("tiling", "easy", "dead end", 2),
    "what-if": ("tiling", "expert", "what if", 2),
    "line": ("zen", "medium", "one way", 1),
    "only-move": ("zen", "medium", "only move", 1),
    "two-clues": ("mines", "medium", "two clues compared", 1),
}


def page(kind: str, level: str, technique: str, ways: int) -> str:
    """The earliest such step, which has the fewest other marks round it."""
    found = []
    for seed in range(1, 6):
        puzzle = trisolve.generate(kind, level, seed=seed)
        steps = trisolve.deductions(puzzle)
        numbers = [n for n, step in enumerate(steps, 1) if (step.technique, step.cases) == (technique, ways)]
        found += [(puzzle, steps[:number]) for number in numbers]
    if not found:
        raise SystemExit(f"no {level} {kind} puzzle has a step of {technique} with {ways} ways")
    puzzle, steps = min(found, key=lambda pair: len(pair[1]))
    return render_step(puzzle, steps, paper="190x150mm")


if __name__ == "__main__":
    trisolve.load_plugin("plugins/examples/trisolve-mines/trisolve_mines.py")
    for name, wanted in PICTURES.items():
        save(f"techniques-{name}", [page(*wanted)], 190)
