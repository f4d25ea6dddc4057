"""Depth-first search in plain Python, for problems too small to repay loading the kernel."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from trisolve.base.work import Budget
from trisolve.engine.cover.matrix import Matrix, members

Options = tuple[int, ...]
P = TypeVar("P")


class DepthFirst(Generic[P]):
    """Goes through a tree of positions, whatever propagation makes them.

    A node is a position with a bitset of the options to try there, or with None if it is a solution.
    `after` gives the node that an option leads to. `done` is the share of the tree that is behind the
    search, if all choices were equal.
    """

    def __init__(self, root: tuple[P, int | None], after: Callable[[P, int], tuple[P, int | None]]) -> None:
        self._root, self._after = root, after
        self.done = 0.0

    def steps(self) -> Iterator[P | None]:
        """For each node in turn, its position if it is a solution, and otherwise None."""
        stack: list[tuple[P, Iterator[int], float]] = []
        (position, options), share = self._root, 1.0
        while True:
            if options:
                stack.append((position, members(options), share / options.bit_count()))
            else:
                self.done += share
            yield position if options is None else None
            while stack and (option := next(stack[-1][1], -1)) < 0:
                stack.pop()
            if not stack:
                return
            parent, _, share = stack[-1]
            position, options = self._after(parent, option)


class CoverState(NamedTuple):
    """A position: the live options, the open cells, the stock that is left, and each sum so far."""

    live: int
    open: tuple[int, ...]
    stock: tuple[int, ...]
    totals: tuple[int, ...]
    chosen: Options = ()

    @classmethod
    def start(cls, matrix: Matrix) -> "CoverState | None":
        """The empty board, or None if a sum or a required piece is out of reach already."""
        state = cls(matrix.everything, tuple(range(len(matrix.cells))), matrix.stock, (0,) * len(matrix.sums))
        return state._within_sums(matrix) if state._can_use_required(matrix) else None

    @classmethod
    def reached(cls, matrix: Matrix, options: Iterable[int]) -> "CoverState | None":
        """The position after some options, or None if they break a rule."""
        state = cls.start(matrix)
        for option in options:
            state = state.after(matrix, option) if state and state.live >> option & 1 else None
        return state

    def after(self, matrix: Matrix, option: int) -> "CoverState | None":
        """The position after a live option, or None if that puts a sum or a required piece out of reach."""
        live, stock, piece = self.live & ~matrix.conflicts(option), self.stock, matrix.piece_of[option]
        if piece >= 0:
            stock = (*stock[:piece], stock[piece] - 1, *stock[piece + 1 :])
            if not stock[piece]:
                live &= ~matrix.using[piece]
        covered = matrix.cells_of[option]
        still_open = tuple([cell for cell in self.open if cell not in covered])
        state = CoverState(live, still_open, stock, self.totals, (*self.chosen, option))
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

    def _within_sums(self, matrix: Matrix) -> "CoverState | None":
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
    """The solutions, in a fixed order. It raises `OutOfWork` once the budget is spent."""

    def __init__(self, matrix: Matrix, budget: Budget | None = None) -> None:
        self._matrix, self._budget = matrix, budget or Budget()
        self.tree = DepthFirst(self._node(CoverState.start(matrix)), self._after)

    def __iter__(self) -> Iterator[Options]:
        for solution in self.with_pauses():
            if solution is None:
                self._matrix.deadline.tick()
            else:
                yield solution

    def with_pauses(self) -> Iterator[Options | None]:
        """The solutions, and a None after each unit of work."""
        work, unpaused = step_work(self._matrix), 0.0
        for solution in self.tree.steps():
            if solution:
                yield solution.chosen
            self._budget.spend(work)
            if (unpaused := unpaused + work) >= 1:
                unpaused = 0.0
                yield None

    def _after(self, state: CoverState | None, option: int) -> tuple[CoverState | None, int | None]:
        return self._node(state and state.after(self._matrix, option))

    def _node(self, state: CoverState | None) -> tuple[CoverState | None, int | None]:
        if state is None:
            return None, 0
        return state, state.tightest(self._matrix) if state.open else None


def step_work(matrix: Matrix) -> float:
    """The work of one step of a `Search`."""
    bitsets = len(matrix.cells) // 8 + 2 * sum(len(rule.terms) for rule in matrix.sums)
    return (6 + bitsets * (1 + len(matrix.placements) // 4_000)) / 1_000
