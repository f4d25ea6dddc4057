"""The bitset engine: depth-first search, cut short by the bounds."""

from collections.abc import Iterator
from typing import Literal

from trisolve.engine.clearing.bounds import ceiling, may_clear, useful_cells
from trisolve.engine.clearing.deal import Deal, Path, State, Step, solution_key
from trisolve.errors import GaveUp
from trisolve.watch import Watch

Aim = Literal["target", "clear", "either"]

_MAX_REMEMBERED = 400_000  # positions; forgetting costs time, never correctness


class OutOfWork(GaveUp):
    """A search used up its budget."""


class Search:
    """Counts its `work` in moves looked at, and stops at a `budget` of them, if it is given one."""

    def __init__(self, deal: Deal, watch: Watch, budget: float = float("inf"), aim: Aim = "either") -> None:
        self.deal, self.watch, self.budget, self.aim = deal, watch, budget, aim
        self.work = 0
        self._hopeful: dict[State, list[Step]] = {}
        self._lost: set[State] = set()
        self._remembered = 0

    def aiming(self, aim: Aim) -> "Search":
        """A new search for just one of the two ways to win."""
        return Search(self.deal, self.watch, self.budget - self.work, aim)

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.budget:
            raise OutOfWork("the limit of effort ran out")
        self.watch.tick(f"Looked at {self.work:,} moves")

    def steps(self, state: State, within: int = -1) -> list[Step]:
        steps = list(self.deal.steps(state, within))
        self.spend(len(steps) + 10)
        return steps

    def hopeful(self, state: State) -> list[Step]:
        """The moves that the bounds don't rule out, with the most promising first."""
        if state not in self._hopeful:
            within = -1 if self._may_reach(state) else useful_cells(self.deal, state)
            steps = [step for step in self.steps(state, within) if self._has_hope(step.after)]
            steps.sort(key=lambda step: (-step.after.score, step.after.tiles.bit_count()))
            if self._remembered > _MAX_REMEMBERED:
                self._hopeful, self._remembered = {}, 0
            self._hopeful[state] = steps
            self._remembered += len(steps) + 1
        return self._hopeful[state]

    def _has_hope(self, state: State) -> bool:
        deal = self.deal
        if deal.won(state) or not state.cards:
            return deal.reached(state) or (not state.tiles and self.aim != "target")
        if len(deal.cells) > 200:  # where even one position's moves take a while
            self.spend(0)
        return self._may_reach(state) or (self.aim != "target" and may_clear(deal, state))

    def _may_reach(self, state: State) -> bool:
        target = self.deal.target
        return target is not None and self.aim != "clear" and ceiling(self.deal, state) >= target

    def wins(self, state: State) -> Iterator[Path]:
        """Ways to win from here: each solution at least once, and seldom more."""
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
