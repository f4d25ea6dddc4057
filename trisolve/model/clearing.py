"""The form of problem in which cards are played in time, and full lines clear."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from trisolve.base.text import plural
from trisolve.geometry.grid import Cell, Strip, strips_of
from trisolve.geometry.shapes import Piece


class Card(NamedTuple):
    piece: Piece
    colour: str


class Scoring(NamedTuple):
    """The points of one move of a `Clearing`."""

    cell: int = 0
    lines: tuple[int, ...] = (0,)  # for clearing no line, one line, two lines...
    further_line: int = 0  # for each line past the end of `lines`
    bond: int = 0  # for each edge between the new piece and an earlier tile of its colour

    def for_lines(self, count: int) -> int:
        listed = min(count, len(self.lines) - 1)
        return self.lines[listed] + self.further_line * (count - listed)

    def points(self, cells: int, lines: int, bonds: int) -> int:
        """What a move earns that places so many cells, clears so many lines and makes so many bonds."""
        return self.cell * cells + self.for_lines(lines) + self.bond * bonds

    def breakdown(self, cells: int, lines: int, bonds: int) -> dict[str, int]:
        """The parts of those points, under the names that players see."""
        return {
            plural(cells, "cell"): self.cell * cells,
            plural(lines, "line"): self.for_lines(lines),
            plural(bonds, "matching edge"): self.bond * bonds,
        }


@dataclass(frozen=True)
class Clearing:
    """Place cards in time. A piece leaves tiles, and after each move every full line loses its tiles.

    The cards are dealt `stand` at a time, and those dealt are played in any order. Play is won when no
    tile is left, or when the score reaches `target` if there is one.
    """

    cells: Sequence[Cell]
    stones: frozenset[Cell]
    tiles: Mapping[Cell, str]
    cards: Sequence[Card]
    stand: int
    flip: bool = True
    scoring: Scoring = field(default_factory=Scoring)
    target: int | None = None
    clears: Sequence[int] | None = None
    """A clue: every card is played, and each move in turn clears exactly this many lines."""
    numbers: Mapping[Cell, int] = field(default_factory=dict)
    """Clues: the move, from 1, at which the starting tile on a cell leaves the board."""
    lines: Sequence[Strip] | None = None
    """The strips that clear when full, if not all do."""
    line_names: Mapping[Strip, str] = field(default_factory=dict)
    """The letter that the page gives a slanting line, for hints to call it by. Rows go by their numbers."""


def lines_of(problem: Clearing) -> list[Strip]:
    """The strips that can clear. One of stones alone is no line."""
    strips = strips_of(problem.cells) if problem.lines is None else problem.lines
    return [strip for strip in strips if not problem.stones.issuperset(strip.cells)]
