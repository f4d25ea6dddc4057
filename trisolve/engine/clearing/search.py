"""The bitset engine: depth-first search, cut short by the bounds."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Literal

from trisolve.base.deadline import Deadline
from trisolve.base.work import OutOfWork
from trisolve.engine.clearing.bounds import ceiling, may_clear, useful_lines
from trisolve.engine.clearing.deal import Deal, Path, State, Step, solution_key
from trisolve.engine.clearing.timetable import wins_by_timetable

__all__ = ["OutOfWork", "Search"]

Aim = Literal["target", "clear", "either"]

_MAX_REMEMBERED = 300_000  # positions; forgetting costs time, never correctness


class Search:
    """Counts its `work` in moves looked at, and stops at a `budget` of them, if it is given one."""

    def __init__(
        self, deal: Deal, deadline: Deadline, budget: float = float("inf"), aim: Aim = "either"
    ) -> None:
        self.deal, self.deadline, self.budget, self.aim = deal, deadline, budget, aim
        self.work = 0
        self._hopeful: dict[State, list[Step]] = {}
        self._lost: set[State] = set()
        self._lines: dict[State, list[int] | None] = {}  # that may still clear; None if there is no hope

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.budget:
            raise OutOfWork("the limit of effort ran out")
        self.deadline.tick(f"Looked at {self.work:,} moves")

    def steps(self, state: State, within: int = -1) -> list[Step]:
        steps = list(self.deal.steps(state, within))
        self.spend(len(steps) + 10)
        return steps

    def hopeful(self, state: State) -> list[Step]:
        """The moves that the bounds don't rule out, with the most promising first."""
        if state not in self._hopeful:
            if len(self._lines) > _MAX_REMEMBERED:
                self._hopeful, self._lines = {}, {}
            lines = self._lines.get(state) or self.deal.lines
            if not self._may_reach(state):
                lines = useful_lines(self.deal, state, lines)
            steps = [
                step for step in self.steps(state, reduce(or_, lines, 0)) if self._has_hope(step.after, lines)
            ]
            steps.sort(key=lambda step: (-step.after.score, step.after.tiles.bit_count()))
            self._hopeful[state] = steps
        return self._hopeful[state]

    def is_aimed_at(self, state: State) -> bool:
        return self.deal.reached(state) or (not state.tiles and self.aim != "target")

    def _has_hope(self, state: State, lines: list[int]) -> bool:
        deal = self.deal
        if deal.won(state) or not state.cards:
            return self.is_aimed_at(state)
        if state not in self._lines:
            if len(deal.cells) > 200:  # where even one position's moves take a while
                self.spend(0)
            hope = self._may_reach(state) or (self.aim != "target" and may_clear(deal, state, lines))
            self._lines[state] = lines if hope else None
        return self._lines[state] is not None

    def _may_reach(self, state: State) -> bool:
        target = self.deal.target
        return target is not None and self.aim != "clear" and ceiling(self.deal, state) >= target

    def wins(self, state: State) -> Iterator[Path]:
        """Ways to win from here: each solution at least once, and seldom more."""
        if self.deal.clears is not None and not self.deal.won(state):
            return wins_by_timetable(self.deal, state, self.spend)
        visited: set[tuple[State, tuple[int, ...]]] = set()

        def descend(state: State, path: Path) -> Iterator[Path | None]:
            """Yields None for the wins that an earlier order of the same moves has given."""
            if self.deal.won(state):
                yield path
                return
            if (key := (state, solution_key(path))) in visited:
                yield None
                return
            lost = True
            for step in self.hopeful(state):
                if step.after not in self._lost:
                    for win in descend(step.after, (*path, step)):
                        lost = False
                        yield win
            for memory in (visited, self._lost):
                if len(memory) > _MAX_REMEMBERED:
                    memory.clear()
            if lost:
                self._lost.add(state)
            else:
                visited.add(key)

        return (win for win in descend(state, ()) if win is not None)

    def win(self, state: State) -> Path | None:
        return None if state in self._lost else next(self.wins(state), None)

    def solutions(self, state: State) -> Iterator[Path]:
        """Each different solution once."""
        seen = set()
        for path in self.wins(state):
            self.spend(0)
            if (key := solution_key(path)) not in seen:
                seen.add(key)
                yield path
