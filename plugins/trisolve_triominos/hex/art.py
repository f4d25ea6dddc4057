"""Hex completion on the page: the board with room to write, the tray, and the finished hexagons."""

from trisolve.plugin import (
    ACCENT,
    DARK,
    MUTED,
    WHITE,
    XY,
    Figure,
    Ground,
    Line,
    Mark,
    Paint,
    Point,
    Polygon,
    Scene,
    Spot,
    Tray,
    outlines,
    plural,
    position,
    towards,
)
from trisolve_triominos.art import IVORY, SAND, tile_marks
from trisolve_triominos.hex.boards import SPOKES
from trisolve_triominos.hex.rules import Hex
from trisolve_triominos.tiles import Layout, canonical, hexagons, point_values

_HOLE = Paint("#39434f", "#000000", letter="#")  # left white, it would pass for a cell to fill
_HEXAGON = ACCENT._replace(ink="#5c5c5c")  # in black it would outweigh the numbers


def scene(puzzle: Hex, laid: Layout) -> Scene:
    used = set(map(canonical, laid.values()))
    tiles = [Figure(tile_marks((0, 0), t, puzzle.deck, flush=True)) for t in puzzle.tray if t not in used]
    min_edge = 15.0 if puzzle.deck == "junior" else 9.9
    spare = len(puzzle.tray) - len(puzzle.empty)
    label = f"Tray: {spare} will be left over" if spare > 0 else "Tray: use every tile"
    return Scene(board(puzzle, laid), [Tray(label, tiles)], min_edge=min_edge)


def board(puzzle: Hex, laid: Layout) -> Figure:
    layout = {**puzzle.placed, **laid}
    marks: list[Mark] = [Ground(puzzle.holes, _HOLE)] if puzzle.holes else []
    marks.append(Ground(puzzle.cells))
    for tiles, paint in ((puzzle.placed, SAND), (laid, IVORY)):
        for cell in sorted(tiles):
            marks += tile_marks(cell, tiles[cell], puzzle.deck, paint, flush=True)
    # The tiles have covered half of the board's outline.
    marks += [Line(list(map(position, loop)), DARK, 0.05, closed=True) for loop in outlines(puzzle.cells)]
    centres = hexagons(layout)
    marks += [Line(_ring(centre), _HEXAGON, 0.05, closed=True) for centre in centres]
    blank = puzzle.blanks.difference(point_values(laid)) if len(laid) < len(puzzle.empty) else ()
    marks += [Spot(position(point), 0.21, WHITE, MUTED, 0.015) for point in sorted(blank)]
    marks += map(_badge, centres)
    return Figure(marks, f"{plural(len(centres), 'hexagon')} completed" if laid and centres else "")


def _ring(centre: Point) -> list[XY]:
    return [position((centre[0] + rows, centre[1] + cols)) for rows, cols in SPOKES]


def _badge(centre: Point) -> Polygon:
    return Polygon([towards(position(centre), corner, 0.15) for corner in _ring(centre)], _HEXAGON, WHITE)
