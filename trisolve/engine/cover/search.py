"""Depth-first search in plain Python, for problems too small to repay loading the kernel."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from trisolve.base.deadline import Deadline
from trisolve.engine.cover.matrix import Matrix, members

Options = tuple[int, ...]


class State(NamedTuple):
    """A position: the live options, the open cells, the stock that is left, and each sum so far."""

    live: int
    open: tuple[int, ...]
    stock: tuple[int, ...]
    totals: tuple[int, ...]
    chosen: Options = ()

    @classmethod
    def start(cls, matrix: Matrix) -> "State | None":
        """The empty board, or None if a sum or a required piece is out of reach already."""
        state = cls(matrix.everything, tuple(range(len(matrix.cells))), matrix.stock, (0,) * len(matrix.sums))
        return state._within_sums(matrix) if state._can_use_required(matrix) else None

    @classmethod
    def reached(cls, matrix: Matrix, options: Iterable[int]) -> "State | None":
        """The position after some options, or None if they break a rule."""
        state = cls.start(matrix)
        for option in options:
            state = state.after(matrix, option) if state and state.live >> option & 1 else None
        return state

    def after(self, matrix: Matrix, option: int) -> "State | None":
        """The position after a live option, or None if that puts a sum or a required piece out of reach."""
        live, stock, piece = self.live & ~matrix.conflicts(option), self.stock, matrix.piece_of[option]
        if piece >= 0:
            stock = (*stock[:piece], stock[piece] - 1, *stock[piece + 1 :])
            if not stock[piece]:
                live &= ~matrix.using[piece]
        covered = matrix.cells_of[option]
        still_open = tuple([cell for cell in self.open if cell not in covered])
        state = State(live, still_open, stock, self.totals, (*self.chosen, option))
        if matrix.required and not state._can_use_required(matrix):
            return None
        if not matrix.sums:
            return state
        totals = [total + s.weights.get(option, 0) for total, s in zip(self.totals, matrix.sums, strict=True)]
        return state._replace(totals=tuple(totals))._within_sums(matrix)

    def _can_use_required(self, matrix: Matrix) -> bool:
        return all(
            matrix.stock[piece] - self.stock[piece] + (self.live & matrix.using[piece]).bit_count()
            >= matrix.least[piece]
            for piece in matrix.required
        )

    def _within_sums(self, matrix: Matrix) -> "State | None":
        live = self.live
        for total, rule in zip(self.totals, matrix.sums, strict=True):
            if (allowed := rule.allowed(total, live)) is None:
                return None
            live = allowed
        return self._replace(live=live)

    def tightest(self, matrix: Matrix) -> int:
        """The live options of the open cell that has the fewest."""
        live, covering = self.live, matrix.covering
        best, fewest = 0, len(matrix.placements) + 1
        for cell in self.open:
            options = covering[cell] & live
            if (count := options.bit_count()) < fewest:
                best, fewest = options, count
                if count <= 1:
                    break
        return best


class Search:
    """The solutions from a position, in a fixed order. It stops early after `limit` steps.

    Afterwards `steps` is the work done, and `complete` says whether every solution was given.
    """

    def __init__(
        self, matrix: Matrix, state: State | None, deadline: Deadline, limit: int | None = None
    ) -> None:
        self.matrix, self.state, self.deadline, self.limit = matrix, state, deadline, limit
        self.steps = 0
        self.complete = False

    def __iter__(self) -> Iterator[Options]:
        matrix = self.matrix
        stack: list[Iterator[State | None]] = [iter([self.state])]
        while stack:
            for state in stack[-1]:
                if self.steps == self.limit:
                    return
                self.steps += 1
                if not self.steps & 15:
                    self.deadline.tick()
                if state is None:
                    continue
                if not state.open:
                    yield state.chosen
                elif options := state.tightest(matrix):
                    stack.append(_children(matrix, state, options))
                    break
            else:
                stack.pop()
        self.complete = True


def _children(matrix: Matrix, state: State, options: int) -> Iterator[State | None]:
    return (state.after(matrix, option) for option in members(options))
