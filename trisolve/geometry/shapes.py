"""Polyiamonds: the catalogue of pieces, their orientations, and where they fit."""

import json
from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from trisolve.base.errors import unknown
from trisolve.geometry.grid import SYMMETRIES, TURNS, Cell, Shape, is_up, shape_of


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
    """The catalogue's pieces with any of these numbers of cells."""
    return [piece for piece in catalogue().values() if len(piece.cells) in sizes]


def find_piece(name: str, custom: Iterable[Piece] = ()) -> Piece:
    """The piece with this id or common name, in any letter case. A custom shape comes first."""
    pieces = [*custom, *catalogue().values()]
    wanted = name.strip().casefold()
    for piece in pieces:
        if wanted == piece.name.casefold() or wanted in piece.nicknames:
            return piece
    raise unknown("piece", name, (word for piece in pieces for word in (piece.name, *piece.nicknames)))


@lru_cache(maxsize=1024)
def orientations(shape: Shape, flip: bool = True) -> tuple[Shape, ...]:
    """The different ways that a shape can lie, as given first."""
    return tuple(dict.fromkeys(shape_of(shape, symmetry) for symmetry in (SYMMETRIES if flip else TURNS)))


def canonical(cells: Iterable[Cell], flip: bool = True) -> Shape:
    """One shape that stands for all the orientations of these cells."""
    return min(orientations(shape_of(cells), flip))


def lying_flat(shape: Shape, flip: bool = False) -> Shape:
    """The orientation with the fewest rows, which takes the least room in a tray."""
    return min(orientations(shape, flip), key=lambda cells: cells[-1][0])


def placements(shape: Shape, cells: Collection[Cell], flip: bool = True) -> tuple[tuple[Cell, ...], ...]:
    """Every set of `cells` that the shape can cover, sorted."""
    return _placements(shape, frozenset(cells), flip)


@lru_cache(maxsize=512)
def _placements(shape: Shape, board: frozenset[Cell], flip: bool) -> tuple[tuple[Cell, ...], ...]:
    # Cells are looked up by number, so that all placements share the board's own tuples.
    stride = 1 << 16
    at = {cell[0] * stride + cell[1]: cell for cell in board}
    anchors = {up: [key for key, cell in at.items() if is_up(cell) == up] for up in (True, False)}
    found: list[tuple[Cell, ...]] = []
    for cells in orientations(shape, flip):
        steps = [(row - cells[0][0]) * stride + col - cells[0][1] for row, col in cells]
        fits = anchors[is_up(cells[0])]
        for step in steps[:0:-1]:
            fits = [key for key in fits if key + step in at]
        found += zip(*[[at[key + step] for key in fits] for step in steps], strict=True)
    return tuple(sorted(found))
