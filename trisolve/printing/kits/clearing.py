"""The kit of a puzzle whose tiles leave the board, so that none of them can be printed on it."""

from collections.abc import Iterator, Sequence
from itertools import count

from trisolve.base.messages import msg, paragraph
from trisolve.geometry.grid import centre
from trisolve.model.clearing import Clearing
from trisolve.model.kits import Chart, Cutouts
from trisolve.model.scene import (
    DARK,
    WHITE,
    Figure,
    Label,
    Paint,
    Polygon,
    Scene,
    Solid,
    Spot,
    Tiles,
    cells_of,
)


def clearing_parts(problem: Clearing, scene: Scene, rules: str) -> list[Cutouts | Chart]:
    """A bare board, how to set it up, the numbered cards, and a loose tile for every cell that can clear."""
    marks, numbered = scene.board.marks, {centre(cell) for cell in problem.numbers}
    start = [m for m in marks if isinstance(m, Tiles | Solid) and problem.tiles.keys() >= {*m.cells}]
    clues = [m for m in marks if isinstance(m, Spot | Label) and m.at in numbered]
    bare = Figure([mark for mark in marks if mark not in start and mark not in clues])
    cards = [figure for tray in scene.trays for figure in tray.figures for _ in range(figure.copies)]
    tiles = [(m.paint, problem.numbers.get(cell, 0)) for m in start for cell in m.cells]
    tiles += [
        (m.paint, 0) for card in cards for m in card.marks if isinstance(m, Tiles | Solid) for _ in m.cells
    ]
    loose = [_loose_tile(place % 2, *tile) for place, tile in enumerate(sorted(tiles))]
    swapping = msg("When a line cuts through a piece, swap what is left of it for these.")
    return [
        Cutouts(msg("Board"), [bare], rules, cut=False),
        *([_clears(problem.clears)] if problem.clears else []),
        Cutouts(
            msg("Setting up"), [scene.board], msg("Lay loose tiles on the board to match this."), cut=False
        ),
        *_stands(scene),
        Cutouts(msg("Loose tiles"), loose, paragraph(msg("They set up the board."), swapping)),
    ]


def _clears(clears: Sequence[int]) -> Chart:
    rows = [(str(move), str(lines)) for move, lines in enumerate(clears, 1)]
    return Chart(msg("The lines that each move clears"), (msg("Move"), msg("Clears")), rows)


def _loose_tile(column: int, paint: Paint, number: int) -> Figure:
    tile, at = Tiles([(0, column)], paint), centre((0, column))
    return Figure([tile, Spot(at, 0.21), Label(at, str(number), 0.3, bold=True)] if number else [tile])


def _stands(scene: Scene) -> Iterator[Cutouts]:
    numbers = count(1)
    for tray in scene.trays:
        if cards := [_numbered(card, next(numbers)) for card in tray.figures for _ in range(card.copies)]:
            yield Cutouts(tray.label or msg("Pieces"), cards)


def _numbered(card: Figure, number: int) -> Figure:
    """The number goes on the piece itself, on a dark square, so that it can't pass for a tile's number."""
    cells = sorted(cells_of(card))
    x, y = centre(cells[len(cells) // 2] if cells else (0, 0))
    square = [(x + 0.16 * dx, y + 0.16 * dy) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return Figure(
        [*card.marks, Polygon(square, DARK, WHITE), Label((x, y), str(number), 0.22, WHITE, bold=True)]
    )
