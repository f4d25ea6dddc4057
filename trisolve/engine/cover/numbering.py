"""Reading a `Cover`: checking it, and numbering its cells, its pieces and its options.

blank    an option that leaves one optional cell bare, so that every solution covers every cell

Placements that contradict a letter are no options. The blanks come last, and are in no list of moves.
"""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from operator import itemgetter

from trisolve.base.deadline import Deadline
from trisolve.base.errors import FaultyProblem, GaveUp, quoted
from trisolve.geometry.grid import Cell
from trisolve.model.cover import Cover, Placement
from trisolve.model.moves import Move

MAX_OPTIONS = 1_000_000  # all 46 pieces fit the largest board in about half as many ways
_BATCH = 4096  # placements
_MOVE, _USES, _MARKS = map(itemgetter, range(3))


class Numbering:
    """The lists that a `Matrix` is made from. It raises `FaultyProblem` for a `Cover` that makes no sense."""

    def __init__(self, problem: Cover, deadline: Deadline | None) -> None:
        self.problem = problem
        self.deadline = deadline or Deadline()
        self.cells = tuple(problem.cells)
        self.cell_number = {cell: number for number, cell in enumerate(self.cells)}
        if len(self.cell_number) < len(self.cells):
            raise fault("lists a cell twice")
        self.pieces = tuple(problem.stock)
        self._piece_number = {None: -1} | {piece: number for number, piece in enumerate(self.pieces)}
        self._check_clues()
        most = len(self.cells) + 1  # more copies than that make no difference
        self.stock = tuple(min(copies, most) for copies in problem.stock.values())
        self.least = tuple(min(problem.least.get(piece, 0), most) for piece in self.pieces)
        self.required = [piece for piece, least in enumerate(self.least) if least]
        self.placements: list[Placement] = []
        self.option_of: dict[Move, int] = {}
        self.cells_of: list[tuple[int, ...]] = []
        self.piece_of: list[int] = []  # -1 for an option that spends nothing
        self._add(self._keeping_letters() if problem.letters else problem.placements)
        self.blank_at: dict[Cell, int] = {}  # for each cell that may stay bare
        self._add_blanks()

    def is_blank(self, option: int) -> bool:
        return option >= len(self.placements) - len(self.blank_at)

    def _check_clues(self) -> None:
        problem = self.problem
        if not all(isinstance(n, int) and n >= 0 for n in (*problem.stock.values(), *problem.least.values())):
            raise fault("has a stock that is not a whole number from 0")
        for piece in (*problem.least, *problem.letters.values()):
            if piece not in problem.stock:
                raise fault(f"asks for the piece {quoted(piece)}, which is not in its stock")
            if problem.least.get(piece, 0) > problem.stock[piece]:
                raise fault(f"asks for more copies of {quoted(piece)} than its stock has")
        for cell in (*problem.letters, *problem.optional):
            if not isinstance(cell, tuple) or cell not in self.cell_number:
                raise fault(f"has {cell} as a lettered or optional cell, which is not one of its cells")

    def _keeping_letters(self) -> Iterator[Placement]:
        letters, stock = self.problem.letters, self.problem.stock
        own = {piece: {cell for cell in letters if letters[cell] == piece} for piece in letters.values()}
        for number, placement in enumerate(self.problem.placements):
            if not number & 4095:
                self.deadline.tick(f"Listing placements: {number:,}")
            try:
                covered = letters.keys() & placement.move.cells
            except TypeError:
                raise fault(self._stray(placement)) from None
            piece = placement.uses
            if piece is None or piece not in own:
                if not covered:
                    yield placement
            elif covered == own[piece] or (stock[piece] > 1 and covered < own[piece]):
                yield placement

    def _add_blanks(self) -> None:
        for cell in sorted(set(self.problem.optional) - self.problem.letters.keys()):
            self.blank_at[cell] = len(self.placements)
            self.placements.append(Placement(Move("", (cell,))))
            self.cells_of.append((self.cell_number[cell],))
            self.piece_of.append(-1)

    def _add(self, placements: Iterable[Placement]) -> None:
        listing = iter(placements)
        while batch := list(islice(listing, _BATCH)):
            self.deadline.tick(f"Listing placements: {len(self.placements):,}")
            if len(self.placements) > MAX_OPTIONS:
                raise GaveUp(f"the pieces fit in over {MAX_OPTIONS:,} ways, which is too many to search")
            try:
                self._add_batch(batch)
            except (KeyError, TypeError):
                raise fault(next(filter(None, map(self._stray, batch)), "has a faulty placement")) from None

    def _add_batch(self, batch: list[Placement]) -> None:
        """It works a column at a time, since this is most of the cost of a small count."""
        if not all(self.stock) or any(map(_MARKS, batch)):
            gone = {piece for piece, copies in self.problem.stock.items() if not copies}
            # A placement is in no solution if it is out of stock, or disagrees with itself.
            batch = [p for p in batch if p.uses not in gone and len(dict(p.marks)) == len(set(p.marks))]
        known, start = self.option_of, len(self.placements)
        numbered = dict(zip(map(_MOVE, batch), count(start)))
        if len(numbered) < len(batch) or not known.keys().isdisjoint(numbered):
            batch = self._without_repeats(batch)
            numbered = dict(zip(map(_MOVE, batch), count(start)))
        number = self.cell_number
        cells_of = [
            itemgetter(*cells)(number) if len(cells) > 1 else tuple(number[cell] for cell in cells)
            for _, cells, _ in numbered
        ]
        if not all(cells_of) or sum(map(len, map(set, cells_of))) < sum(map(len, cells_of)):
            move = next(move for move in numbered if not 0 < len(move.cells) == len(set(move.cells)))
            raise fault(f"places {quoted(move.piece)} on no cells, or on one cell twice")
        self.piece_of += map(self._piece_number.__getitem__, map(_USES, batch))
        self.cells_of += cells_of
        self.placements += batch
        known |= numbered

    def _without_repeats(self, batch: list[Placement]) -> list[Placement]:
        new: dict[Move, Placement] = {}
        for placement in batch:
            move = placement.move
            known = move in self.option_of
            if (
                self.placements[self.option_of[move]] if known else new.setdefault(move, placement)
            ) != placement:
                raise fault(f"has two different placements with the move {quoted(move.piece)} {move.cells}")
        return list(new.values())

    def _stray(self, placement: Placement) -> str:
        move = placement.move
        if not isinstance(move.cells, tuple) or not all(isinstance(cell, tuple) for cell in move.cells):
            return f"gives the cells of {quoted(move.piece)} as something other than a tuple of tuples"
        if outside := [cell for cell in move.cells if cell not in self.cell_number]:
            return f"places {quoted(move.piece)} on {outside[0]}, which is not one of its cells"
        if placement.uses not in (None, *self.pieces):
            return f"uses the piece {quoted(placement.uses)}, which is not in its stock"
        return ""


def fault(what: str) -> FaultyProblem:
    return FaultyProblem(f"its Cover {what}")
