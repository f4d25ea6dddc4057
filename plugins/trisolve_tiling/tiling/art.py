"""A tiling on the page: the outline, with the pieces beside it at the same scale."""

from collections.abc import Collection, Iterator

from trisolve.plugin import (
    BLOCKED,
    EMPTY,
    Cell,
    Figure,
    Ground,
    Label,
    Mark,
    Moves,
    Paint,
    Scene,
    Solid,
    Tray,
    centre,
    lying_flat,
    neighbours,
    palette,
    parts,
)
from trisolve_tiling.tiling.cover import label
from trisolve_tiling.tiling.rules import Tiling, letter, replay

HOLE = Paint("#39434f", "#000000", letter="#")
PLACED = Paint("#aeb7c4", "#777777", letter="=")
_SMALL_GAP = 2
MAX_SHOWN = 24  # in a larger tray, a piece is drawn once with its number of copies


def scene(tiling: Tiling, moves: Moves) -> Scene:
    used, _ = replay(tiling, moves)
    marks = list(_board(tiling))
    for place, move in zip(used, moves, strict=False):
        marks += _piece(tiling, place, move.cells, grid=False)
    left = sorted(set(range(len(tiling.pieces))).difference(used))
    spare = sum(len(piece.cells) for piece in tiling.pieces) > len(tiling.cells)
    heading = "Pieces: not all are needed" if spare else "Pieces: use them all"
    return Scene(Figure(marks), [Tray(heading, list(_tray(tiling, left)))] if left else [])


def _board(tiling: Tiling) -> Iterator[Mark]:
    drawn: dict[str, list[Cell]] = {}
    for cell, symbol in tiling.board.items():
        drawn.setdefault(symbol, []).append(cell)
    if holes := [*drawn.pop(BLOCKED, ()), *_gaps(tiling.board)]:
        yield Ground(holes, HOLE)
    if drawn:
        yield Ground([cell for cell, symbol in tiling.board.items() if symbol != BLOCKED])
    for symbol, cells in drawn.items():
        if symbol != EMPTY:
            yield from (Solid(part, PLACED) for part in parts(cells))


def _gaps(board: Collection[Cell]) -> list[Cell]:
    """Small enclosed spaces in a drawing. Left white, they would pass for cells to cover."""
    rim = {other for cell in board for other in neighbours(cell) if other not in board}
    return [
        cell
        for part in parts(rim)
        if len(part) <= _SMALL_GAP and all(o in board or o in part for c in part for o in neighbours(c))
        for cell in part
    ]


def _tray(tiling: Tiling, places: list[int]) -> Iterator[Figure]:
    copies: dict[object, list[int]] = {}
    for place in places:
        key = (tiling.names[place], tiling.pieces[place]) if len(tiling.pieces) > MAX_SHOWN else place
        copies.setdefault(key, []).append(place)
    for first, *others in copies.values():
        caption = label(tiling, first) + (f" x {len(others) + 1}" if others else "")
        yield Figure(
            _piece(tiling, first, lying_flat(tiling.pieces[first].cells), grid=True), caption, len(others) + 1
        )


def _piece(tiling: Tiling, place: int, cells: Collection[Cell], grid: bool) -> list[Mark]:
    if not tiling.colours:
        return [Solid(cells, palette(place, letter(place)), grid)]
    # A colour that matters is written out too, for those who can't see it.
    colour = tiling.colours[place]
    middle = sorted(cells)[len(cells) // 2]
    return [Solid(cells, palette(colour), grid), Label(centre(middle), letter(colour), bold=True)]
