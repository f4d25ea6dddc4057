"""Boards made of hexagons, and random ways to fill them with a deck's tiles."""

from collections.abc import Collection, Sequence

from trisolve.plugin import (
    SYMMETRIES,
    Cell,
    Point,
    Rng,
    Shape,
    Symmetry,
    around,
    corners,
    orientations,
    outlines,
    parts,
    shape_of,
)
from trisolve_triominos.tiles import Tile, hexagons, turns

SPOKES = ((-1, -1), (-1, 1), (0, 2), (1, 1), (1, -1), (0, -2))  # from a hexagon's centre to its corners
_NEXT_DOOR = ((-2, 0), (-1, 3), (1, 3), (2, 0), (1, -3), (-1, -3))  # to a hexagon that shares only an edge
_MAX_WIDTH = 13  # columns; a wider board would shrink the whole page
_LEAST_SHARE = 0.5  # of the box round it that a board fills


def random_board(sizes: range, rng: Rng) -> Shape:
    """A union of hexagons with a symmetry, in one part. Its only holes are whole hexagons."""
    while True:
        cells = {cell for centre in _centres(rng.choice(sizes), rng) for cell in around(centre)}
        if len(cells) in sizes and len(parts(cells)) == 1 and _is_tidy(cells):
            poses = orientations(shape_of(cells))
            # The more symmetries a board has, the more ways there are to come upon it.
            if rng.below(len(SYMMETRIES) // 2) < len(poses):
                board = min(rng.shuffled(poses), key=_awkwardness)
                rows, width = board[-1][0] + 1, max(col for _, col in board)
                if width <= _MAX_WIDTH and len(board) >= _LEAST_SHARE * rows * width:
                    return board


def _awkwardness(board: Shape) -> tuple[int, bool]:
    """A flat board leaves room for the tray, and symmetry shows best about an upright axis."""
    return board[-1][0], board != shape_of(board, Symmetry(mirror=True))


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
    """No tips that touch, no hole so small that it looks like a cell, and not too compact to fill."""
    loops = outlines(cells)
    points = [point for loop in loops for point in loop]
    clean = len(set(points)) == len(points) and min(map(len, loops)) >= 6
    return clean and 4 * len(hexagons(cells)) <= len(cells)


def random_fill(
    cells: Sequence[Cell], tiles: Sequence[Tile], rng: Rng, steps: int
) -> dict[Cell, Tile] | None:
    """A layout of different tiles that agree, or None if none turned up in so many steps."""
    bit_of = {turn: 1 << number for number, tile in enumerate(tiles) for turn in turns(tile)}.get
    points = _tight_order(cells, rng)
    values = sorted({value for tile in tiles for value in tile})
    choices = [rng.shuffled(values) for _ in points]
    tips = [tuple(map(points.index, corners(cell))) for cell in cells]
    closed_by = [[tip for tip in tips if max(tip) == point] for point in range(len(points))]
    at = [0] * len(points)

    def fill(point: int, used: int) -> bool:
        nonlocal steps
        steps -= 1
        if point == len(points):
            return True
        for value in choices[point] if steps > 0 else ():
            at[point], now = value, used
            for a, b, c in closed_by[point]:
                bit = bit_of((at[a], at[b], at[c]))
                if not bit or now & bit:
                    break
                now |= bit
            else:
                if fill(point + 1, now):
                    return True
        return False

    if not fill(0, 0):
        return None
    return {cell: (at[a], at[b], at[c]) for cell, (a, b, c) in zip(cells, tips, strict=True)}


def _tight_order(cells: Sequence[Cell], rng: Rng) -> list[Point]:
    """Next comes the point with the most neighbours settled, so that a dead end shows early."""
    mates: dict[Point, list[Point]] = {}
    for cell in cells:
        for point in corners(cell):
            mates.setdefault(point, []).extend(corners(cell))
    pull = {point: len(mates[point]) / 20 + rng.fraction() / 2 for point in mates}
    order = []
    while pull:
        order.append(max(pull, key=pull.__getitem__))
        del pull[order[-1]]
        for mate in mates[order[-1]]:
            if mate in pull:
                pull[mate] += 1
    return order
