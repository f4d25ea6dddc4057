"""A tiling puzzle, and its plain rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from trisolve.plugin import (
    BLOCKED,
    EMPTY,
    Board,
    Cell,
    Move,
    Moves,
    Piece,
    Shape,
    cell_name,
    orientations,
    quoted,
    shape_of,
)


@dataclass(frozen=True)
class Tiling:
    """`pieces` has an entry for each copy, in its own hand. `shapes` are those that the file defines.

    `colours` is for variants: a number from 0 for each piece, which picks its paint. Pieces of
    different colours are never identical. So is `packing`, which only a candidate from `propose` has:
    each piece's cells in one solution, perhaps all shifted together, and none for a spare piece.
    """

    board: Board
    pieces: tuple[Piece, ...]
    flip: bool = True
    shapes: tuple[Piece, ...] = ()
    colours: tuple[int, ...] = ()
    packing: tuple[Sequence[Cell], ...] = field(default=(), compare=False)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """The cells to cover."""
        return tuple(sorted(cell for cell, symbol in self.board.items() if symbol == EMPTY))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """What a move calls each piece: its own name, with its colour's letter if that name has several."""
        if not self.colours:
            return tuple(piece.name for piece in self.pieces)
        coloured = list(zip((piece.name for piece in self.pieces), self.colours, strict=True))
        one_colour = dict(coloured)
        shared = {name for name, colour in coloured if colour != one_colour[name]}
        return tuple(f"{name}-{letter(colour)}" if name in shared else name for name, colour in coloured)

    def colour(self, move: Move) -> int:
        """The colour of the piece in a legal move, if there are `colours`."""
        return self.colours[self.names.index(move.piece)]


def letter(number: int) -> str:
    return chr(ord("A") + number % 26)


def replay(tiling: Tiling, moves: Moves) -> tuple[list[int], str]:
    """The place in `pieces` of the piece of each legal move, and the objection to the next move, if any."""
    used: list[int] = []
    free = set(tiling.cells)
    unused: dict[str, dict[Shape, list[int]]] = {}  # by name and hand, with the first place last
    for place, name in reversed(list(enumerate(tiling.names))):
        unused.setdefault(name, {}).setdefault(tiling.pieces[place].cells, []).append(place)
    for move in moves:
        if not (hands := unused.get(move.piece)):
            return used, f"{quoted(move.piece)} is not one of the pieces"
        if objection := _off_board(tiling.board, free, move.cells):
            return used, objection
        shape = shape_of(move.cells)
        alike = [places for hand, places in hands.items() if shape in orientations(hand, tiling.flip)]
        if not alike:
            if any(shape in orientations(hand) for hand in hands):
                return used, f"{move.piece} may not be turned over"
            return used, f"those cells are not the shape of {move.piece}"
        if not any(alike):
            return used, f"no {move.piece}{'' if len(alike) == len(hands) else ' of that hand'} is left"
        used.append(min(filter(None, alike), key=lambda places: places[-1]).pop())
        free.difference_update(move.cells)
    return used, ""


def _off_board(board: Board, free: set[Cell], cells: Sequence[Cell]) -> str:
    if len(set(cells)) < len(cells):
        return "it lists a cell twice"
    for cell in cells:
        if cell not in free:
            fault = {None: "is off the board", BLOCKED: "is a hole"}.get(
                board.get(cell), "is already covered"
            )
            return f"{cell_name(cell)} {fault}"
    return ""
