"""The second half of a solution with a pencil: with the lines known, filling them is an exact cover.

filling   one time that a cell must be filled, by a move in its window: after one clear, and up to the next
play      a card on some fillings. It may suit several moves, since moves that clear nothing can be swapped

Moves count from 0, and a set of them is a bitset.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trisolve.base.deadline import Deadline
from trisolve.base.work import Budget
from trisolve.deduce.clearing.lines import Clear
from trisolve.deduce.ladder import Incidence, Inference, Notes, Supply, climb, pruned
from trisolve.deduce.ladder.incidence import union
from trisolve.engine.clearing.deal import Deal, DealState, Steps, bits
from trisolve.engine.cover.matrix import bitset
from trisolve.geometry.grid import neighbours

ONLY_MOVE = "only move"


class Filling(NamedTuple):
    cell: int
    window: int
    time: int  # how many cards the cell has had before


class CardPlay(NamedTuple):
    card: int  # the first of those on its stand that have its shape
    spot: int
    fillings: tuple[int, ...]
    moves: int


class Stock(NamedTuple):
    """What a supply of the cover stands for: some identical `cards`, or else some `moves`."""

    cards: tuple[int, ...] = ()
    moves: int = 0


class FillingCover:
    """The fillings are the cover's cells, and the plays are its options."""

    def __init__(self, deal: Deal, clears: Sequence[Clear], budget: Budget, deadline: Deadline) -> None:
        self.deal = deal
        moves = range(len(deal.sizes))
        self.lines = [[line for its, line in sorted(clears) if its == move] for move in moves]
        self.fillings = list(self._fillings())
        self._copies: dict[int, list[int]] = {}
        for card in moves:
            first = next(other for other in self._stand(card) if deal.shapes[other] == deal.shapes[card])
            self._copies.setdefault(first, []).append(card)
        self.plays = self._plays(budget, deadline)
        stocked = list(self._supplies())
        self.stocks, supplies = [stock for stock, _ in stocked], [supply for _, supply in stocked]
        cells_of = [play.fillings for play in self.plays]
        self.incidence = Incidence(cells_of, self._beside(), supplies, budget=budget, deadline=deadline)

    def _stand(self, number: int) -> range:
        """The cards, or equally the moves, of the stand that has this one."""
        size = self.deal.problem.stand
        first = number // size * size
        return range(first, min(first + size, len(self.deal.sizes)))

    def _fillings(self) -> Iterator[Filling]:
        cleared = [union(self.deal.lines[line] for line in lines) for lines in self.lines]
        for cell in bits(union(cleared)):
            ends = [move + 1 for move, cells in enumerate(cleared) if cells >> cell & 1]
            edges = ends if self.deal.start.tiles >> cell & 1 else [0, *ends]
            for time in range(len(edges) - 1):
                yield Filling(cell, (1 << edges[time + 1]) - (1 << edges[time]), time)

    def _plays(self, budget: Budget, deadline: Deadline) -> list[CardPlay]:
        """A card fits its fillings' windows, and touches every line that its move clears."""
        deal, found = self.deal, dict[tuple[int, int, tuple[int, ...]], int]()
        for move, lines in enumerate(self.lines):
            at = {f.cell: number for number, f in enumerate(self.fillings) if f.window >> move & 1}
            closed, masks = ~bitset(list(at)), [deal.lines[line] for line in lines]
            for card in self._copies.keys() & self._stand(move):
                budget.spend(len(deal.spots(card)) / 3_000)
                deadline.tick("Listing the places of the cards")
                for spot in [spot for spot in deal.spots(card) if not spot & closed]:
                    if all(spot & line for line in masks):
                        key = card, spot, tuple([at[cell] for cell in bits(spot)])
                        found[key] = found.get(key, 0) | 1 << move
        return [CardPlay(*key, moves) for key, moves in sorted(found.items())]

    def _supplies(self) -> Iterator[tuple[Stock, Supply]]:
        """Each card is played, each move has a card, and no set of moves has more cards than moves."""
        of_card, of_moves = dict.fromkeys(self._copies, 0), dict[int, int]()
        for number, play in enumerate(self.plays):
            of_card[play.card] |= 1 << number
            of_moves[play.moves] = of_moves.get(play.moves, 0) | 1 << number
        for card, copies in self._copies.items():
            yield Stock(cards=tuple(copies)), Supply(of_card[card], len(copies), len(copies))
        for moves in sorted(of_moves, key=lambda moves: (moves.bit_count(), moves)):
            if moves.bit_count() < len(self._stand(moves.bit_length() - 1)):
                within = union(plays for its, plays in of_moves.items() if not its & ~moves)
                yield Stock(moves=moves), Supply(within, 0, moves.bit_count(), ONLY_MOVE)
        for move in range(len(self.lines)):
            possible = union(plays for its, plays in of_moves.items() if its >> move & 1)
            yield Stock(moves=1 << move), Supply(possible, 1, len(self.lines) + 1, "")

    def _beside(self) -> list[list[int]]:
        """Fillings are neighbours if their cells are, and one move could fill both."""
        deal, of_cell = self.deal, dict[int, list[int]]()
        for number, filling in enumerate(self.fillings):
            of_cell.setdefault(filling.cell, []).append(number)
        return [
            [
                other
                for cell in bits(deal.mask(neighbours(deal.cells[filling.cell])))
                for other in of_cell.get(cell, ())
                if self.fillings[other].window & filling.window
            ]
            for filling in self.fillings
        ]

    def solve(self, most_ways: int, what_ifs: float) -> tuple[list[Inference], int] | None:
        """The steps that are needed and the plays that they choose, if the techniques get to the end."""
        notes = Notes(self.incidence)
        steps = [notes.write(step) for step in self._one_move_windows(notes)]
        steps += climb(notes, most_ways, what_ifs)
        return (pruned(self.incidence, steps), notes.position.chosen) if notes.solved else None

    def _one_move_windows(self, notes: Notes) -> Iterator[Inference]:
        """What anyone writes first: the move, in all the cells that no other move could fill in time."""
        for number, stock in enumerate(self.stocks):
            cells = bitset([n for n, filling in enumerate(self.fillings) if filling.window == stock.moves])
            if cells and stock.moves.bit_count() == 1 and self.incidence.supplies[number].technique:
                yield Inference(ONLY_MOVE, notes.position, fragment=cells, labels=((cells, number),))

    def next_copy(self, card: int, chosen: int) -> int:
        """Of identical cards, the one that the next play takes, after some chosen plays."""
        copies = self._copies[card]
        return copies[min(len(copies) - 1, sum(self.plays[play].card == card for play in bits(chosen)))]

    def moves_left(self, moves: int, others: int) -> int:
        """The moves, without those that the `others`, a set of chosen plays, are certain to take."""
        sets = [self.plays[play].moves for play in bits(others)]
        taken = 0
        while more := union(left for its in sets if (left := its & ~taken).bit_count() == 1):
            taken |= more
        return moves & ~taken

    def order(self, chosen: int, played: Steps = ()) -> Steps | None:
        """A winning order of the chosen plays that are left after a good start, with its real clears."""
        deal, dead = self.deal, set[tuple[DealState, int]]()

        def extend(state: DealState, left: int) -> Steps | None:
            if not left:
                return None if state.tiles else ()
            for number in bits(left) if (state, left) not in dead else ():
                self.incidence.spend(200)
                card, spot, _, moves = self.plays[number]
                copies = [copy for copy in self._copies[card] if state.cards >> copy & 1]
                for step in deal.steps(state, spot, copies[:1]) if moves >> deal.time(state) & 1 else ():
                    if (rest := extend(step.after, left ^ 1 << number)) is not None:
                        return step, *rest
            dead.add((state, left))
            return None

        for move, step in enumerate(played):
            chosen ^= 1 << self.play_at(chosen, move, step.cells)
        return extend(deal.after(played), chosen)

    def play_at(self, chosen: int, move: int, spot: int) -> int:
        """The chosen play that a move of a winning order makes."""
        return next(n for n in bits(chosen) if self.plays[n].spot == spot and self.plays[n].moves >> move & 1)
