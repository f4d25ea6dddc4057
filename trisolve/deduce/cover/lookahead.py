"""Looking ahead for solutions, so that a trial knows which moves are worth refuting."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

from trisolve.base.work import OutOfWork
from trisolve.deduce.cover.compiled import Compiled
from trisolve.deduce.ladder.incidence import Passes, Position, union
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


class Lookahead:
    """Depth-first search using the grader's propagation. `tried` counts its moves."""

    def __init__(self, cover: Compiled) -> None:
        self.cover = cover
        self.tried = 0
        self._explored = 0.0

    def solutions(self, start: Position) -> Iterator[int]:
        incidence = self.cover.incidence
        self._explored = 0.0
        stack = [(start, 0, 1.0)]  # a position, the options still to try there, and each one's share
        while stack:
            position, options, share = stack.pop()
            if rest := options & options - 1:
                stack.append((position, rest, share))
            self.tried += 1
            position = incidence.narrowed(incidence.after(position, options ^ rest), Passes.FULLY)
            tightest = incidence.tightest(position)
            while tightest and tightest[0].bit_count() == 1:
                position = incidence.narrowed(incidence.after(position, union(tightest)), Passes.FULLY)
                tightest = incidence.tightest(position)
            if tightest and tightest[0]:
                stack.append((position, tightest[0], share / tightest[0].bit_count()))
                continue
            self._explored += share
            if not tightest:
                yield position.chosen

    def survey(self, start: Position, enough: int) -> Survey:
        """Every solution, unless there are `enough` distinct ones or the work runs out."""
        found: list[int] = []
        with suppress(OutOfWork):
            for solution in self.solutions(start):
                found.append(solution)
                if len(found) >= enough and self._distinct(found) >= enough:
                    break
            else:
                return Survey(found, self._distinct(found), 1)
        return Survey(found, self._distinct(found), min(max(self._explored, 1e-12), 0.999))

    def _distinct(self, solutions: list[int]) -> int:
        if len(solutions) < 2 or not self.cover.matrix.problem.fold:
            return len(solutions)
        return len(set(map(self._family, solutions)))

    @cached_property
    def _family(self) -> Callable[[int], Hashable]:
        folding = Folding(self.cover.matrix)
        return cache(lambda solution: folding.family(list(members(solution)))[0])
