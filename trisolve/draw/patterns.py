"""The patterns on a tile, as plain lines and dots, which survive in every viewer and in PDF."""

from functools import cache
from math import cos, radians, sin
from typing import NamedTuple

from trisolve.geometry.grid import XY, centre, corners, position, towards
from trisolve.model.scene import Pattern

FACE = 0.84  # a tile's size, as a share of its cell


class Motif(NamedTuple):
    """In cell edges from the centre of the tile."""

    lines: tuple[tuple[XY, ...], ...] = ()
    dots: tuple[XY, ...] = ()


@cache
def triangle(up: bool, share: float) -> tuple[XY, ...]:
    """A cell's corners from its centre, shrunk to `share` of its size."""
    cell = (0, 0) if up else (0, 1)
    x, y = centre(cell)
    return tuple(((px - x) * share, (py - y) * share) for px, py in map(position, corners(cell)))


@cache
def motif(pattern: Pattern, up: bool, coarse: bool) -> Motif:
    """A `coarse` motif has fewer strokes, for tiles so small that the fine one would clog."""
    spacing = 0.19 if coarse else 0.125
    if pattern == "rings":
        rings = [triangle(up, share) for share in ((0.4,) if coarse else (0.56, 0.24))]
        return Motif(tuple((*ring, ring[0]) for ring in rings))
    if pattern == "stripes":
        return Motif(_stripes(up, 120, spacing))
    if pattern == "hatch":
        return Motif(_stripes(up, 45, spacing * 1.1) + _stripes(up, 135, spacing * 1.1))
    if pattern == "dots":
        tips = triangle(up, 0.3 if coarse else 0.44)
        middles = () if coarse else tuple(towards(tips[i - 1], tips[i], 0.5) for i in range(3))
        return Motif(dots=tips + middles)
    return Motif()


def _stripes(up: bool, angle: float, spacing: float) -> tuple[tuple[XY, ...], ...]:
    tips = triangle(up, FACE - 0.07)
    heights = [y * cos(radians(angle)) - x * sin(radians(angle)) for x, y in tips]
    stripes = []
    for step in range(-4, 5):
        level = step * spacing
        ends = tuple(
            towards(tips[i - 1], tips[i], (level - heights[i - 1]) / (heights[i] - heights[i - 1]))
            for i in range(3)
            if (heights[i - 1] < level) != (heights[i] < level)
        )
        if ends:
            stripes.append(ends)
    return tuple(stripes)
