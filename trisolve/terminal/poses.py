"""A piece in a person's hand, and the ways to turn, flip and move it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import dist
from typing import NamedTuple

from trisolve.geometry.grid import ROW_HEIGHT, XY, Cell, Shape, Symmetry, cell_at, centre, middle_of, shape_of
from trisolve.model.moves import Move
from trisolve.model.scene import Figure, cells_of
from trisolve.play.names import corner_marks

_shape_of = lru_cache(maxsize=20_000)(shape_of)  # every legal place is looked at as the mouse moves


class Pose(NamedTuple):
    """Where a piece lies. A tile with marks at its corners has them clockwise, as in its name."""

    cells: tuple[Cell, ...]
    marks: tuple[str, ...] = ()

    @classmethod
    def of(cls, piece: str, cells: Iterable[Cell]) -> "Pose":
        cells = tuple(sorted(cells))
        return cls(cells, tuple(corner_marks(piece)) if len(cells) == 1 else ())

    @property
    def middle(self) -> XY:
        return middle_of(self.cells)

    @property
    def orientation(self) -> Shape:
        """How it is turned. A single cell has none, as it turns over by itself when it moves."""
        return _shape_of(self.cells) if len(self.cells) > 1 else ()

    def shifted(self, rows: int, cols: int) -> "Pose":
        return Pose(tuple((row + rows, col + cols) for row, col in self.cells), self.marks)

    def near(self, place: XY) -> "Pose":
        """Moved as near to a place as the grid allows. A single cell turns over to go anywhere."""
        row, col = target = cell_at(place)
        if len(self.cells) == 1:
            return Pose((target,), self.marks)
        (top, left), middle = self.cells[0], self.middle
        row += round((centre(self.cells[0])[1] - middle[1]) / ROW_HEIGHT)
        col += round((centre(self.cells[0])[0] - middle[0]) * 2)
        shifts = [(row + r - top, col + c - left) for r in (0, -1, 1) for c in (0, -1, 1, -2, 2)]
        moved = [self.shifted(rows, cols) for rows, cols in shifts if (rows + cols) % 2 == 0]
        return min(moved, key=lambda pose: round(dist(pose.middle, place), 6))

    def stepped(self, rows: int, cols: int) -> "Pose":
        """One press of an arrow key. Going up or down zigzags, as the rows are offset."""
        if len(self.cells) == 1:
            return self.shifted(rows, cols)
        if rows:
            return self.shifted(rows, 1 if self.cells[0][0] % 2 else -1)
        return self.shifted(0, 2 * cols)

    def turned(self, turns: int = 1) -> "Pose":
        """Clockwise. A tile stays on its cell, so it turns by a whole corner."""
        if len(self.cells) == 1:
            return Pose(self.cells, self.marks[-turns:] + self.marks[:-turns])
        return self._mapped(Symmetry(turns % 6))

    def flipped(self) -> "Pose":
        return self._mapped(Symmetry(0, True))

    def _mapped(self, symmetry: Symmetry) -> "Pose":
        return Pose(shape_of(self.cells, symmetry), self.marks).near(self.middle)


class HandItem(NamedTuple):
    """Something to pick up: a piece, or an action such as `remove` that needs only a cell."""

    piece: str
    figure: Figure
    legal: Mapping[Pose, object]
    copies: int = 1
    do: str = "place"
    card: int | None = None
    sites: tuple[Pose, ...] = ()
    """If it is a value and no piece: the cells, edges or points that its cursor visits."""

    @property
    def pose(self) -> Pose:
        """As its picture shows it."""
        return Pose.of(self.piece, cells_of(self.figure) or [(0, 0)])

    def move(self, pose: Pose) -> Move:
        return Move("-".join(pose.marks) or self.piece, pose.cells, self.card)

    def nearest(self, pose: Pose, place: XY) -> Pose:
        """The legal pose nearest to a place, unturned if there is one; failing any, the pose moved there."""
        if self.sites:
            return min(self.sites, key=lambda site: dist(site.middle, place))
        shape = _shape_of(pose.cells)  # up or down too, for a plain cell: turning it may have a price
        alike = [legal for legal in self.legal if pose.marks or _shape_of(legal.cells) == shape]
        return min(
            alike or self.legal,
            key=lambda p: (dist(p.middle, place), p.marks != pose.marks),
            default=pose.near(place),
        )

    def stepped(self, pose: Pose, rows: int, cols: int) -> Pose:
        """One press of an arrow key."""
        if not self.sites:
            moved = pose.stepped(rows, cols)
            return self.snapped(moved, moved.middle) if moved.marks else moved
        x, y = pose.middle

        def ahead(site: Pose) -> float:
            return (site.middle[0] - x) * cols + (site.middle[1] - y) * rows

        def detour(site: Pose) -> float:
            return ahead(site) + 1.5 * abs((site.middle[0] - x) * rows + (site.middle[1] - y) * cols)

        return min((site for site in self.sites if ahead(site) > 0.1), key=detour, default=pose)

    def snapped(self, pose: Pose, place: XY) -> Pose:
        """The pose under the mouse, which slips into a legal place that covers the cell there."""
        cell = cell_at(place)
        over = {
            legal: 0 for legal in self.legal if cell in legal.cells and legal.orientation == pose.orientation
        }
        return self._replace(legal=over).nearest(pose, place)
