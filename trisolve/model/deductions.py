"""The steps of a solution with a pencil."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from trisolve.geometry.grid import Cell, Point
from trisolve.model.moves import Move

FactType = Literal[
    "bond", "wall", "piece", "candidates", "move", "excluded", "bare", "line", "no line", "when"
]


class Fact(NamedTuple):
    """A pencil mark. A later one of the same type, place and `filling` replaces an earlier one.

    bond, wall   the two `cells` share a piece, or don't
    piece        the `cells` belong to the piece whose label is the one of the `values`
    candidates   the `point`, or else the `cells`, has one of the `values`; a single value is certain
    move         the `move` is part of the solution; `values` holds its piece's label, if it has one
    excluded     the `move` is not part of the solution
    bare         no piece covers the `cells`
    line         the line of the `cells` clears at each of the moves numbered in `values`
    no line      the line of the `cells` clears at none of the moves numbered in `values`
    when         the `cells` are filled by one of the moves numbered in `values`
    """

    type: FactType
    cells: tuple[Cell, ...] = ()
    point: Point | None = None
    values: tuple[str, ...] = ()
    move: Move | None = None
    filling: tuple[int, ...] = ()
    """Where cells are filled more than once: for each of the `cells`, which time is meant, from 0."""

    def to_json(self) -> dict[str, Any]:
        parts = self._asdict() | {"move": self.move and self.move.to_json()}
        return {key: value for key, value in parts.items() if value}


class Way(NamedTuple):
    """One possibility that a step lists. `crossed` ones fail, at the cells `fails_at` if that is known."""

    cells: tuple[Cell, ...]
    label: str = ""
    crossed: bool = False
    move: Move | None = None
    fails_at: tuple[Cell, ...] = ()
    forces: tuple[tuple[Cell, ...], ...] = ()
    """The cells of each move that it forces before it fails."""


@dataclass(frozen=True)
class Deduction:
    """One step: it looks at a focus, lists its `cases` ways, and pencils facts.

    `technique` is an English name that programs may rely on. `look` says where to look, and spoils nothing.
    """

    technique: str
    cases: int
    reason: str
    look: str = ""
    cells: tuple[Cell, ...] = ()
    points: tuple[Point, ...] = ()
    ways: tuple[Way, ...] = ()
    facts: tuple[Fact, ...] = ()

    def to_json(self) -> dict[str, Any]:
        words = {"technique": self.technique, "cases": self.cases, "reason": self.reason, "look": self.look}
        focus = {"cells": self.cells, "points": self.points}
        return words | {"focus": focus, "facts": [fact.to_json() for fact in self.facts]}


class Technique(NamedTuple):
    """What a book teaches. `title` and `lesson` are messages, and `level` is the first that needs it."""

    name: str
    level: str
    title: str
    lesson: str
