"""The form of problem in which placements cover cells."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from trisolve.geometry.grid import Cell, Point
from trisolve.model.moves import Move

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar


class Placement(NamedTuple):
    """One option of a `Cover`: a move, the piece of the stock that it spends, and the marks it leaves.

    `marks` pairs a point (or any other key) with a value. Placements that mark the same point
    can be in one solution only if they give it the same value.
    """

    move: Move
    uses: str | None = None
    marks: tuple[tuple[Hashable, Hashable], ...] = ()


class LazyPlacements(Sequence[Placement]):
    """Placements that are listed only as they are read, so that a time limit covers the listing."""

    def __init__(self, listing: Callable[[], Iterator[Placement]]) -> None:
        self._listing = listing
        self._listed: list[Placement] | None = None

    def __iter__(self) -> Iterator[Placement]:
        return self._list() if self._listed is None else iter(self._listed)

    def _list(self) -> Iterator[Placement]:
        listed = []
        for placement in self._listing():
            listed.append(placement)
            yield placement
        self._listed = listed

    @property
    def _all(self) -> list[Placement]:
        return list(self._list()) if self._listed is None else self._listed

    def __len__(self) -> int:
        return len(self._all)

    def __getitem__(self, index: Any) -> Any:
        return self._all[index]

    def __add__(self, other: Sequence[Placement]) -> list[Placement]:
        """A variant may add to them as to a list."""
        return [*self, *other]

    def __radd__(self, other: Sequence[Placement]) -> list[Placement]:
        return [*other, *self]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._all == list(other)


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
    letters: Mapping[Cell, str] = field(default_factory=dict)
    """Clues: the piece of the stock that covers the cell. `placements` need not be filtered by them."""
    least: Mapping[str, int] = field(default_factory=dict)
    """How many times each piece must be used, at least."""
    optional: Collection[Cell] = ()
    """Those of the `cells` that may stay bare."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """What a solver pencils for a piece of the stock: the letter that it has on the page."""
    point_names: Mapping[Point, str] = field(default_factory=dict)
    """The label that the page gives a point, for hints to call it by."""
    areas: Mapping[str, int] = field(default_factory=dict)
    """With `LazyPlacements` that each use a piece: the most cells that it covers. Too few is seen at once."""
