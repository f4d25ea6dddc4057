"""Loading, checking and drawing at ten times the size, and how soon input past the limits is refused."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from timeit import repeat

import trisolve
from trisolve import Move
from trisolve.geometry.boards import preset, write_drawing

Case = tuple[str, list[Move]]


def text_of(kind: str, keys: str, board: dict[tuple[int, int], str]) -> str:
    return f'format = 1\nkind = "{kind}"\n{keys}\nboard = """\n{write_drawing(board)}"""\n'


def bars(rows: int, width: int) -> list[tuple[tuple[int, int], ...]]:
    """A parallelogram cut into straight hexiamonds."""
    cells = list(preset(f"parallelogram:{rows}x{width}"))
    return [tuple(cells[start : start + 6]) for start in range(0, len(cells), 6)]


def tiling(rows: int) -> Case:
    moves = [Move("I6", cells) for cells in bars(rows, 30)]
    return text_of("tiling", f"pieces = {['I6'] * len(moves)}", preset(f"parallelogram:{rows}x30")), moves


def zen(rows: int) -> Case:
    """The board grows, and the deck stays at nine cards."""
    first, *rest = bars(rows, 30)[:10]
    board = preset(f"parallelogram:{rows}x30") | dict.fromkeys(first, "R")
    return text_of("zen", f"deck = {['I6'] * 9}", board), [Move("I6", cells) for cells in rest]


def hexes(rows: int) -> Case:
    """The board grows, and the tray stays the whole deck."""
    return text_of("hex", 'deck = "deluxe"', preset(f"parallelogram:{rows}x30")), [
        Move("0-0-0", bars(rows, 30)[0][:1])
    ]


def milliseconds(work: Callable[[], object]) -> float:
    return 1000 * min(repeat(work, number=1, repeat=5))


def costs(text: str, moves: list[Move]) -> list[float]:
    puzzle = trisolve.loads(text)
    jobs = (
        partial(trisolve.loads, text),
        partial(trisolve.check, puzzle, moves),
        lambda: trisolve.render(replace(puzzle)),  # a copy, since a puzzle keeps its scene
    )
    return [milliseconds(job) for job in jobs]


def refuse(text: str) -> None:
    with suppress(trisolve.BadInput):
        trisolve.loads(text)
        raise SystemExit("that should have been refused")


if __name__ == "__main__":
    print("| 240 cells, then 2,400 | load | check | draw |\n|---|--:|--:|--:|")
    for name, case in (("zen", zen), ("tiling", tiling), ("hex", hexes)):
        pairs = zip(costs(*case(4)), costs(*case(40)), strict=True)
        print(f"| `{name}` | " + " | ".join(f"{a:.1f} to {b:.1f} ms (x{b / a:.1f})" for a, b in pairs) + " |")
    head = 'format = 1\nkind = "tiling"\n'
    refused = {
        "`hexagon:100000`": head + 'pieces = "T1"\nboard = "hexagon:100000"',
        "a drawing of a million cells": head + f'pieces = "T1"\nboard = "{"." * 10**6}"',
        "a list of 200,000 pieces": head + 'board = "."\npieces = [' + '"T1",' * 200_000 + "]",
        "100,000 nested lists": head + "a = " + "[" * 100_000,
        "a key with 400,000 dots": head + "a." * 400_000 + "a = 1",
    }
    print("\n| refused input | time |\n|---|--:|")
    for label, text in refused.items():
        print(f"| {label} | {milliseconds(partial(refuse, text)):.0f} ms |")
