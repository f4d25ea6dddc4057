"""Looking ahead for solutions, so that a trial knows which moves are worth refuting."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

from trisolve.base.work import OutOfWork
from trisolve.deduce.cover.compiled import Compiled
from trisolve.deduce.ladder.incidence import CoverPosition, union
from trisolve.deduce.ladder.rules import Passes
from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.matrix import members
from trisolve.engine.cover.search import DepthFirst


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
        self._tree: DepthFirst[CoverPosition] | None = None

    def solutions(self, start: CoverPosition) -> Iterator[int]:
        self._tree = DepthFirst(
            self._node(start, 0), lambda position, option: self._node(position, 1 << option)
        )
        return (position.chosen for position in self._tree.steps() if position is not None)

    def _node(self, position: CoverPosition, options: int) -> tuple[CoverPosition, int | None]:
        """The position after the options and the moves that they force, and what to try there."""
        incidence = self.cover.incidence
        self.tried += 1
        while True:
            position = incidence.narrowed(incidence.after(position, options), Passes.FULLY)
            tightest = incidence.tightest(position)
            if not tightest or tightest[0].bit_count() != 1:
                return position, tightest[0] if tightest else None
            options = union(tightest)

    def survey(self, start: CoverPosition, enough: int) -> Survey:
        """Every solution, unless there are `enough` distinct ones or the work runs out."""
        found: list[int] = []
        with suppress(OutOfWork):
            for solution in self.solutions(start):
                found.append(solution)
                if len(found) >= enough and self._distinct(found) >= enough:
                    break
            else:
                return Survey(found, self._distinct(found), 1)
        explored = self._tree.done if self._tree else 0
        return Survey(found, self._distinct(found), min(max(explored, 1e-12), 0.999))

    def _distinct(self, solutions: list[int]) -> int:
        if len(solutions) < 2 or not self.cover.matrix.problem.fold:
            return len(solutions)
        return len(set(map(self._family, solutions)))

    @cached_property
    def _family(self) -> Callable[[int], Hashable]:
        folding = Folding(self.cover.matrix)
        return cache(lambda solution: folding.family(list(members(solution)))[0])
