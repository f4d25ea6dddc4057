"""A tiling puzzle, and its plain rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import NamedTuple

from trisolve.plugin import (
    BLOCKED,
    EMPTY,
    Board,
    Cell,
    Move,
    Moves,
    Piece,
    Shape,
    Verdict,
    canonical,
    cell_name,
    msg,
    neighbours,
    nmsg,
    orientations,
    parts,
    quoted,
    shape_of,
)
from trisolve_tiling.tiling.pieces import Copies

OPTIONAL = "?"
_SMALL_GAP = 2
_ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # in pencil, an I would pass for a wall and an O for a zero


class Letter(NamedTuple):
    """A clue: the piece that moves call by this name covers the cell."""

    piece: str
    cell: Cell


@dataclass(frozen=True)
class Tiling:
    """`pieces` has an entry for each copy, in its own hand, unless `copies` says how many each stands for.

    `shapes` are those that the file defines. `colours` is for variants: a number from 0 for each piece,
    which picks its paint. Pieces of different colours are never identical. `packing` is for variants too,
    and only a candidate from `propose` has it: each piece's cells in one solution, none for a spare piece.
    """

    board: Board
    pieces: tuple[Piece, ...]
    flip: bool = True
    shapes: tuple[Piece, ...] = ()
    colours: tuple[int, ...] = ()
    packing: tuple[Sequence[Cell], ...] = field(default=(), compare=False)
    _: KW_ONLY  # a variant's own fields follow `packing` by position
    letters: tuple[Letter, ...] = ()
    copies: tuple[Copies, ...] = ()
    turn: bool = True

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """The cells to cover, with those that may stay bare."""
        return tuple(sorted(cell for cell, symbol in self.board.items() if symbol in (EMPTY, OPTIONAL)))

    @cached_property
    def optional(self) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.cells if self.board[cell] == OPTIONAL)

    @cached_property
    def drawn(self) -> list[Cell]:
        """The cells on the page. A small enclosed gap is drawn as a hole, lest it pass for a cell."""
        rim = {other for cell in self.board for other in neighbours(cell) if other not in self.board}
        gaps = [
            cell
            for part in parts(rim)
            if len(part) <= _SMALL_GAP
            and all(o in self.board or o in part for c in part for o in neighbours(c))
            for cell in part
        ]
        return sorted([*self.board, *gaps])

    @cached_property
    def names(self) -> tuple[str, ...]:
        """What a move calls each piece: its own name, with its colour's letter if that name has several."""
        if not self.colours:
            return tuple(piece.name for piece in self.pieces)
        coloured = list(zip((piece.name for piece in self.pieces), self.colours, strict=True))
        one_colour = dict(coloured)
        shared = {name for name, colour in coloured if colour != one_colour[name]}
        return tuple(
            f"{name}-{_colour_letter(colour)}" if name in shared else name for name, colour in coloured
        )

    @cached_property
    def groups(self) -> list[list[int]]:
        """The places in `pieces` of identical pieces, together."""
        groups: dict[tuple[Shape, int], list[int]] = {}
        for place, piece in enumerate(self.pieces):
            shape = canonical(piece.cells, self.flip, self.turn)
            if self.copies_of(place).high != 0:
                groups.setdefault((shape, self.colours[place] if self.colours else 0), []).append(place)
        return list(groups.values())

    @cached_property
    def labels(self) -> dict[int, str]:
        """The page's letter for the piece at each place. With `colours`: the colour's, and a number."""
        labels: dict[int, str] = {}
        seen = Counter[int]()
        for number, places in enumerate(self.groups):
            if self.colours:
                seen[colour := self.colours[places[0]]] += 1
                label = f"{_colour_letter(colour)}{seen[colour]}"
            else:
                rounds, rest = divmod(number, len(_ALPHABET))
                label = (_ALPHABET[rounds - 1] if rounds else "") + _ALPHABET[rest]
            labels |= dict.fromkeys(places, label)
        return labels

    def colour(self, move: Move) -> int:
        """The colour of the piece in a legal move, if there are `colours`."""
        return self.colours[self.names.index(move.piece)]

    def copies_of(self, place: int) -> Copies:
        return self.copies[place] if self.copies else Copies()

    def most(self, place: int) -> int:
        """How often the piece at a place may be used, without counting more than there is room for."""
        low, high = self.copies_of(place)
        room = len(self.cells) // len(self.pieces[place].cells)
        enough = max(room, 1) if low <= room else room + 1  # one too many fails as surely as a million
        return enough if high is None else min(high, enough)

    def place_of(self, name: str) -> int:
        """The first place of a piece that is in play."""
        return next(place for place in self.labels if self.names[place] == name)


