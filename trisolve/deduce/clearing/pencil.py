"""A whole solution with a pencil: first the lines, then their filling."""

from collections.abc import Sequence
from typing import NamedTuple

from trisolve.base.deadline import Deadline
from trisolve.base.work import Budget, OutOfWork
from trisolve.deduce.clearing.filling import FillingCover
from trisolve.deduce.clearing.lines import Clear, LineStep, find_lines
from trisolve.deduce.ladder import Inference
from trisolve.deduce.levels import MOST_WAYS, Demands, Thresholds, demands_of
from trisolve.engine.clearing.deal import Deal, Steps

THRESHOLDS = Thresholds(kids_moves=2, hard_wide=4, expert_wide=8)
_MOST_WORK = 20_000  # past this, a typed puzzle is left to trial


class Filled(NamedTuple):
    """The steps that fill the lines, the plays that they choose, and a winning order of those."""

    cover: FillingCover
    steps: Sequence[Inference]
    chosen: int
    path: Steps


class PencilSolution(NamedTuple):
    """How far the techniques get. They finish the puzzle only if it is `filled`."""

    lines: Sequence[LineStep] = ()
    filled: Filled | None = None

    @property
    def demands(self) -> Demands | None:
        if self.filled is None:
            return None
        return demands_of([*self.lines, *self.filled.steps], len(self.filled.path), THRESHOLDS)


def pencil_solution(deal: Deal, deadline: Deadline) -> PencilSolution:
    """What all the techniques make of a puzzle. They need `clears` to start from."""
    if deal.clears is None or deal.target is not None:
        return PencilSolution()
    budget, most_ways = Budget(_MOST_WORK), MOST_WAYS["expert"]
    try:
        steps, notes = find_lines(deal, most_ways, budget, deadline)
        if not notes.complete:
            return PencilSolution(steps)
        return PencilSolution(steps, fill(deal, notes.found, most_ways, float("inf"), budget, deadline))
    except OutOfWork:
        return PencilSolution()


def fill(
    deal: Deal, clears: Sequence[Clear], most_ways: int, what_ifs: float, budget: Budget, deadline: Deadline
) -> Filled | None:
    cover = FillingCover(deal, clears, budget, deadline)
    if (solved := cover.solve(most_ways, what_ifs)) is None:
        return None
    steps, chosen = solved
    # The cover cannot see a line that fills up by the way, so only playing it shows that it wins.
    path = cover.order(chosen)
    return None if path is None else Filled(cover, steps, chosen, path)
