"""The steps to a solution, by trial or free choice where the techniques stop."""

from collections.abc import Iterator

from trisolve.base.deadline import Deadline
from trisolve.base.errors import Unsolvable
from trisolve.base.work import Budget
from trisolve.deduce.assignment.steps import Solver, Step
from trisolve.deduce.levels import FREE_CHOICE, TRIAL
from trisolve.engine.assignment.network import Network
from trisolve.engine.assignment.solving import completions
from trisolve.engine.assignment.states import members


def completion(network: Network, state: int, deadline: Deadline) -> int:
    """A solution that the state allows, or 0."""
    return next(completions(network, state, deadline), 0)


def solution_of(network: Network, deadline: Deadline) -> int:
    if not (solution := completion(network, network.start, deadline)):
        raise Unsolvable("the puzzle has no solution")
    return solution


def steps_to(solution: int, network: Network, state: int, deadline: Deadline) -> Iterator[Step]:
    """Every step from a state to a solution that it allows."""
    states, solver = network.states, Solver(network, state, deadline, Budget())
    while True:
        yield from solver.steps()
        if solver.finished:
            return
        state, unsure = solver.state, states.open(solver.state)
        if constrained := unsure & ~network.unconstrained:
            site = min(members(constrained), key=lambda site: (state & states.bits(1 << site)).bit_count())
            bits = states.bits(1 << site)
            is_free = bool(completion(network, state & ~(solution & bits), deadline))
        else:
            site, bits, is_free = next(members(unsure)), states.bits(unsure), True
        cases = 1 if is_free else len(states.values(state, site))
        step = Step(FREE_CHOICE if is_free else TRIAL, cases, state, state & ~bits | solution & bits, site)
        solver.take(step)
        yield step