def _colour_letter(colour: int) -> str:
    return chr(ord("A") + colour % 26)


def verdict(tiling: Tiling, moves: Moves) -> Verdict:
    used, fault = replay(tiling, moves)
    if fault:
        return Verdict.illegal(len(used) + 1, fault)
    needed = set(tiling.cells).difference(tiling.optional).union(cell for _, cell in tiling.letters)
    if bare := needed.difference(*(move.cells for move in moves)):
        reason = nmsg(
            "{n} cell still to cover: {cell}",
            "{n} cells still to cover, the first at {cell}",
            len(bare),
            cell=cell_name(min(bare)),
        )
        return Verdict(False, reason)
    times = Counter(used)
    for place, (low, _) in enumerate(tiling.copies):
        if times[place] < low:
            reason = nmsg(
                "{piece} must be used",
                "{piece} must be used at least {n} times",
                low,
                piece=tiling.names[place],
            )
            return Verdict(False, reason)
    return Verdict(True)


def replay(tiling: Tiling, moves: Moves) -> tuple[list[int], str]:
    """The place in `pieces` of the piece of each legal move, and what is wrong with the next move, if any."""
    used: list[int] = []
    free, times = set(tiling.cells), Counter[int]()
    unspent: dict[str, dict[Shape, list[int]]] = {}  # the places with copies left, by name and hand
    for place, name in enumerate(tiling.names):
        places = unspent.setdefault(name, {}).setdefault(tiling.pieces[place].cells, [])
        if tiling.most(place):
            places.append(place)
    needed = {place for place in range(len(tiling.pieces)) if tiling.copies_of(place).low}
    for move in moves:
        if not (by_hand := unspent.get(move.piece)):
            return used, msg("{piece} is not one of the pieces", piece=quoted(move.piece))
        shape, hands = shape_of(move.cells), set(by_hand)
        fitting = {hand for hand in hands if shape in orientations(hand, tiling.flip, tiling.turn)}
        if fault := _off_board(tiling.board, free, move.cells) or (
            not fitting and _misshapen(tiling, move, hands)
        ):
            return used, fault
        left = [place for hand in fitting for place in by_hand[hand]]
        if not left and fitting == hands:
            return used, msg("no {piece} is left", piece=move.piece)
        if not left:
            return used, msg("no {piece} of that hand is left", piece=move.piece)
        if fault := _against_letters(tiling, move):
            return used, fault
        used.append(place := min(needed.intersection(left) or left))
        times[place] += 1
        if times[place] == tiling.copies_of(place).low:
            needed.remove(place)
        if times[place] == tiling.most(place):
            by_hand[tiling.pieces[place].cells].remove(place)
        free.difference_update(move.cells)
    return used, ""


def _off_board(board: Board, free: set[Cell], cells: Sequence[Cell]) -> str:
    if len(set(cells)) < len(cells):
        return msg("it lists a cell twice")
    for cell in cells:
        if cell not in board:
            return msg("{cell} is off the board", cell=cell_name(cell))
        if board[cell] == BLOCKED:
            return msg("{cell} is a hole", cell=cell_name(cell))
        if cell not in free:
            return msg("{cell} is already covered", cell=cell_name(cell))
    return ""


def _misshapen(tiling: Tiling, move: Move, hands: set[Shape]) -> str:
    shape = shape_of(move.cells)
    if not any(shape in orientations(hand) for hand in hands):
        return msg("those cells are not the shape of {piece}", piece=move.piece)
    if tiling.turn:
        return msg("{piece} may not be turned over", piece=move.piece)
    return msg("{piece} may not be turned", piece=move.piece)


def _against_letters(tiling: Tiling, move: Move) -> str:
    for piece, cell in tiling.letters:
        if (piece == move.piece) != (cell in move.cells):
            label = tiling.labels[tiling.place_of(piece)]
            return msg(
                "{cell} has the letter {letter}, so {piece} must cover it",
                cell=cell_name(cell),
                letter=label,
                piece=piece,
            )
    return ""
