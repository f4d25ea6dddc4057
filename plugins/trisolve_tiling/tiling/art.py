"""A tiling on the page: the board with its letters and row numbers, and the pieces at the same scale."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from math import dist
from statistics import fmean

from trisolve.plugin import (
    BLOCKED,
    MUTED,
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
    msg,
    palette,
    parts,
    row_labels,
)
from trisolve_tiling.tiling.pieces import MIRRORED
from trisolve_tiling.tiling.rules import OPTIONAL, Tiling, replay
from trisolve_tiling.tiling.wording import tray_heading

HOLE = Paint("#39434f", "#000000", letter="#")
PLACED = Paint("#aeb7c4", "#777777", letter="=")
MAX_SHOWN = 24  # in a larger tray, a piece is drawn once with its number of copies
_TEXT = 0.3
_LETTER = 0.38
_LARGEST = 0.46
_PENCIL_EDGE = 7.0  # mm: room for a letter in each cell


def scene(tiling: Tiling, moves: Moves) -> Scene:
    used, _ = replay(tiling, moves)
    laid = {move.cells: place for place, move in zip(used, moves, strict=False)}
    figures = list(_tray(tiling, Counter(used)))
    trays = [Tray(tray_heading(tiling), figures)] if figures else []
    board = Figure([*_board(tiling), *_pieces_and_clues(tiling, laid), *row_labels(tiling.drawn, _TEXT)])
    return Scene(board, trays, min_edge=_PENCIL_EDGE) if tiling.letters else Scene(board, trays)


def _board(tiling: Tiling) -> Iterator[Mark]:
    drawn: dict[str, list[Cell]] = {}
    to_cover = set(tiling.cells)
    for cell in tiling.drawn:
        if cell not in to_cover:
            drawn.setdefault(tiling.board.get(cell, BLOCKED), []).append(cell)
    if holes := drawn.pop(BLOCKED, ()):
        yield Ground(holes, HOLE)
    if drawn or to_cover:
        yield Ground([cell for cell, symbol in tiling.board.items() if symbol != BLOCKED])
    for cells in drawn.values():
        yield from (Solid(part, PLACED) for part in parts(cells))


def _pieces_and_clues(tiling: Tiling, laid: Mapping[tuple[Cell, ...], int]) -> Iterator[Mark]:
    """A printed letter stays bold. A piece that covers none gets a lighter one, as if pencilled."""
    clues = {cell: tiling.labels[tiling.place_of(piece)] for piece, cell in tiling.letters}
    for cells, place in laid.items():
        yield _solid(tiling, place, cells)
        if clues.keys().isdisjoint(cells):
            yield _letter(_middle(cells), tiling.labels[place], bold=False)
    for cell in sorted(set(tiling.optional).difference(clues, *laid)):
        yield Label(centre(cell), OPTIONAL, _TEXT, MUTED, max_size=_LARGEST)
    yield from (_letter(cell, label) for cell, label in clues.items())


def _tray(tiling: Tiling, used: Mapping[int, int]) -> Iterator[Figure]:
    alike: dict[object, list[int]] = {}
    for place in sorted(tiling.labels):
        if used[place] < tiling.most(place):
            key = (tiling.names[place], tiling.pieces[place]) if len(tiling.pieces) > MAX_SHOWN else place
            alike.setdefault(key, []).append(place)
    for places in alike.values():
        place, piece = places[0], tiling.pieces[places[0]]
        cells = lying_flat(piece.cells) if tiling.turn else piece.cells
        left = sum(tiling.most(place) - used[place] for place in places)
        own_name = piece.name if piece in tiling.shapes and not piece.name.endswith(MIRRORED) else ""
        count = _count(tiling, place, used[place], len(places))
        caption = (
            msg("{piece}: {count}", piece=own_name, count=count) if own_name and count else own_name or count
        )
        yield Figure(
            [_solid(tiling, place, cells), _letter(_middle(cells), tiling.labels[place])], caption, left
        )


def _count(tiling: Tiling, place: int, used: int, listed: int) -> str:
    """How many more of a piece there are to place, unless it is the usual one at most."""
    if listed > 1:
        return msg("× {count}", count=listed)
    low, high = tiling.copies_of(place)
    low = max(low - used, 0)
    if high is None:
        return msg("at least {low}", low=low) if low else msg("any number")
    high -= used
    if low == high:
        return msg("exactly {count}", count=low)
    if low:
        return msg("{low} to {high}", low=low, high=high)
    return msg("up to {high}", high=high) if high > 1 else ""


def _solid(tiling: Tiling, place: int, cells: Collection[Cell]) -> Solid:
    return Solid(cells, palette(tiling.colours[place] if tiling.colours else place), grid=True)


def _letter(cell: Cell, label: str, bold: bool = True) -> Label:
    return Label(centre(cell), label, _LETTER if len(label) == 1 else _TEXT, bold=bold, max_size=_LARGEST)


def _middle(cells: Collection[Cell]) -> Cell:
    middle = [fmean(axis) for axis in zip(*map(centre, cells), strict=True)]
    return min(sorted(cells), key=lambda cell: round(dist(centre(cell), middle), 6))
