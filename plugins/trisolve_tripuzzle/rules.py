"""Placing, clearing and scoring, in plain sets. The puzzle and the games share these rules."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from trisolve.plugin import (
    BadInput,
    Card,
    Cell,
    Piece,
    Scoring,
    Strip,
    cell_name,
    find_piece,
    msg,
    neighbours,
    one_of,
    orientations,
    shape_of,
    strips_of,
)

COLOURS = {"S": "sapphire", "E": "emerald", "R": "ruby", "T": "topaz", "A": "amethyst"}
SCORING = Scoring(cell=10, lines=(0, 150, 400, 1000), further_line=150, bond=50)
STAND = 3


@dataclass(frozen=True)
class Position:
    """A board, with its stones and each tile's colour."""

    cells: frozenset[Cell]
    stones: frozenset[Cell] = frozenset()
    tiles: Mapping[Cell, str] = field(default_factory=dict)

    @property
    def lines(self) -> Sequence[Strip]:
        return _lines(self.cells, self.stones)

    @property
    def free(self) -> frozenset[Cell]:
        return self.cells.difference(self.stones, self.tiles)

    def full_lines(self, lines: Sequence[Strip] | None = None) -> list[Strip]:
        """The full ones among the `lines`, or among all."""
        free = self.free
        return [line for line in (self.lines if lines is None else lines) if free.isdisjoint(line.cells)]


class Outcome(NamedTuple):
    """What one placement did."""

    after: Position
    cells: int
    lines: Sequence[Strip]
    bonds: int  # edges shared with earlier tiles of the piece's colour

    @property
    def points(self) -> int:
        return SCORING.points(self.cells, len(self.lines), self.bonds)


@lru_cache(maxsize=64)
def _lines(cells: frozenset[Cell], stones: frozenset[Cell]) -> list[Strip]:
    return [strip for strip in strips_of(cells) if not stones.issuperset(strip.cells)]


def objection(position: Position, piece: Piece, cells: Collection[Cell], flip: bool = True) -> str | None:
    """Why the piece cannot lie on these cells, or None if it can."""
    shape = shape_of(cells)
    if len(cells) != len(piece.cells) or shape not in orientations(piece.cells):
        return msg("those cells are not the shape of {piece}", piece=piece.name)
    if shape not in orientations(piece.cells, flip):
        return msg("{piece} may not be turned over", piece=piece.name)
    for cell in cells:
        if cell not in position.cells:
            return msg("{cell} is off the board", cell=cell_name(cell))
        if cell in position.stones:
            return msg("{cell} holds a stone", cell=cell_name(cell))
        if cell in position.tiles:
            return msg("{cell} holds a tile", cell=cell_name(cell))
    return None


def place(
    position: Position, cells: Collection[Cell], colour: str, lines: Sequence[Strip] | None = None
) -> Outcome:
    """Lay tiles on free cells, then clear every full line at once. Only the `lines` can clear, if given."""
    bonds = sum(position.tiles.get(other) == colour for cell in cells for other in neighbours(cell))
    filled = replace(position, tiles={**position.tiles, **dict.fromkeys(cells, colour)})
    full = filled.full_lines(lines)
    cleared = {cell for line in full for cell in line.cells}
    left = {cell: tile for cell, tile in filled.tiles.items() if cell not in cleared}
    return Outcome(replace(position, tiles=left), len(cells), full, bonds)


def read_card(text: str, shapes: Iterable[Piece] = ()) -> Card:
    """A piece's name and perhaps a colour, such as `bar ruby`."""
    shapes, words = list(shapes), text.split()
    name, colours = " ".join(words), COLOURS.values()
    if len(words) < 2 or any(shape.name.casefold() == name.casefold() for shape in shapes):
        return Card(find_piece(name, shapes), "sapphire")
    if words[-1].lower() not in colours:
        with suppress(BadInput):  # a common name may have several words
            return Card(find_piece(name, shapes), "sapphire")
        if words[0].lower() in colours:
            words.append(words.pop(0))  # the colour came first
    return Card(find_piece(" ".join(words[:-1]), shapes), one_of("colour", words[-1], colours))


def write_card(card: Card) -> str:
    return f"{card.piece.name} {card.colour}"
