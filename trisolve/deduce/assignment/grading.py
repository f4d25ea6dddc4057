"""An assignment's level, by the table of levels."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from trisolve.base.deadline import Deadline
from trisolve.base.messages import msg, nmsg, paragraph
from trisolve.base.work import Budget, OutOfWork
from trisolve.deduce.assignment.steps import Solver, Step
from trisolve.deduce.assignment.trial import steps_to
from trisolve.deduce.fit import Fit
from trisolve.deduce.levels import TRIAL, TWO_CLUES, Demands, demands_of
from trisolve.engine.assignment.network import Network
from trisolve.engine.assignment.search import AssignmentSearch
from trisolve.engine.assignment.solving import completions
from trisolve.model.assignment import Assignment
from trisolve.model.results import LEVELS, Grade, rating_of

_FIT_WORK = 5_000
_SETUP = 0.01  # the work of numbering one site or rule
_TYPICAL_TRIALS = 2


def grade(problem: Assignment, deadline: Deadline) -> Grade:
    network = Network(problem)
    found = list(islice(completions(network, network.start, deadline), 2))
    if not found:
        return Grade(None, None, "none", msg("It has no solution, so there is nothing to grade."))
    steps = list(steps_to(found[0], network, network.start, deadline))
    result = _demands(network, steps, found[0]).grade()
    if trials := sum(step.technique == TRIAL for step in steps):
        why = nmsg(
            "It takes trial and error: the techniques stop {n} time.",
            "It takes trial and error: the techniques stop {n} times.",
            trials,
        )
        result = Grade(
            "expert", round(5.5 + rating_of("expert", trials, _TYPICAL_TRIALS) % 1 / 2, 2), "one", why
        )
    if len(found) == 1:
        return result
    several = msg("It is not unique: it has more than one solution, and the level is that of finding one.")
    return replace(result, solutions="many", why=paragraph(several, result.why))


def deducible(problem: Assignment, level: str, budget: Budget) -> bool:
    """It stops as soon as the steps ask more than the level does, so that digging never passes it."""
    network = _network(problem, budget)
    solver, notable = Solver(network, network.start, Deadline(), budget), []
    for step in solver.steps(level):
        if step.cases > 1 or step.technique == TWO_CLUES:
            notable.append(step)
            if not demands_of(notable, 0).within(level):
                return False
    return solver.finished and (level != "kids" or _demands(network, (), solver.state).within(level))


def fit(problem: Assignment, level: str, trial: bool) -> Fit:
    budget = Budget(_FIT_WORK)
    with suppress(OutOfWork):
        return _fit(_network(problem, budget), level, trial, budget)._replace(work=budget.spent)
    return Fit(len(LEVELS), work=budget.spent, cause="too large to grade")


def _fit(network: Network, level: str, trial: bool, budget: Budget) -> Fit:
    solver = Solver(network, network.start, Deadline(), budget)
    steps = list(solver.steps())
    if solver.finished:
        if not (moves := network.moves(solver.state)):
            return Fit(len(LEVELS), cause="nothing to mark")
        distance, cause = _demands(network, steps, solver.state).distance(level)
        return Fit(distance, moves, cause=cause)
    found = list(islice(AssignmentSearch(network, Deadline(), budget).solutions(solver.state), 2))
    if not found:
        return Fit(2 * len(LEVELS), cause="no solution")
    left = network.states.open(solver.state).bit_count() / len(network.sites)
    if len(found) > 1:
        return Fit(len(LEVELS) + left, cause="several solutions")
    if trial and level == "expert":
        return Fit(0, network.moves(found[0]))
    return Fit(len(LEVELS) - 1 - LEVELS.index(level) + left, network.moves(found[0]), cause="too hard")


def _network(problem: Assignment, budget: Budget) -> Network:
    budget.spend(_SETUP * (len(problem.sites) + 3 * len(problem.rules)))
    return Network(problem)


def _demands(network: Network, steps: Sequence[Step], solution: int) -> Demands:
    return demands_of(steps, len(network.moves(solution)))
