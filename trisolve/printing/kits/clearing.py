"""The kit of a puzzle whose tiles leave the board, so that none of them can be printed on it."""

from collections.abc import Iterator
from itertools import count

from trisolve.geometry.grid import centre
from trisolve.model.clearing import Clearing
from trisolve.model.kits import Cutouts
from trisolve.model.scene import Figure, Label, Scene, Solid, Spot, Tiles, cells_of


def clearing_parts(problem: Clearing, scene: Scene, rules: str) -> list[Cutouts]:
    """A bare board, how to set it up, the numbered cards, and a loose tile for every cell that can clear."""
    start = [
        m for m in scene.board.marks if isinstance(m, Tiles | Solid) and problem.tiles.keys() >= {*m.cells}
    ]
    bare = Figure([mark for mark in scene.board.marks if mark not in start])
    cards = [figure for tray in scene.trays for figure in tray.figures for _ in range(figure.copies)]
    marks = [*start, *(m for card in cards for m in card.marks if isinstance(m, Tiles | Solid))]
    paints = sorted(mark.paint for mark in marks for _ in mark.cells)
    loose = [Figure([Tiles([(0, n % 2)], paint)]) for n, paint in enumerate(paints)]
    swapping = "They set up the board. When a line cuts through a piece, swap what is left of it for these."
    return [
        Cutouts("Board", [bare], rules, cut=False),
        Cutouts("Setting up", [scene.board], "Lay loose tiles on the board to match this.", cut=False),
        *_stands(scene),
        Cutouts("Loose tiles", loose, swapping),
    ]


def _stands(scene: Scene) -> Iterator[Cutouts]:
    numbers = count(1)
    for tray in scene.trays:
        if cards := [_numbered(card, next(numbers)) for card in tray.figures for _ in range(card.copies)]:
            yield Cutouts(tray.label or "Pieces", cards)


def _numbered(card: Figure, number: int) -> Figure:
    """The number goes on the piece itself, since a caption would be cut off."""
    cells = sorted(cells_of(card))
    at = centre(cells[len(cells) // 2] if cells else (0, 0))
    return Figure([*card.marks, Spot(at, 0.21), Label(at, str(number), 0.25, bold=True)])
