"""Solving and counting covers, on whichever engine suits.

Searches start in plain Python, and move to the kernel if the problem turns out to be worth loading it.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from trisolve.base.deadline import Deadline
from trisolve.base.errors import BadInput, GaveUp
from trisolve.base.limits import COUNT_MEMORY
from trisolve.base.work import Budget, OutOfWork
from trisolve.engine.cover.feasibility import why_impossible, why_too_small
from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.progress import Subtotal
from trisolve.engine.cover.search import Options, Search, step_work
from trisolve.model.cover import Cover
from trisolve.model.moves import Moves
from trisolve.model.results import Count, Solution

TRIAL = 150  # of work in plain Python. The order of answers must not depend on what is compiled or loaded

NOTHING_TO_DO = "the board has no empty cell, which is drawn as a dot"


def solve(problem: Cover, engine: str, deadline: Deadline) -> Solution:
    use_cpsat, matrix = _needs_cpsat(problem, engine), _matrix_or_reason(problem, deadline)
    if isinstance(matrix, str):
        return Solution("unsolvable", reason=matrix)
    found = _first_by_cpsat(matrix) if use_cpsat else _first_by_search(matrix)
    if found is None:
        return Solution("unsolvable")
    return Solution("solved", matrix.moves(found), "" if matrix.cells else NOTHING_TO_DO)


def solutions(problem: Cover, engine: str, deadline: Deadline) -> Iterator[Moves]:
    use_cpsat, matrix = _needs_cpsat(problem, engine), _matrix_or_reason(problem, deadline)
    if isinstance(matrix, str):
        return
    folding = Folding(matrix)
    if use_cpsat:
        from trisolve.engine.cover import cpsat

        yield from map(matrix.moves, cpsat.solutions(folding, Subtotal()))
    else:
        yield from map(matrix.moves, _solutions_by_search(folding))


def count(
    problem: Cover, engine: str, deadline: Deadline, jobs: int, memory: int = COUNT_MEMORY * 2**20
) -> Count:
    """Only `auto` counts without listing, and `memory` is its cap in bytes."""
    use_cpsat, subtotal = _needs_cpsat(problem, engine), Subtotal()
    try:
        matrix = _matrix_or_reason(problem, deadline)
        if isinstance(matrix, str):
            return Count(0, 0, reason=matrix)
        if use_cpsat:
            from trisolve.engine.cover import cpsat

            for _ in cpsat.solutions(Folding(matrix), subtotal):
                pass
            found = Count(subtotal.solutions, subtotal.distinct)
        else:
            from trisolve.engine.cover import counting

            found = counting.count(Folding(matrix), jobs, memory if engine == "auto" else None)
    except GaveUp as limit:
        return Count(subtotal.solutions, subtotal.distinct, complete=False, reason=str(limit))
    return found if matrix.cells else replace(found, reason=NOTHING_TO_DO)


def certify(problem: Cover, solution: Moves) -> bool:
    from trisolve.engine.cover import cpsat

    matrix = Matrix(problem)
    options = matrix.solution(solution)
    return options is not None and cpsat.is_only(Folding(matrix), options)


def _matrix_or_reason(problem: Cover, deadline: Deadline) -> Matrix | str:
    """The matrix to search, or the reason that there is no solution."""
    if reason := why_too_small(problem):
        return reason
    matrix = Matrix(problem, deadline)
    return why_impossible(matrix) or matrix


def _needs_cpsat(problem: Cover, engine: str) -> bool:
    if problem.constrain and engine == "search":
        raise BadInput("this kind of puzzle has raw CP-SAT constraints, which --engine search cannot honour")
    return engine == "cpsat" or problem.constrain is not None


def _first_by_cpsat(matrix: Matrix) -> Options | None:
    from trisolve.engine.cover.cpsat import CoverModel

    return CoverModel(matrix).first()


def _first_by_search(matrix: Matrix) -> Options | None:
    with suppress(OutOfWork):
        return next(iter(_trial(matrix)), None)
    from trisolve.engine.cover.kernel import runs

    return runs.first(matrix)


def _solutions_by_search(folding: Folding) -> Iterator[Options]:
    with suppress(OutOfWork):
        return iter([solution for solution in _trial(folding.matrix) if folding.weight(solution)])
    from trisolve.engine.cover.kernel import runs

    return runs.solutions(folding)


def _trial(matrix: Matrix) -> Search:
    """A short search in plain Python. Raises `OutOfWork` at once if it would get nowhere."""
    if not matrix.cells:
        return Search(matrix)
    if 100 * step_work(matrix) > TRIAL:
        raise OutOfWork("the problem is too large for plain Python")
    return Search(matrix, Budget(TRIAL))
