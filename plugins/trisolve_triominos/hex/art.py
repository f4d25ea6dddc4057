"""Hex completion on the page: the board with a lettered circle at each blank point, and the tray."""

from functools import cache

from trisolve.plugin import (
    DARK,
    MUTED,
    WHITE,
    Figure,
    Ground,
    Label,
    Line,
    Mark,
    Paint,
    Point,
    Scene,
    Spot,
    Tray,
    msg,
    nmsg,
    outlines,
    position,
    row_labels,
)
from trisolve_triominos.art import IVORY, SAND, SYMBOLS, number_mark, symbol_marks, tile_marks
from trisolve_triominos.hex.rules import Hex
from trisolve_triominos.tiles import JOKER, Layout, Tile, canonical, hexagons, point_values, tile_name

_HOLE = Paint("#39434f", "#000000", letter="#")  # left white, it would pass for a cell to fill
_CIRCLE = 0.24  # its radius
_TEXT = 0.26


def scene(puzzle: Hex, laid: Layout) -> Scene:
    used = set(map(canonical, laid.values()))
    tiles = [_in_tray(tile, puzzle.deck) for tile in puzzle.tray if tile not in used]
    label = msg("Tray: use every tile")
    if (spare := len(puzzle.tray) - len(puzzle.empty)) > 0:
        label = nmsg("Tray: {n} tile will be left over", "Tray: {n} tiles will be left over", spare)
    marks, known = _board(puzzle, laid), point_values(laid)
    if len(laid) < len(puzzle.empty):
        for point, name in puzzle.circles.items():
            x, y = position(point)
            if point not in known:
                marks += [
                    _circle(point),
                    Label((x, y - _CIRCLE - 0.6 * _TEXT), name, _TEXT, MUTED, max_size=0.34),
                ]
    return Scene(Figure(marks), [Tray(label, tiles)], min_edge=15.0 if puzzle.deck == "junior" else 9.9)


def answer(puzzle: Hex, laid: Layout) -> Figure:
    """The page with its circles filled in. Only a joker, which has no numbers, is shown as a tile."""
    marks = _board(puzzle, {cell: tile for cell, tile in laid.items() if tile == JOKER})
    values = point_values(laid)
    for point in sorted(puzzle.blanks.intersection(values)):
        at, value = position(point), values[point]
        if puzzle.deck == "junior":
            marks += [_circle(point, SYMBOLS[value].paint), *symbol_marks(at, value, 0.8 * _CIRCLE)]
        else:
            marks += [_circle(point), number_mark(at, value, 1.5 * _CIRCLE)]
    closed = len(hexagons({*puzzle.placed, *laid}))
    return Figure(marks, nmsg("{n} hexagon completed", "{n} hexagons completed", closed) if closed else "")


def _board(puzzle: Hex, laid: Layout) -> list[Mark]:
    marks: list[Mark] = [Ground(puzzle.holes, _HOLE)] if puzzle.holes else []
    marks.append(Ground(puzzle.cells))
    for tiles, paint in ((puzzle.placed, SAND), (laid, IVORY)):
        for cell in sorted(tiles):
            marks += tile_marks(cell, tiles[cell], puzzle.deck, paint, flush=True)
    # The tiles have covered half of the board's outline.
    marks += [Line(list(map(position, loop)), DARK, 0.05, closed=True) for loop in outlines(puzzle.cells)]
    rows = row_labels([*puzzle.cells, *puzzle.holes], _TEXT, gap=_CIRCLE + 0.1)
    # The letters of a row's circles stand in the row above, whose number must keep clear of them.
    for label, below in zip(rows, rows[1:] + rows[-1:], strict=True):
        marks.append(label._replace(at=(min(label.at[0], below.at[0]), label.at[1])))
    return marks


def _circle(point: Point, paint: Paint = WHITE) -> Spot:
    return Spot(position(point), _CIRCLE, paint, MUTED, 0.015)


@cache
def _in_tray(tile: Tile, deck: str) -> Figure:
    return Figure(
        tile_marks((0, 0), tile, deck, flush=True), msg("joker") if tile == JOKER else tile_name(tile)
    )
