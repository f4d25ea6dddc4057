"""The triangular grid.

cell    a unit triangle `(row, col)`, which points up when `row + col` is even
point   a corner `(row, col)`, where up to six cells meet; an up cell shares its apex's numbers
strip   the cells between two neighbouring grid lines, along one of the three axes
shape   cells moved to the top left and sorted, so that equal shapes compare equal
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from math import dist, floor, sqrt
from typing import NamedTuple

from trisolve.base.messages import msg

Cell = tuple[int, int]
Point = tuple[int, int]
Shape = tuple[Cell, ...]
XY = tuple[float, float]  # on the page, in cell edges, with y growing downwards

AXES = ("horizontal", "left-diagonal", "right-diagonal")
ROW_HEIGHT = sqrt(3) / 2


def is_up(cell: Cell) -> bool:
    return (cell[0] + cell[1]) % 2 == 0


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell]:
    """The three cells that share an edge with this one."""
    row, col = cell
    return (row, col - 1), (row, col + 1), (row + 1 if is_up(cell) else row - 1, col)


def corners(cell: Cell) -> tuple[Point, Point, Point]:
    """Clockwise, from the top of an up cell or the top left of a down cell."""
    row, col = cell
    if is_up(cell):
        return (row, col), (row + 1, col + 1), (row + 1, col - 1)
    return (row, col - 1), (row, col + 1), (row + 1, col)


def around(point: Point) -> tuple[Cell, ...]:
    """The hexagon of six cells that meet at a point, clockwise from the top left."""
    row, col = point
    return (row - 1, col - 1), (row - 1, col), (row - 1, col + 1), (row, col + 1), (row, col), (row, col - 1)


def strips(cell: Cell) -> tuple[int, int, int]:
    """The number of the cell's strip on each of the `AXES`."""
    row, col = cell
    return row, (row - col) // 2, (row + col) // 2


class Strip(NamedTuple):
    """All of a board's cells on one strip, from the left."""

    axis: int
    cells: tuple[Cell, ...]

    def ends(self, gap: float = 0.3) -> tuple[XY, XY]:
        """The left and right ends of a stroke down the strip's middle, `gap` outside the board."""
        return _end(self.cells[0], self.axis, -1, gap), _end(self.cells[-1], self.axis, 1, gap)

    def name(self, board: Collection[Cell]) -> str:
        """The strip as a person finds it on paper: `row 1`."""
        if self.axis == 0:
            return msg("row {row}", row=row_number(self.cells[0][0], board))
        start = locate(self.cells[0], board)
        if self.axis == 1:
            return msg("the line down to the right from {cell}", cell=start)
        return msg("the line up to the right from {cell}", cell=start)


@lru_cache(maxsize=4096)
def _end(cell: Cell, axis: int, sign: int, gap: float) -> XY:
    dx, dy = ((1.0, 0.0), (0.5, ROW_HEIGHT), (0.5, -ROW_HEIGHT))[axis]
    tips = [position(point) for point in corners(cell)]
    middles = [towards(tips[i - 1], tips[i], 0.5) for i in range(3)]
    x, y = max(middles, key=lambda xy: sign * (xy[0] * dx + xy[1] * dy))
    return x + sign * dx * gap, y + sign * dy * gap


def strips_of(cells: Iterable[Cell]) -> list[Strip]:
    """Every strip that crosses the cells, axis by axis."""
    return list(_strips_of(frozenset(cells)))


@lru_cache(maxsize=64)
def _strips_of(cells: frozenset[Cell]) -> list[Strip]:
    found: dict[tuple[int, int], list[Cell]] = {}
    for cell in cells:
        for key in enumerate(strips(cell)):
            found.setdefault(key, []).append(cell)
    return [
        # Two cells of a slanting strip share each column, and on the rising one the lower comes first.
        Strip(axis, tuple(sorted(line, key=lambda cell: (cell[1], -cell[0] if axis == 2 else cell[0]))))
        for (axis, _), line in sorted(found.items())
    ]


def parts(cells: Iterable[Cell]) -> list[list[Cell]]:
    """The groups of cells that are joined by edges."""
    left = set(cells)
    groups = []
    for start in sorted(left):
        if start not in left:
            continue
        left.remove(start)
        group = [start]
        for cell in group:
            touching = [other for other in neighbours(cell) if other in left]
            left.difference_update(touching)
            group += touching
        groups.append(sorted(group))
    return groups


def outlines(cells: Iterable[Cell]) -> list[list[Point]]:
    """The closed loops round the cells, each with the cells on its right."""
    return [list(loop) for loop in _outlines(frozenset(cells))]


