"""Looking ahead for solutions, so that the model of a person knows which moves are worth refuting."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

from trisolve.deduce.cover.propagation import Desk, Position, Sums, Tired
from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.matrix import members


class Survey(NamedTuple):
    """The solutions found, each a bitset of options, and the share of the search that was done."""

    solutions: list[int]
    distinct: int
    explored: float

    @property
    def complete(self) -> bool:
        return self.explored == 1


class Scout:
    """A plain search, with the eyes of the desk. `tried` counts its moves."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.tried = 0
        self._explored = 0.0

    def solutions(self, start: Position) -> Iterator[int]:
        desk = self.desk
        self._explored = 0.0
        stack = [(start, 0, 1.0)]  # a position, the options still to try there, and each one's share
        while stack:
            position, options, share = stack.pop()
            if rest := options & options - 1:
                stack.append((position, rest, share))
            self.tried += 1
            position = desk.narrowed(desk.after(position, options ^ rest), Sums.FULLY)
            tightest = desk.tightest(position)
            while tightest and tightest[0].bit_count() == 1:
                position = desk.narrowed(desk.after(position, forced(tightest)), Sums.FULLY)
                tightest = desk.tightest(position)
            if tightest and tightest[0]:
                stack.append((position, tightest[0], share / tightest[0].bit_count()))
                continue
            self._explored += share
            if not tightest:
                yield position.chosen

    def survey(self, start: Position, enough: int) -> Survey:
        """Every solution, unless there are `enough` distinct ones or the desk's work runs out."""
        found: list[int] = []
        with suppress(Tired):
            for solution in self.solutions(start):
                found.append(solution)
                if len(found) >= enough and self._distinct(found) >= enough:
                    break
            else:
                return Survey(found, self._distinct(found), 1)
        return Survey(found, self._distinct(found), min(max(self._explored, 1e-12), 0.999))

    def _distinct(self, solutions: list[int]) -> int:
        if len(solutions) < 2 or not self.desk.matrix.problem.fold:
            return len(solutions)
        return len(set(map(self._family, solutions)))

    @cached_property
    def _family(self) -> Callable[[int], Hashable]:
        folding = Folding(self.desk.matrix)
        return cache(lambda solution: folding.family(list(members(solution)))[0])


def forced(singles: list[int]) -> int:
    """All the options that are some need's last."""
    return sum(set(singles))
