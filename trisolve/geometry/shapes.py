"""Polyiamonds: the catalogue of pieces, their orientations, and where they fit."""

import json
from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from trisolve.base.errors import unknown
from trisolve.geometry.grid import SYMMETRIES, TURNS, Cell, Shape, is_up, neighbours, shape_of

_PREFIXES = {8: "Oct", 9: "Enn"}  # of the ids of the sets that are made when they are first asked for


class Piece(NamedTuple):
    """A named polyiamond. The name is a catalogue id, or that of a user's own shape."""

    name: str
    cells: Shape
    nicknames: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        """What a sentence calls it: `sphinx`, or `L5` for want of a common name."""
        return self.nicknames[0] if self.nicknames else self.name


@cache
def catalogue() -> Mapping[str, Piece]:
    """The 46 polyiamonds of one to seven cells, by id, in order of size and id."""
    entries = json.loads((Path(__file__).parents[1] / "data" / "pieces.json").read_text(encoding="utf-8"))
    return {
        entry["id"]: Piece(entry["id"], shape_of(map(tuple, entry["cells"])), tuple(entry["names"]))
        for entry in entries
    }


def polyiamonds(*sizes: int) -> list[Piece]:
    """The pieces with any of these numbers of cells, up to nine."""
    listed = [piece for piece in catalogue().values() if len(piece.cells) in sizes]
    return listed + [piece for size in _PREFIXES if size in sizes for piece in _grown(size)]


@cache
def _grown(size: int) -> tuple[Piece, ...]:
    """Every way to add a cell to a piece of the size below. Files keep these ids, hands and orientations."""
    shapes = {
        canonical((*piece.cells, side))
        for piece in polyiamonds(size - 1)
        for cell in piece.cells
        for side in neighbours(cell)
        if side not in piece.cells
    }
    return tuple(
        Piece(f"{_PREFIXES[size]}{number}", lying_flat(shape))
        for number, shape in enumerate(sorted(shapes), 1)
    )


def find_piece(name: str, custom: Iterable[Piece] = ()) -> Piece:
    """The piece with this id or common name, in any letter case. A custom shape comes first."""
    wanted = name.strip().casefold()
    sizes = [size for size, prefix in _PREFIXES.items() if wanted.startswith(prefix.casefold())]
    pieces = [*custom, *catalogue().values(), *polyiamonds(*sizes)]
    for piece in pieces:
        if wanted == piece.name.casefold() or wanted in piece.nicknames:
            return piece
    raise unknown("piece", name, (word for piece in pieces for word in (piece.name, *piece.nicknames)))


@lru_cache(maxsize=1024)
def orientations(shape: Shape, flip: bool = True, turn: bool = True) -> tuple[Shape, ...]:
    """The different ways that a shape can lie, as given first. One that may not turn may not flip either."""
    if not turn:
        return (shape_of(shape),)
    return tuple(dict.fromkeys(shape_of(shape, symmetry) for symmetry in (SYMMETRIES if flip else TURNS)))


def canonical(cells: Iterable[Cell], flip: bool = True, turn: bool = True) -> Shape:
    """One shape that stands for all the orientations of these cells."""
    return min(orientations(shape_of(cells), flip, turn))


def lying_flat(shape: Shape, flip: bool = False) -> Shape:
    """The orientation with the fewest rows, which takes the least room in a tray."""
    return min(orientations(shape, flip), key=lambda cells: cells[-1][0])


def placements(
    shape: Shape, cells: Collection[Cell], flip: bool = True, turn: bool = True
) -> tuple[tuple[Cell, ...], ...]:
    """Every set of `cells` that the shape can cover, sorted."""
    return _placements(orientations(shape, flip, turn), frozenset(cells))


@lru_cache(maxsize=512)
def _placements(shapes: tuple[Shape, ...], board: frozenset[Cell]) -> tuple[tuple[Cell, ...], ...]:
    found: list[tuple[Cell, ...]] = []
    for cells in shapes:
        (top, left), up = cells[0], is_up(cells[0])
        columns = [_shifted(board, up, row - top, col - left) for row, col in cells]
        found += filter(all, zip(*columns, strict=True))
    return tuple(sorted(found))


@lru_cache(maxsize=1024)
def _shifted(board: frozenset[Cell], up: bool, rows: int, cols: int) -> list[Cell | None]:
    """For each of the board's up cells, or its down cells, the cell that lies so far from it, or None."""
    own, starts = _starts(board, up)
    return [own.get((row + rows, col + cols)) for row, col in starts]


@lru_cache(maxsize=8)
def _starts(board: frozenset[Cell], up: bool) -> tuple[dict[Cell, Cell], list[Cell]]:
    # All placements share the board's own tuples, which saves most of their memory.
    return {cell: cell for cell in board}, sorted(cell for cell in board if is_up(cell) == up)
