"""The bitset engine: depth-first search, cut short by the bounds."""

from collections.abc import Iterator
from functools import reduce
from math import inf
from operator import or_
from typing import Literal

from trisolve.base.deadline import Deadline
from trisolve.base.work import Budget
from trisolve.engine.clearing.bounds import ceiling, may_clear, useful_lines
from trisolve.engine.clearing.deal import Deal, DealState, DealStep, Steps, solution_key
from trisolve.engine.clearing.timetable import wins_by_timetable

Aim = Literal["target", "clear", "either"]

# The work of looking at one move. For an empty board, each has its gaps counted.
CLEAR_MOVE_WORK, SCORE_MOVE_WORK = 1 / 64, 1 / 256
_MAX_REMEMBERED = 300_000  # positions; forgetting costs time, never correctness


class DealSearch:
    """It raises `OutOfWork` once it has done the most `work`."""

    def __init__(self, deal: Deal, deadline: Deadline, work: float = inf, aim: Aim = "either") -> None:
        self.deal, self.deadline, self.budget, self.aim = deal, deadline, Budget(work), aim
        self._moves = 0
        self._move_work = CLEAR_MOVE_WORK if deal.target is None else SCORE_MOVE_WORK
        self._hopeful: dict[DealState, list[DealStep]] = {}
        self._lost: set[DealState] = set()
        self._lines: dict[DealState, list[int] | None] = {}  # that may still clear; None if there is no hope

    def spend(self, moves: int) -> None:
        """Charge for looking at so many moves."""
        self._moves += moves
        self.budget.spend(moves * self._move_work)
        self.deadline.tick(f"Looked at {self._moves:,} moves")

    def allow(self, work: float) -> None:
        """Set the limit at so much more work."""
        self.budget.limit = self.budget.spent + work

    def steps(self, state: DealState, within: int = -1) -> list[DealStep]:
        steps = list(self.deal.steps(state, within))
        self.spend(len(steps) + 10)
        return steps

    def hopeful(self, state: DealState) -> list[DealStep]:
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

    def is_aimed_at(self, state: DealState) -> bool:
        return self.deal.reached(state) or (not state.tiles and self.aim != "target")

    def _has_hope(self, state: DealState, lines: list[int]) -> bool:
        deal = self.deal
        if deal.won(state) or not state.cards:
            return self.is_aimed_at(state)
        if state not in self._lines:
            if len(deal.cells) > 200:  # where even one position's moves take a while
                self.spend(0)
            hope = self._may_reach(state) or (self.aim != "target" and may_clear(deal, state, lines))
            self._lines[state] = lines if hope else None
        return self._lines[state] is not None

    def _may_reach(self, state: DealState) -> bool:
        target = self.deal.target
        return target is not None and self.aim != "clear" and ceiling(self.deal, state) >= target

    def wins(self, state: DealState) -> Iterator[Steps]:
        """Ways to win from here: each solution at least once, and seldom more."""
        if self.deal.clears is not None and not self.deal.won(state):
            return wins_by_timetable(self.deal, state, self.spend)
        visited: set[tuple[DealState, tuple[int, ...]]] = set()

        def descend(state: DealState, path: Steps) -> Iterator[Steps | None]:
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

    def win(self, state: DealState) -> Steps | None:
        return None if state in self._lost else next(self.wins(state), None)

    def solutions(self, state: DealState) -> Iterator[Steps]:
        """Each different solution once."""
        seen = set()
        for path in self.wins(state):
            self.spend(0)
            if (key := solution_key(path)) not in seen:
                seen.add(key)
                yield path
