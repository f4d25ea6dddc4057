"""Hex completion on the page: the board with room to write, the tray, and the finished hexagons."""

from trisolve.plugin import (
    ACCENT,
    MUTED,
    WHITE,
    Figure,
    Ground,
    Line,
    Mark,
    Point,
    Polygon,
    Scene,
    Spot,
    Tray,
    plural,
    position,
    towards,
)
from trisolve_triominos.art import SAND, layout_marks, tile_marks
from trisolve_triominos.hex_boards import SPOKES
from trisolve_triominos.hex_rules import Hex
from trisolve_triominos.tiles import Layout, canonical, hexagons, point_values

_HEXAGON = ACCENT._replace(ink="#8c8c8c")  # in black it would outweigh the numbers


def scene(puzzle: Hex, laid: Layout) -> Scene:
    used = set(map(canonical, laid.values()))
    tiles = [Figure(tile_marks((0, 0), tile, puzzle.deck)) for tile in puzzle.tray if tile not in used]
    min_edge = 16.0 if puzzle.deck == "junior" else 11.0
    spare = len(puzzle.tray) - len(puzzle.empty)
    label = f"Tray: {spare} will be left over" if spare > 0 else "Tray: use every tile"
    return Scene(board(puzzle, laid), [Tray(label, tiles)], min_edge=min_edge)


def board(puzzle: Hex, laid: Layout) -> Figure:
    layout = {**puzzle.placed, **laid}
    marks: list[Mark] = [Ground(puzzle.cells)]
    marks += layout_marks(puzzle.placed, puzzle.deck, SAND) + layout_marks(laid, puzzle.deck)
    blank = puzzle.blanks.difference(point_values(laid)) if len(laid) < len(puzzle.empty) else ()
    marks += [Spot(position(point), 0.19, WHITE, MUTED, 0.015) for point in sorted(blank)]
    centres = hexagons(layout)
    marks += [mark for centre in centres for mark in _hexagon_marks(centre)]
    return Figure(marks, f"{plural(len(centres), 'hexagon')} completed" if laid and centres else "")


def _hexagon_marks(centre: Point) -> list[Mark]:
    ring = [position((centre[0] + rows, centre[1] + cols)) for rows, cols in SPOKES]
    badge = [towards(position(centre), corner, 0.13) for corner in ring]
    return [Line(ring, _HEXAGON, 0.022, closed=True), Polygon(badge, _HEXAGON, WHITE)]
