"""Solving and counting covers, on whichever engine suits.

`search` starts in plain Python, and moves to the kernel if the problem turns out to be worth loading it.
"""

from collections.abc import Iterator

from trisolve.base.deadline import Deadline
from trisolve.base.errors import BadInput, GaveUp
from trisolve.engine.cover.feasibility import why_impossible, why_too_small, with_unplaced
from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.progress import Subtotal
from trisolve.engine.cover.search import Options, Search, State
from trisolve.model.cover import Cover
from trisolve.model.moves import Moves
from trisolve.model.results import Count, Solution

# Work for plain Python, roughly in microseconds.
GLANCE = 8_000  # a fraction of what loading the kernel takes
TRIAL = 150_000  # where the order of the answers matters, and so the state of the cache must not
BEFORE_COMPILING = 2_000_000

NOTHING_TO_DO = "the board has no empty cell, which is drawn as a dot"


def solve(problem: Cover, engine: str, deadline: Deadline) -> Solution:
    use_cpsat, matrix = _needs_cpsat(problem, engine), _matrix_or_reason(problem, deadline)
    if isinstance(matrix, str):
        return Solution("unsolvable", reason=matrix)
    found = _first_by_cpsat(matrix) if use_cpsat else _first_by_search(matrix)
    if found is None:
        return Solution("unsolvable", reason=with_unplaced(matrix, ""))
    return Solution("solved", matrix.moves(found), "" if matrix.cells else NOTHING_TO_DO)


def solutions(problem: Cover, engine: str, deadline: Deadline) -> Iterator[Moves]:
    use_cpsat, matrix = _needs_cpsat(problem, engine), _matrix_or_reason(problem, deadline)
    if isinstance(matrix, str):
        return
    folding = Folding(matrix)
    if use_cpsat:
        from trisolve.engine.cover import cpsat

        yield from map(matrix.moves, cpsat.solutions(folding, Subtotal()))
    elif (found := _in_python(folding, Subtotal(), TRIAL)) is not None:
        yield from map(matrix.moves, found)
    else:
        from trisolve.engine.cover.kernel import runs

        for solution in runs.solutions(folding, subtotal := Subtotal()):
            yield matrix.moves(solution)
            deadline.tick(str(subtotal), subtotal.done)


def count(problem: Cover, engine: str, deadline: Deadline, jobs: int) -> Count:
    use_cpsat, subtotals = _needs_cpsat(problem, engine), [Subtotal()]
    try:
        matrix = _matrix_or_reason(problem, deadline)
        if isinstance(matrix, str):
            return Count(0, 0, reason=matrix)
        if use_cpsat:
            from trisolve.engine.cover import cpsat

            for _ in cpsat.solutions(Folding(matrix), subtotals[0]):
                pass
        else:
            _count_by_search(Folding(matrix), subtotals, jobs)
    except GaveUp as limit:
        best = max(subtotals, key=lambda subtotal: subtotal.solutions)
        return Count(best.solutions, best.distinct, complete=False, reason=str(limit))
    return Count(
        subtotals[-1].solutions, subtotals[-1].distinct, reason="" if matrix.cells else NOTHING_TO_DO
    )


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
    from trisolve.engine.cover.cpsat import Model

    return Model(matrix).first()


def _first_by_search(matrix: Matrix) -> Options | None:
    if search := _search(matrix, TRIAL):
        found = next(iter(search), None)
        if found is not None or search.complete:
            return found
    from trisolve.engine.cover.kernel import runs

    return runs.first(matrix)


def _count_by_search(folding: Folding, subtotals: list[Subtotal], jobs: int) -> None:
    """Each attempt adds its own subtotal."""
    from trisolve.engine.cover.kernel import native, runs

    def attempt() -> Subtotal:
        subtotals.append(Subtotal())
        return subtotals[-1]

    if not (native.is_loaded() and folding.matrix.cells):
        if _in_python(folding, attempt(), GLANCE) is not None:
            return
        if not native.is_compiled() and _in_python(folding, attempt(), BEFORE_COMPILING) is not None:
            return
    runs.count_all(folding, attempt(), jobs)


def _in_python(folding: Folding, subtotal: Subtotal, work: int) -> list[Options] | None:
    """All the distinct solutions, if that takes no more than `work`."""
    search = _search(folding.matrix, work)
    found = [solution for solution in search or () if subtotal.add(folding.weight(solution))]
    return found if search and search.complete else None


def _search(matrix: Matrix, work: int) -> Search | None:
    """A search that stops after about that much work, unless it would get nowhere."""
    if not matrix.cells:
        return Search(matrix, State.start(matrix), matrix.deadline)
    reading = len(matrix.cells) // 8 + 2 * sum(len(rule.terms) for rule in matrix.sums)
    steps = work // (6 + reading * (1 + len(matrix.placements) // 4_000))
    return Search(matrix, State.start(matrix), matrix.deadline, steps) if steps > 100 else None
