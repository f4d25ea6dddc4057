"""A `Cover` compiled to bitsets, which the searches and the grader share.

option   a placement, numbered from 0 in the order given
live     the options that are still possible: an `int` with one bit for each
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from trisolve.base.deadline import Deadline
from trisolve.base.errors import quoted
from trisolve.engine.cover.numbering import Numbering, fault
from trisolve.geometry.grid import corners
from trisolve.model.cover import Cover, Linear
from trisolve.model.moves import Move, Moves

_KEPT_BITS = 2**28  # of conflicts that are remembered


def members(bitset: int) -> Iterator[int]:
    """The numbers of the bits that are set, from the lowest."""
    digits = bin(bitset)[:1:-1]
    at = digits.find("1")
    while at >= 0:
        yield at
        at = digits.find("1", at + 1)


def bitset(numbers: Sequence[int]) -> int:
    """The opposite of `members`, in time that grows only in step with the size."""
    packed = bytearray(max(numbers, default=0) // 8 + 1)
    for number in numbers:
        packed[number >> 3] |= 1 << (number & 7)
    return int.from_bytes(packed, "little")


class WeightedSum(NamedTuple):
    """A `Linear` over options. `terms` pairs each weight but 0 with the options that have it."""

    weights: dict[int, int]
    terms: tuple[tuple[int, int], ...]
    low: int
    high: int
    name: str

    def allowed(self, total: int, live: int) -> int | None:
        """The live options that could still join those that made `total`, or None if the sum is lost."""
        reach = [weight * (options & live).bit_count() for weight, options in self.terms]
        least, most = total + sum(r for r in reach if r < 0), total + sum(r for r in reach if r > 0)
        if least > self.high or most < self.low:
            return None
        for weight, options in self.terms:
            if least + max(weight, 0) > self.high or most + min(weight, 0) < self.low:
                live &= ~options
        return live


class Matrix(Numbering):
    """The bitsets are made when they are first asked for."""

    def __init__(self, problem: Cover, deadline: Deadline | None = None) -> None:
        super().__init__(problem, deadline)
        self._add_aliases()
        self.everything = (1 << len(self.placements)) - 1
        self.sums = [self._sum(linear) for linear in problem.linear]
        self._conflicts: dict[int, int] = {}

    def _add_aliases(self) -> None:
        for piece, names in self.problem.aliases.items():
            if len(names) != self.problem.stock.get(piece):
                raise fault(f"needs one alias for each copy of {quoted(piece)}")
            for option in self.options_using[self.pieces.index(piece)]:
                move = self.placements[option].move
                self.option_of |= {move._replace(piece=name): option for name in dict.fromkeys(names)}

    def _sum(self, linear: Linear) -> WeightedSum:
        self.deadline.tick("Listing rules")
        numbers = (linear.low, linear.high, *linear.weights.values())
        if not all(isinstance(number, int) for number in numbers):
            raise fault(f"has a weight or a bound in {quoted(linear.name)} that is not a whole number")
        if not all(isinstance(move, Move) for move in linear.weights):
            raise fault(f"has weights in {quoted(linear.name)} whose keys are not moves")
        # A move that is no placement is in no solution, so it adds nothing.
        weights = {self.option_of[m]: w for m, w in linear.weights.items() if w and m in self.option_of}
        if linear.weights and not weights:
            self._refuse_misspelt(linear)
        reach = sum(map(abs, weights.values())) + 1
        if reach >= 2**61:
            raise fault(f"has weights in {quoted(linear.name)} that are too large")
        groups: dict[int, list[int]] = {}
        for option, weight in weights.items():
            groups.setdefault(weight, []).append(option)
        terms = tuple((weight, bitset(options)) for weight, options in sorted(groups.items()))
        low, high = (max(-reach, min(bound, reach)) for bound in (linear.low, linear.high))
        return WeightedSum(weights, terms, low, high, linear.name)

    def _refuse_misspelt(self, linear: Linear) -> None:
        placed = {placement.move.piece for placement in self.placements}
        for piece in (move.piece for move in linear.weights if move.piece not in placed):
            if meant := [name for name in placed if name.casefold() == str(piece).casefold()]:
                raise fault(f"weighs the piece {quoted(piece)}, which its placements call {quoted(meant[0])}")

    @cached_property
    def options_at(self) -> list[list[int]]:
        """For each cell, the options that cover it."""
        options: list[list[int]] = [[] for _ in self.cells]
        for option, cells in enumerate(self.cells_of):
            for cell in cells:
                options[cell].append(option)
        return options

    @cached_property
    def options_using(self) -> list[list[int]]:
        """For each piece, the options that spend it."""
        options: list[list[int]] = [[] for _ in range(len(self.pieces) + 1)]
        for option, piece in enumerate(self.piece_of):
            options[piece].append(option)
        return options[:-1]

    @cached_property
    def sizes(self) -> list[int]:
        """For each piece, the most cells that it covers, or 0 if it fits nowhere."""
        return [
            max(map(len, map(self.cells_of.__getitem__, using)), default=0) for using in self.options_using
        ]

    @cached_property
    def notches(self) -> list[int]:
        """For each piece, how awkward it is: one for each shallow notch, and two for each sharp one."""
        shapes = (self.placements[using[0]].move.cells if using else () for using in self.options_using)
        meeting = (Counter(point for cell in cells for point in corners(cell)).values() for cells in shapes)
        return [sum(cells - 3 for cells in counts if 3 < cells < 6) for counts in meeting]

    @cached_property
    def options_marking(self) -> dict[Hashable, dict[Hashable, list[int]]]:
        """For each point and each value, the options that leave that mark."""
        options: dict[Hashable, dict[Hashable, list[int]]] = {}
        for option, placement in enumerate(self.placements):
            for point, value in placement.marks:
                options.setdefault(point, {}).setdefault(value, []).append(option)
        return options

    @cached_property
    def covering(self) -> list[int]:
        """`options_at`, as bitsets."""
        return [self._bitset(options) for options in self.options_at]

    @cached_property
    def using(self) -> list[int]:
        """`options_using`, as bitsets."""
        return [self._bitset(options) for options in self.options_using]

    @cached_property
    def disagreeing(self) -> dict[tuple[Hashable, Hashable], int]:
        """For each mark, the options that give its point another value."""
        found: dict[tuple[Hashable, Hashable], int] = {}
        for point, values in self.options_marking.items():
            agreeing = {value: self._bitset(options) for value, options in values.items()}
            marking = sum(agreeing.values())
            found |= {(point, value): marking ^ options for value, options in agreeing.items()}
        return found

    def _bitset(self, options: list[int]) -> int:
        if len(options) > 200:
            self.deadline.tick("Listing placements")
        return bitset(options)

    def conflicts(self, option: int) -> int:
        """The options that this one rules out: itself, overlaps, other marks, and those of a lone piece.

        Pieces with more copies, and sums, depend on what else is placed. `CoverState.after` sees to them.
        """
        found = self._conflicts.get(option)
        if found is None:
            piece, covering = self.piece_of[option], self.covering
            found = self.using[piece] if piece >= 0 and self.stock[piece] == 1 else 0
            for cell in self.cells_of[option]:
                found |= covering[cell]
            for mark in self.placements[option].marks:
                found |= self.disagreeing[mark]
            if len(self._conflicts) * len(self.placements) < _KEPT_BITS:
                self._conflicts[option] = found
        return found

    def solution(self, moves: Moves) -> tuple[int, ...] | None:
        """The moves' options and a blank for each cell that they leave bare, or None if one is no option."""
        if not all(move in self.option_of for move in moves):
            return None
        covered = {cell for move in moves for cell in move.cells}
        blanks = (option for cell, option in self.blank_at.items() if cell not in covered)
        return (*map(self.option_of.__getitem__, moves), *blanks)

    def moves(self, options: Iterable[int]) -> Moves:
        """A solution's moves, in reading order."""
        placements = [self.placements[option] for option in options if not self.is_blank(option)]
        placements.sort(key=lambda placement: placement.move.cells)
        names = {piece: iter(names) for piece, names in self.problem.aliases.items()}
        return tuple(m._replace(piece=next(names[uses])) if uses in names else m for m, uses, _ in placements)

    def move(self, option: int, earlier: Moves) -> Move:
        """An option's move, under a name that the earlier moves have not used up."""
        move, uses, _ = self.placements[option]
        if uses is None or uses not in self.problem.aliases:
            return move
        names = Counter(self.problem.aliases[uses])
        spent = (
            m for m in earlier if m in self.option_of and self.placements[self.option_of[m]].uses == uses
        )
        return move._replace(piece=next(iter(names - Counter(m.piece for m in spent)), move.piece))
