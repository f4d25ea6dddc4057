"""What a puzzle is, as plain data that the engines can solve, grade and hint."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from trisolve.geometry.grid import Cell
from trisolve.geometry.shapes import Piece

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar


class Move(NamedTuple):
    """A piece put on cells, which are sorted. `card` is its place in a deck, from 1, if there is one."""

    piece: str
    cells: tuple[Cell, ...]
    card: int | None = None

    def to_json(self) -> dict[str, Any]:
        card = {} if self.card is None else {"card": self.card}
        return {"piece": self.piece, **card, "cells": [list(cell) for cell in self.cells]}


Moves = tuple[Move, ...]


class Placement(NamedTuple):
    """One option of a `Cover`: a move, the piece of the stock that it spends, and the marks it leaves.

    `marks` pairs a point (or any other key) with a value. Placements that mark the same point
    can be in one solution only if they give it the same value.
    """

    move: Move
    uses: str | None = None
    marks: tuple[tuple[Hashable, Hashable], ...] = ()


class Linear(NamedTuple):
    """The weights of the moves in a solution must add up to between `low` and `high`.

    `name` is what a hint calls it: `the sum of the top row`.
    """

    weights: Mapping[Move, int]
    low: int
    high: int
    name: str = "a rule"


@dataclass(frozen=True)
class Cover:
    """Choose placements so that each of the cells is covered exactly once."""

    cells: Sequence[Cell]
    placements: Sequence[Placement]
    stock: Mapping[str, int] = field(default_factory=dict)
    """How many times each piece may be used, at most."""
    linear: Sequence[Linear] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    """What a hint calls a piece of the stock: `the sphinx`."""
    fold: bool = False
    """Whether solutions that a symmetry of the cells carries onto each other are one `distinct` solution."""
    board: Sequence[Cell] = ()
    """All the cells on the page, if there are more than `cells`, so that hints can say where to look."""
    constrain: "Callable[[CpModel, Mapping[Move, IntVar]], None] | None" = None
    """A last resort that adds raw CP-SAT constraints, given the variable of each move."""
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The name in a move of each copy of a piece, if identical copies go by different names."""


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


@dataclass(frozen=True)
class Clearing:
    """Place cards in time. A piece leaves tiles, and after each move every full strip loses its tiles.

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


Problem = Cover | Clearing


class Form(NamedTuple):
    """What the host asks about a sort of problem, so that nothing else tests a problem's type."""

    name: str
    """That of its packages in `engine` and `deduce`."""
    ordered: bool
    """Whether the order of the moves matters, because a move can take earlier ones off the board."""


_FORMS = {Cover: Form("cover", ordered=False), Clearing: Form("clearing", ordered=True)}


def form_of(problem: Problem) -> Form:
    return next(form for data, form in _FORMS.items() if isinstance(problem, data))