@lru_cache(maxsize=1024)
def _outlines(cells: frozenset[Cell]) -> list[list[Point]]:
    edges: set[tuple[Point, Point]] = set()
    for cell in cells:
        a, b, c = corners(cell)
        edges.update(((a, b), (b, c), (c, a)))

    def next_point(start: Point, end: Point) -> Point:
        # Swing through the cells at `end`, so that loops which touch by a tip stay apart.
        while True:
            rows, cols = start[0] - end[0], start[1] - end[1]
            start = end[0] + (rows - cols) // 2, end[1] + (3 * rows + cols) // 2
            if (start, end) not in edges:
                return start

    border = {(a, b) for a, b in edges if (b, a) not in edges}
    loops = []
    for edge in sorted(border):
        loop = []
        while edge in border:
            border.remove(edge)
            loop.append(edge[0])
            edge = edge[1], next_point(*edge)
        if loop:
            loops.append(loop)
    return loops


def position(point: Point) -> XY:
    return point[1] / 2, point[0] * ROW_HEIGHT


def centre(cell: Cell) -> XY:
    return cell[1] / 2, (cell[0] + (2 if is_up(cell) else 1) / 3) * ROW_HEIGHT


def middle_of(cells: Iterable[Cell]) -> XY:
    xs, ys = zip(*map(centre, cells), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def cell_at(place: XY) -> Cell:
    row, col = floor(place[1] / ROW_HEIGHT), floor(place[0] * 2)
    return min(((row, col), (row, col + 1)), key=lambda cell: dist(centre(cell), place))


def towards(start: XY, end: XY, share: float) -> XY:
    """The place that is `share` of the way from `start` to `end`."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Symmetry(NamedTuple):
    """A mirror from left to right, if any, then clockwise turns of 60° about the point `(0, 0)`."""

    turns: int = 0
    mirror: bool = False

    def cell(self, cell: Cell) -> Cell:
        return self._apply(3 * cell[0] + (2 if is_up(cell) else 1), cell[1])

    def point(self, point: Point) -> Point:
        return self._apply(3 * point[0], point[1])

    def _apply(self, thirds: int, col: int) -> tuple[int, int]:
        # In thirds of a row, both corners and centres have whole coordinates.
        if self.mirror:
            col = -col
        for _ in range(self.turns % 6):
            thirds, col = (3 * col + thirds) // 2, (col - thirds) // 2
        return thirds // 3, col


TURNS = tuple(Symmetry(turns) for turns in range(6))
SYMMETRIES = TURNS + tuple(Symmetry(turns, True) for turns in range(6))


def home_shift(cells: Collection[Cell]) -> tuple[int, int]:
    """The shift that makes the top row 0 and the leftmost column 0 or 1, and turns no cell over."""
    if not cells:
        return 0, 0
    top, left = min(row for row, _ in cells), min(col for _, col in cells)
    return -top, (top + left) % 2 - left


def moved(cells: Iterable[Cell], symmetry: Symmetry = TURNS[0]) -> dict[Cell, Cell]:
    """Where each cell goes when all are turned together and brought to the top left."""
    # This is `symmetry.cell` twice as fast: the map is linear, so two points give its coefficients.
    (a, c), (b, d) = symmetry.point((2, 0)), symmetry.point((0, 6))
    images = {}
    for cell in cells:
        row, col = cell
        thirds = 3 * row + 2 - (row + col) % 2
        images[cell] = (a * thirds + b * col) // 6, (c * thirds + d * col) // 6
    rows, cols = home_shift(images.values())
    return {cell: (row + rows, col + cols) for cell, (row, col) in images.items()}


def shape_of(cells: Iterable[Cell], symmetry: Symmetry = TURNS[0]) -> Shape:
    return tuple(sorted(moved(cells, symmetry).values()))


def self_symmetries(cells: Collection[Cell]) -> list[dict[Cell, Cell]]:
    """The turns and reflections that carry the cells onto themselves, with the identity first."""
    back = {image: cell for cell, image in moved(cells).items()}
    images = (moved(cells, symmetry) for symmetry in SYMMETRIES)
    return [
        {cell: back[image] for cell, image in mapping.items()}
        for mapping in images
        if all(image in back for image in mapping.values())
    ]


def cell_name(cell: Cell) -> str:
    """A cell as all output writes it."""
    return f"[{cell[0]}, {cell[1]}]"


def locate(cell: Cell, board: Collection[Cell]) -> str:
    """A cell as a person finds it on paper, counting from 1 at the top and the left: `cell 2 of row 1`."""
    place = sum(row == cell[0] and col <= cell[1] for row, col in board)
    return msg("cell {place} of row {row}", place=place, row=row_number(cell[0], board))


def row_number(row: int, board: Collection[Cell]) -> int:
    """A row's number on the page, from 1 at the top."""
    return len({number for number, _ in board if number <= row})
