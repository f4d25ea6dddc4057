"""Outlines worth printing: a figure, a piece enlarged, or a compact and symmetric shape."""

from collections.abc import Collection, Container
from functools import cache
from math import isqrt, sqrt
from pathlib import Path

from trisolve.plugin import (
    Cell,
    Rng,
    Shape,
    Symmetry,
    corners,
    lying_flat,
    neighbours,
    outlines,
    polyiamonds,
    shape_of,
    strips,
)

FIGURE_CHANCE = 0.25
ENLARGED_CHANCE = 0.05
_PLENTY = 8
_MIRROR, _UPSIDE_DOWN, _HALF_TURN = Symmetry(0, True), Symmetry(3, True), Symmetry(3)
_GROUPS = (
    *[(_MIRROR,)] * 4,
    (_UPSIDE_DOWN,),
    (_HALF_TURN,),
    (_MIRROR, _UPSIDE_DOWN),
    (Symmetry(2), Symmetry(2)),
    (Symmetry(2), Symmetry(2), _MIRROR),
)


def outline(areas: Container[int], area: int, rng: Rng) -> Shape | None:
    """One with any of the `areas`, which lie near `area`, or None if some tries bring none."""
    for chance, shapes in ((FIGURE_CHANCE, figures), (ENLARGED_CHANCE, _enlarged_pieces)):
        # The fewer there are to choose from, the less often, so that none keeps coming up.
        fitting = [shape for shape in shapes() if len(shape) in areas] if rng.chance(chance) else []
        if rng.below(_PLENTY) < len(fitting):
            return rng.choice(fitting)
    return _symmetric_outline(areas, area, rng)


@cache
def figures() -> tuple[Shape, ...]:
    """Outlines that look like something."""
    _, *entries = Path(__file__).with_name("figures.txt").read_text(encoding="utf-8").split("\n\n")
    return tuple(_read(entry.splitlines()[1:]) for entry in entries)


def _read(lines: list[str]) -> Shape:
    cells = {
        (row, col): mark for row, line in enumerate(lines) for col, mark in enumerate(line) if mark != " "
    }
    (shift,) = {(row + col + (mark == "v")) % 2 for (row, col), mark in cells.items()}
    return shape_of([(row, col + shift) for row, col in cells])


@cache
def _enlarged_pieces() -> list[Shape]:
    """The small polyiamonds at two and three times their size, but for the long and thin ones."""
    shapes = (_enlarged(piece.cells, scale) for piece in polyiamonds(3, 4, 5, 6, 7) for scale in (2, 3))
    return [lying_flat(shape) for shape in shapes if is_compact(shape)]


def _enlarged(shape: Shape, scale: int) -> Shape:
    near = {
        (scale * row + r, scale * col + c)
        for row, col in shape
        for r in range(scale)
        for c in range(-scale, scale)
    }
    inside = set(map(strips, shape))
    return shape_of([cell for cell in near if tuple(strip // scale for strip in strips(cell)) in inside])


def _symmetric_outline(areas: Container[int], area: int, rng: Rng) -> Shape | None:
    for _ in range(20):
        group = rng.choice(_GROUPS)
        slide = 2 * (group == (_HALF_TURN,) and rng.chance(0.5))  # about the middle of an edge, not a point
        cells = _symmetric(_blocks(area, rng), group, slide)
        if not 0.7 * area < len(cells) < 1.3 * area:
            continue
        # Points and notches bring it to the right area, and make it one of thousands.
        for changes in range(8):
            if len(cells) in areas and rng.chance(0.1 + 0.3 * changes):
                # The few outlines that a third of a turn keeps would otherwise come up all the time.
                if is_compact(cells) and (shape_of(cells, Symmetry(2)) != shape_of(cells) or rng.chance(0.2)):
                    return shape_of(cells)
                break
            edge = sorted((cell, side) for cell in cells for side in neighbours(cell) if side not in cells)
            if not edge:
                break
            inside, outside = rng.choice(edge)
            if len(cells) + rng.fraction() - 0.5 < area:
                cells |= _symmetric({outside}, group, slide)
            else:
                cells -= _symmetric({inside}, group, slide)
    return None


def is_compact(cells: Collection[Cell]) -> bool:
    """Whether the cells make one body, with a short edge, no hole or neck, and no thin limb."""
    present = set(cells)
    edge = sum(side not in present for cell in cells for side in neighbours(cell))
    if edge > 3.5 * sqrt(len(cells)):  # a hexagon has 2.45, a triangle 3, and a six-pointed star 3.46
        return False
    loops = outlines(cells)
    if len(loops) != 1 or len(set(loops[0])) < edge:
        return False
    # In a thin limb or a neck, every corner of a cell is on the edge. The tip of a point is like that too.
    rim = set(loops[0])
    thin = {cell for cell in cells if rim.issuperset(corners(cell))}
    return len(cells) < 16 or not any(sum(side in thin for side in neighbours(cell)) > 1 for cell in thin)


def _symmetric(cells: set[Cell], group: tuple[Symmetry, ...], slide: int) -> set[Cell]:
    for symmetry in group:
        cells = cells | {(row, col + slide) for row, col in map(symmetry.cell, cells)}
    return cells


def _blocks(area: int, rng: Rng) -> set[Cell]:
    """A few convex blocks, which keep the sides straight."""
    reach = isqrt(area)
    cells = _block(reach, rng)
    for _ in range(rng.below(3)):
        block = _block(reach // 2 + 1, rng)
        cells = cells | block if rng.chance(0.7) else cells - block
    return cells


def _block(reach: int, rng: Rng) -> set[Cell]:
    """The cells between two grid lines on each axis, somewhere near the point `(0, 0)`."""
    widths = [rng.between(2, max(2, reach)) for _ in range(3)]
    rows, lefts, rights = (range(low := rng.between(-width, 0), low + width) for width in widths)
    return {
        (row, col)
        for row in rows
        for col in range(2 * rights.start - row, 2 * rights.stop - row)
        if (row - col) // 2 in lefts
    }
