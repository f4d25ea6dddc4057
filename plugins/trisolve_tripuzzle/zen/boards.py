"""Boards for generated puzzles: compact, convex and the same from left and right."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from trisolve.plugin import BLOCKED, EMPTY, Board, Cell, GaveUp, Rng, at_home
from trisolve_tripuzzle.rules import Position

_FEWEST_CELLS = 4


class Outline(NamedTuple):
    """A triangle with smaller ones cut from its `top` and from both other `corners`."""

    side: int
    top: int = 0
    corners: int = 0

    @property
    def area(self) -> int:
        return self.side**2 - self.top**2 - 2 * self.corners**2


TINY = (Outline(6, 2, 2), Outline(6, 2, 2), Outline(5), Outline(5, 1, 1), Outline(6, 1, 2), Outline(7, 3, 2))
SMALL = (Outline(6), Outline(6, 1, 1), Outline(7, 3, 2), Outline(7, 2, 2), Outline(8, 2, 3), Outline(7, 0, 2))
MIDDLING = (
    Outline(9, 3, 3),
    Outline(8, 2, 3),
    Outline(7, 1, 1),
    Outline(8, 2, 2),
    Outline(8, 3, 2),
    Outline(7, 0, 2),
)
LARGE = (
    Outline(9, 3, 3),
    Outline(9, 3, 3),
    Outline(8, 2, 2),
    Outline(10, 4, 3),
    Outline(9, 2, 3),
    Outline(8, 1, 2),
)
HUGE = (Outline(11, 3, 4), Outline(10, 3, 3), Outline(10, 4, 3), Outline(11, 4, 3), Outline(12, 4, 4))


def empty_board(board: Board | None, outlines: Sequence[Outline], stones: int, rng: Rng) -> Position:
    """The user's board or one of the outlines, with about so many stones unless the user drew some."""
    board = board or _drawn(rng.choice(outlines), rng.chance(0.5))
    drawn = frozenset(cell for cell, symbol in board.items() if symbol == BLOCKED)
    if len(board) - len(drawn) < _FEWEST_CELLS:
        raise GaveUp("the board is too small for a Zen Mosaic; try hexagon:2 or larger")
    return Position(frozenset(board), drawn or _stones(sorted(board), stones, rng))


@cache
def _drawn(outline: Outline, upside_down: bool) -> Board:
    side, top, corners = outline
    widest = 2 * (side - corners)
    cells = [
        (row, col) for row in range(top, side) for col in range(-row, row + 1) if row + abs(col) < widest
    ]
    return at_home({(-row - 1 if upside_down else row, col): EMPTY for row, col in cells})


def _stones(cells: Sequence[Cell], count: int, rng: Rng) -> frozenset[Cell]:
    """In pairs that mirror each other, where the board has room for both."""
    across = min(col for _, col in cells) + max(col for _, col in cells)
    stones: set[Cell] = set()
    for row, col in rng.sample(cells, count):
        if len(stones) < count:
            stones |= {(row, col), (row, across - col)}.intersection(cells)
    return frozenset(stones)
