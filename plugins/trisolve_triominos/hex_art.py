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
    Scene,
    Spot,
    Tray,
    corners,
    position,
)
from trisolve_triominos.art import SAND, layout_marks, tile_marks
from trisolve_triominos.hex_boards import SPOKES
from trisolve_triominos.hex_rules import Hex
from trisolve_triominos.tiles import Layout, canonical, hexagons, point_values


def scene(puzzle: Hex, laid: Layout) -> Scene:
    used = set(map(canonical, laid.values()))
    tiles = [Figure(tile_marks((0, 0), tile, puzzle.deck)) for tile in puzzle.tray if tile not in used]
    min_edge = 16.0 if puzzle.deck == "junior" else 11.0
    return Scene(board(puzzle, laid), [Tray("Tray", tiles)], min_edge=min_edge)


def board(puzzle: Hex, laid: Layout) -> Figure:
    layout = {**puzzle.placed, **laid}
    marks: list[Mark] = [Ground(puzzle.cells)]
    marks += layout_marks(puzzle.placed, puzzle.deck, SAND) + layout_marks(laid, puzzle.deck)
    known = point_values(layout)
    blank = {point for cell in puzzle.empty if cell not in laid for point in corners(cell)}.difference(known)
    marks += [Spot(position(point), 0.19, WHITE, MUTED, 0.015) for point in sorted(blank)]
    for centre in hexagons(layout):
        marks += _hexagon_marks(centre)
    return Figure(marks)


def _hexagon_marks(centre: Point) -> list[Mark]:
    ring = [position((centre[0] + rows, centre[1] + cols)) for rows, cols in SPOKES]
    return [Line(ring, ACCENT, 0.04, closed=True), Spot(position(centre), 0.085, ACCENT, WHITE, 0.02)]
