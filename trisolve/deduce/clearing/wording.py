"""What hints call the things on the page, and what a book teaches of the techniques."""

from collections.abc import Iterable
from functools import reduce

from trisolve.base.messages import msg, nmsg
from trisolve.deduce import levels
from trisolve.deduce.clearing.filling import ONLY_MOVE
from trisolve.engine.clearing.deal import Deal
from trisolve.geometry.grid import Cell, Strip, locate, row_number
from trisolve.model.clearing import Clearing, lines_of
from trisolve.model.deductions import Technique

TECHNIQUES = (
    Technique(
        levels.ONE_WAY,
        "kids",
        msg("One way"),
        msg(
            "A numbered tile leaves with one of its three lines. Rule out a line that holds a later number, "
            "or that has more gaps than the cards can fill by then; if one is left, write it in the table. "
            "Likewise, place a card that fits in only one way."
        ),
    ),
    Technique(
        ONLY_MOVE,
        "kids",
        msg("Only move"),
        msg(
            "A gap is filled by the time its line clears, and again before another line clears it later. "
            "If only one move can do that, write its number in the cell."
        ),
    ),
    Technique(
        levels.ONE_EXIT,
        "kids",
        msg("One exit"),
        msg(
            "Cards lie only on gaps of lines that will clear. If a card is not complete and can go on into "
            "only one neighbour, join the two cells into a group. Draw a wall where no card can lie across."
        ),
    ),
    Technique(
        levels.ONLY_PIECE,
        "kids",
        msg("Only card"),
        msg("If just one of the cards that are left can cover a cell or a group, note its number there."),
    ),
    Technique(
        levels.DEAD_END,
        "easy",
        msg("Dead end"),
        msg(
            "Try each of a few lines for a tile or a move, or each of a few ways to fill a cell. Cross out "
            "any that at once leaves a tile or a move without a line, or a gap without a card."
        ),
    ),
    Technique(
        levels.ALL_AGREE,
        "easy",
        msg("All agree"),
        msg(
            "List the few ways to fill a cell. Whatever they all share is certain: a cell, a card or a move."
        ),
    ),
    Technique(
        levels.WHAT_IF,
        "expert",
        msg("What if"),
        msg(
            "Suppose one way, and place the cards that it forces, three at most. At a dead end, cross it out."
        ),
    ),
    Technique(
        levels.TRIAL,
        "expert",
        msg("Trial and error"),
        msg("Where no certain step is left, try a move and play on. If you get stuck, try another."),
    ),
)


def line_name(problem: Clearing, line: Strip) -> str:
    """`row 3` or `line C`; or a longer description, if the page gives the line no letter."""
    if letter := problem.line_names.get(line):
        return msg("line {letter}", letter=letter)
    return line.name(problem.cells)


class DealNames:
    """The page's names for the lines, tiles and cards that a `Deal` numbers."""

    def __init__(self, deal: Deal) -> None:
        self.deal, self._board = deal, deal.problem.cells
        self.strips = sorted(lines_of(deal.problem), key=lambda strip: deal.mask(strip.cells))

    def line(self, line: int) -> str:
        return line_name(self.deal.problem, self.strips[line])

    def cell(self, cell: Cell) -> str:
        return locate(cell, self._board)

    def tile(self, tile: int) -> str:
        (cell,), numbers = self.deal.cells_of(tile), self.deal.problem.numbers
        if cell not in numbers:
            return msg("the tile on {cell}", cell=self.cell(cell))
        if sum(row == cell[0] and number == numbers[cell] for (row, _), number in numbers.items()) > 1:
            # Translators: a tile with this number on it.
            return msg("the {number} on {cell}", number=numbers[cell], cell=self.cell(cell))
        # Translators: a tile with this number on it.
        return msg("the {number} in row {row}", number=numbers[cell], row=row_number(cell[0], self._board))

    def card(self, card: int) -> int:
        """The number on a card."""
        return self.deal.places[card] + 1


def clauses(parts: Iterable[str]) -> str:
    """Several causes in one sentence. An "and" would run into the lists of cells inside them."""
    return reduce(lambda first, second: msg("{first}; {second}", first=first, second=second), parts)


def crossing_out(failures: str, count: int) -> str:
    return nmsg("{failures}, so cross that out.", "{failures}, so cross those out.", count, failures=failures)
