"""Solving and counting assignments. `auto` searches in plain Python, and leaves a hard case to CP-SAT."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import islice
from typing import TYPE_CHECKING, Any

from trisolve.base.deadline import Deadline
from trisolve.base.errors import GaveUp
from trisolve.base.work import Budget, OutOfWork
from trisolve.engine.assignment.network import Network
from trisolve.engine.assignment.search import AssignmentSearch
from trisolve.engine.assignment.states import members
from trisolve.model.assignment import Assignment
from trisolve.model.moves import Moves
from trisolve.model.results import Count, Solution

if TYPE_CHECKING:
    from trisolve.engine.assignment.cpsat import AssignmentModel

BEFORE_CPSAT = 1_000  # work; about what loading OR-Tools takes
_PROOF_EFFORT = 20.0  # CP-SAT's deterministic seconds


def solve(problem: Assignment, engine: str, deadline: Deadline) -> Solution:
    moves = next(solutions(problem, engine, deadline), None)
    return Solution("unsolvable") if moves is None else Solution("solved", moves)


def solutions(problem: Assignment, engine: str, deadline: Deadline) -> Iterator[Moves]:
    network = Network(problem)
    return map(network.moves, completions(network, network.start, deadline, engine))


def completions(network: Network, state: int, deadline: Deadline, engine: str = "auto") -> Iterator[int]:
    """The solutions that a state allows."""
    found = []
    if engine != "cpsat":
        budget = Budget() if engine == "search" else Budget(BEFORE_CPSAT)
        with suppress(OutOfWork):
            for solution in AssignmentSearch(network, deadline, budget).solutions(state):
                yield solution
                if engine == "auto":
                    found.append(solution)
                    budget.limit = budget.spent + BEFORE_CPSAT
            return
    problem, model = network.problem, _model(network.problem, deadline)
    for value, number in network.value_number.items():
        for site in members(network.states.possible(network.start & ~state, number)):
            model.forbid({network.sites[site]: value})
    for solution in found:
        model.forbid(network.answer(solution))
    for answer in model.answers():
        yield network.assigned(state, {site: answer[site] for site in problem.open_sites.values()})


def count(problem: Assignment, engine: str, deadline: Deadline, jobs: int, memory: int) -> Count:
    network, total = Network(problem), 0

    def add(number: int = 1) -> None:
        nonlocal total
        total += number

    try:
        if engine != "cpsat":
            budget = Budget() if engine == "search" else Budget(BEFORE_CPSAT)
            free = network.unconstrained & network.states.open(network.start)
            with suppress(OutOfWork):
                for _ in AssignmentSearch(network, deadline, budget).solutions(network.start, free):
                    add(len(problem.values) ** free.bit_count())
                    budget.limit = float("inf")  # where solutions come easily, search counts them faster
                    deadline.tick("Counting")
                return Count(total, total)
        _model(problem, deadline).visit(add)
    except GaveUp as limit:
        return Count(total, total, complete=False, reason=str(limit))
    return Count(total, total)


def certify(problem: Assignment, solution: Moves) -> bool:
    model = _model(problem, Deadline())
    with suppress(GaveUp):
        answer = model.first(_PROOF_EFFORT)
        if answer is not None and set(problem.moves(answer)) == set(solution):
            model.forbid(answer)
            return model.first(_PROOF_EFFORT) is None
    return False


def fingerprint(problem: Assignment) -> str:
    """The board and its one answer, whatever clues lead there. Failing that, the board and its rules."""
    network = Network(problem)
    content: Any = network.description
    found = []
    with suppress(OutOfWork):
        search = AssignmentSearch(network, Deadline(), Budget(5 * BEFORE_CPSAT))
        found = list(islice(search.solutions(network.start), 2))
    if len(found) == 1:
        answer = network.answer(found[0])
        content = min([answer[site] for site in order.sites] for order in network.orders)
    return sha256(repr((problem.on, network.order.shape, content)).encode()).hexdigest()[:24]


def _model(problem: Assignment, deadline: Deadline) -> "AssignmentModel":
    from trisolve.engine.assignment.cpsat import AssignmentModel

    return AssignmentModel(problem, deadline)
