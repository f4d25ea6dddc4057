"""Sites: the cells, edges or points of a board, handled alike.

A cell and a point are both pairs of numbers, so each function is told which it has by `on`.
"""

from collections.abc import Collection, Iterable
from typing import Any, Final, Literal

from trisolve.base.messages import msg
from trisolve.geometry.edges import edges, edges_at, ends
from trisolve.geometry.grid import (
    XY,
    Cell,
    around,
    centre,
    corners,
    is_up,
    locate,
    neighbours,
    position,
    towards,
)

Site = tuple[Any, Any]  # a Cell, an Edge or a Point
SiteType = Literal["cells", "edges", "points"]

CELLS: Final = "cells"
EDGES: Final = "edges"
POINTS: Final = "points"


def sites_of(on: SiteType, board: Iterable[Cell]) -> list[Site]:
    """All of a board's sites, sorted."""
    if on == CELLS:
        return sorted(board)
    return sorted({site for cell in board for site in (edges(cell) if on == EDGES else corners(cell))})


def cells_at(on: SiteType, site: Site) -> tuple[Cell, ...]:
    """What stands for a site in a move: the cell, the two cells beside an edge, or the six round a point."""
    if on == CELLS:
        return (site,)
    return site if on == EDGES else tuple(sorted(around(site)))


def adjacent(on: SiteType, site: Site, board: Collection[Cell]) -> list[Site]:
    """The board's cells across a side, its edges that share an end, or its points one edge away."""
    if on == CELLS:
        return [cell for cell in neighbours(site) if cell in board]
    points = ends(site) if on == EDGES else [site]
    near = [edge for point in points for edge in edges_at(point) if edge[0] in board or edge[1] in board]
    others: list[Site] = list(near) if on == EDGES else [point for edge in near for point in ends(edge)]
    return [other for other in others if other != site]


def middle(on: SiteType, site: Site) -> XY:
    if on == EDGES:
        start, end = ends(site)
        return towards(position(start), position(end), 0.5)
    return centre(site) if on == CELLS else position(site)


def locate_site(on: SiteType, site: Site, board: Collection[Cell]) -> str:
    """A site as a person finds it on paper: `the left side of cell 2 of row 1`."""
    if on == CELLS:
        return locate(site, board)
    beside = [cell for cell in cells_at(on, site) if cell in board]
    if on == EDGES:
        return side_name(site, beside[0], board)
    # The tip of a cell, straight above or below its centre, is the easiest corner to find.
    cell = next((cell for cell in beside if cell[1] == site[1]), beside[0])
    name = locate(cell, board)
    if site[1] != cell[1]:
        if site[1] < cell[1]:
            return msg("the left corner of {cell}", cell=name)
        return msg("the right corner of {cell}", cell=name)
    if is_up(cell):
        return msg("the top corner of {cell}", cell=name)
    return msg("the bottom corner of {cell}", cell=name)


def side_name(edge: Site, cell: Cell, board: Collection[Cell]) -> str:
    """An edge as a side of one of its two cells."""
    left, right, _ = edges(cell)
    name = locate(cell, board)
    if edge == left:
        return msg("the left side of {cell}", cell=name)
    if edge == right:
        return msg("the right side of {cell}", cell=name)
    if is_up(cell):
        return msg("the bottom side of {cell}", cell=name)
    return msg("the top side of {cell}", cell=name)
