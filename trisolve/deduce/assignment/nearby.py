"""Short names for edges and points, as seen from the clue or the point of a loop that was just named."""

from collections.abc import Sequence

from trisolve.base.messages import msg, nmsg, series
from trisolve.geometry.edges import edges, edges_at, ends
from trisolve.geometry.grid import Point, corners, is_up
from trisolve.geometry.sites import Site
from trisolve.model.constraints import HowMany, Sum

Origin = HowMany | Sum | Point

# Translators: directions on the page, as in "the edge going up left" and "the next point up left"
_DIRECTIONS = (
    msg("left"),
    msg("up left"),
    msg("up right"),
    msg("right"),
    msg("down right"),
    msg("down left"),
)


def edges_from(origin: Origin, sites: Sequence[Site]) -> str:
    """`its left side`, or `the edges going left and right`. Empty unless they all lie at the origin."""
    if isinstance(origin, HowMany | Sum):
        if len(origin.at) != 1:
            return ""
        # Translators: a side of the cell of the clue just named
        base = msg("its bottom side") if is_up(origin.at[0]) else msg("its top side")
        sides = zip(edges(origin.at[0]), (msg("its left side"), msg("its right side"), base), strict=True)
        names = [name for edge, name in sides if edge in sites]
        return series(names) if len(names) == len(sites) else ""
    names = [name for edge, name in zip(edges_at(origin), _DIRECTIONS, strict=True) if edge in sites]
    if len(names) < len(sites):
        return ""
    return nmsg(
        "the edge going {directions}", "the edges going {directions}", len(names), directions=series(names)
    )


def point_from(origin: Origin, point: Point) -> str:
    """`its left corner`, or `the next point up left`. Empty if it is further from the origin."""
    if not isinstance(origin, HowMany | Sum):
        for edge, direction in zip(edges_at(origin), _DIRECTIONS, strict=True):
            if set(ends(edge)) == {origin, point}:
                return msg("the next point {direction}", direction=direction)
        return ""
    if len(origin.at) != 1 or point not in corners(cell := origin.at[0]):
        return ""
    if point[1] == cell[1]:
        # Translators: a corner of the cell of the clue just named
        return msg("its top corner") if is_up(cell) else msg("its bottom corner")
    return msg("its left corner") if point[1] < cell[1] else msg("its right corner")
