"""The sides of cells, and loops along them."""

from collections.abc import Collection, Iterable

from trisolve.base.rng import Rng
from trisolve.geometry.grid import Cell, Point, around, corners, neighbours, parts

Edge = tuple[Cell, Cell]  # the two cells that it parts, sorted; one of them may be off the board


def edge_between(one: Cell, other: Cell) -> Edge:
    return (one, other) if one < other else (other, one)


def edges(cell: Cell) -> tuple[Edge, ...]:
    """The three sides of a cell."""
    return tuple(edge_between(cell, other) for other in neighbours(cell))


def edges_at(point: Point) -> tuple[Edge, ...]:
    """The six edges that meet at a point, clockwise from the left."""
    cells = around(point)
    return tuple(edge_between(cells[at - 1], cells[at]) for at in range(6))


def ends(edge: Edge) -> tuple[Point, Point]:
    start, end = sorted(set(corners(edge[0])).intersection(corners(edge[1])))
    return start, end


def touching(cell: Cell) -> tuple[Cell, ...]:
    """The twelve cells that share a side or a corner with this one."""
    return tuple(sorted({other for point in corners(cell) for other in around(point)} - {cell}))


def border(cells: Iterable[Cell]) -> list[Edge]:
    """The edges that have one of the cells on just one side."""
    inside = set(cells)
    return sorted(edge for cell in inside for edge in edges(cell) if not inside.issuperset(edge))


def random_region(board: Collection[Cell], rng: Rng, share: float = 0.5) -> list[Cell]:
    """A winding group of cells with no hole, on about `share` of the board if it can grow so far."""
    cells = set(board)
    region = {rng.choice(max(parts(cells), key=len))}
    while len(region) < share * len(cells):
        beside = {other for cell in region for other in neighbours(cell)}
        fringe = [cell for cell in sorted(beside & cells - region) if _keeps_one_border(region, cell)]
        if not fringe:
            break
        # A cell that fills a notch shortens the border, so it is the last resort.
        tips = [cell for cell in fringe if len(region.intersection(neighbours(cell))) == 1]
        region.add(rng.choice(tips or fringe))
    return sorted(region)


def random_loop(board: Collection[Cell], rng: Rng) -> list[Edge]:
    """The edges of a winding loop that never touches itself."""
    return border(random_region(board, rng, 0.4 + 0.3 * rng.fraction()))


def _keeps_one_border(region: set[Cell], cell: Cell) -> bool:
    """Whether a cell beside the region can join it without the border touching itself."""
    joined = [other for other in neighbours(cell) if other in region]
    tips = set(corners(cell)).difference(*map(corners, joined))
    return all(region.isdisjoint(around(tip)) for tip in tips)
