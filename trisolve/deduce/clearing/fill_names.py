"""What the page calls the fillings, the cards and the moves of a `FillingCover`."""

from collections import Counter

from trisolve.base.messages import msg, series
from trisolve.deduce.clearing.filling import FillingCover, Stock
from trisolve.deduce.clearing.wording import DealNames
from trisolve.deduce.ladder.incidence import lowest
from trisolve.engine.clearing.deal import DealStep, bits
from trisolve.geometry.grid import Cell
from trisolve.model.moves import Move


class FillNames(DealNames):
    """Sets of fillings and of plays are bitsets. `chosen` is the plays that are already on the page."""

    def __init__(self, cover: FillingCover) -> None:
        super().__init__(cover.deal)
        self.cover = cover
        self._times = Counter(filling.cell for filling in cover.fillings)

    def cell_of(self, filling: int) -> Cell:
        return self.deal.cells[self.cover.fillings[filling].cell]

    def cells_of(self, fillings: int) -> tuple[Cell, ...]:
        return tuple(sorted(set(map(self.cell_of, bits(fillings)))))

    def place(self, filling: int) -> str:
        """A cell, and which of its fillings is meant if it has several."""
        cell, window, time = self.cover.fillings[filling]
        name = self.cell(self.deal.cells[cell])
        if self._times[cell] == 1:
            return name
        if time == 0:
            return msg("{cell} (up to move {move})", cell=name, move=window.bit_length())
        return msg("{cell} (after move {move})", cell=name, move=lowest(window))

    def places(self, fillings: int) -> list[str]:
        return [self.place(filling) for filling in sorted(bits(fillings), key=self.cell_of)]

    def first(self, fillings: int) -> int:
        """The filling to call a group by: the first in reading order, and in a cell used once if possible."""
        return min(
            bits(fillings), key=lambda n: (self._times[self.cover.fillings[n].cell] > 1, self.cell_of(n))
        )

    def group(self, fillings: int) -> str:
        place = self.place(self.first(fillings))
        if fillings.bit_count() == 1:
            return place
        # Translators: some cells that are known to share a card.
        return msg("the group of {count} at {cell}", count=fillings.bit_count(), cell=place)

    def stock(self, need: int) -> Stock:
        return self.cover.stocks[need - len(self.cover.fillings)]

    def next_card(self, card: int, chosen: int) -> int:
        """The number on a card or, if that is played, on its next copy."""
        return self.card(self.cover.next_copy(card, chosen))

    def move(self, play: int, chosen: int) -> Move:
        card, spot, _, _ = self.cover.plays[play]
        return self.deal.move(DealStep(self.cover.next_copy(card, chosen), spot, self.deal.start))

    def move_numbers(self, moves: int, chosen: int) -> list[int]:
        """Those of the moves that are not taken, counted from 1."""
        return [move + 1 for move in bits(self.cover.moves_left(moves, chosen))]

    def moves(self, moves: int, chosen: int) -> str:
        return series(self.move_numbers(moves, chosen), "or")
