"""Boards made of hexagons, and random ways to fill them with a deck's tiles."""

from collections.abc import Collection, Sequence

from trisolve.plugin import (
    SYMMETRIES,
    Cell,
    Point,
    Rng,
    Shape,
    around,
    corners,
    lying_flat,
    outlines,
    parts,
    shape_of,
)
from trisolve_triominos.tiles import Tile, canonical, turns

SPOKES = ((-1, -1), (-1, 1), (0, 2), (1, 1), (1, -1), (0, -2))  # from a hexagon's centre to its corners
_NEXT_DOOR = ((-2, 0), (-1, 3), (1, 3), (2, 0), (1, -3), (-1, -3))  # to a hexagon that shares only an edge
_MAX_WIDTH = 13  # columns; a wider board would shrink the whole page


def random_board(sizes: range, rng: Rng) -> Shape:
    """A union of hexagons with a symmetry, in one part, that lies flat. Its only holes are whole hexagons."""
    while True:
        cells = {cell for centre in _centres(rng.choice(sizes), rng) for cell in around(centre)}
        if len(cells) in sizes and len(parts(cells)) == 1 and _is_tidy(cells):
            board = lying_flat(shape_of(cells, rng.choice(SYMMETRIES)))
            if max(col for _, col in board) <= _MAX_WIDTH:
                return board


def _centres(size: int, rng: Rng) -> list[Point]:
    """Hexagons added side by side or overlapping, each with its images under one turn or mirror."""
    symmetry, (rows, cols) = rng.choice(SYMMETRIES[1:]), rng.choice(((0, 0), *SPOKES, *_NEXT_DOOR))
    centres: list[Point] = []
    point = 0, 0
    while len({cell for centre in centres for cell in around(centre)}) < size:
        for _ in range(6):
            centres.append(point)
            row, col = symmetry.point(point)
            point = row + rows, col + cols
        if point != centres[-6]:
            return []  # a glide, which never comes back
        (row, col), step = rng.choice(centres), rng.choice(SPOKES if rng.chance(0.75) else _NEXT_DOOR)
        point = row + step[0], col + step[1]
    return centres


def _is_tidy(cells: Collection[Cell]) -> bool:
    """No tiny holes, no tips that touch, and no one-cell notches, which would look like cells to fill."""
    loops = outlines(cells)
    points = [point for loop in loops for point in loop]
    notched = any(sum(cell in cells for cell in around(point)) == 5 for point in points)
    return not notched and len(set(points)) == len(points) and min(map(len, loops)) >= 6


def random_fill(
    cells: Sequence[Cell], tiles: Sequence[Tile], rng: Rng, steps: int
) -> dict[Cell, Tile] | None:
    """A layout of different tiles that agree, or None if none turned up in so many steps."""
    order = _tight_order(cells, rng)
    lying = [(turn, tile) for tile in rng.shuffled(tiles) for turn in turns(tile)]
    fitting: dict[tuple[int | None, ...], list[tuple[Tile, Tile]]] = {}
    layout: dict[Cell, Tile] = {}
    used: set[Tile] = set()

    def fill(values: dict[Point, int]) -> bool:
        nonlocal steps
        if len(layout) == len(order):
            return True
        cell = order[len(layout)]
        a, b, c = wanted = tuple(map(values.get, corners(cell)))
        if wanted not in fitting:
            fitting[wanted] = [
                (turn, tile)
                for turn, tile in lying
                if a in (None, turn[0]) and b in (None, turn[1]) and c in (None, turn[2])
            ]
        for turn, tile in fitting[wanted]:
            if steps > 0 and tile not in used:
                steps -= 1
                layout[cell] = turn
                used.add(tile)
                if fill(values | dict(zip(corners(cell), turn, strict=True))):
                    return True
                used.remove(canonical(layout.pop(cell)))
        return False

    return layout if fill({}) else None


def _tight_order(cells: Sequence[Cell], rng: Rng) -> list[Cell]:
    """Next comes the cell with the most corners settled, so that a dead end shows early."""
    left = {cell: corners(cell) for cell in rng.shuffled(cells)}
    order: list[Cell] = []
    settled: set[Point] = set()
    while left:
        order.append(max(left, key=lambda cell: len(settled.intersection(left[cell]))))
        settled.update(left.pop(order[-1]))
    return order
