"""Solving and counting covers, on whichever engine suits."""

from collections.abc import Iterator

from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.search import Search, State
from trisolve.problems import Cover, Moves
from trisolve.results import Count, Solution
from trisolve.watch import Watch


def solutions(problem: Cover, engine: str, watch: Watch) -> Iterator[Moves]:
    matrix = Matrix(problem, watch)
    return map(matrix.moves, Search(matrix, State.start(matrix), watch))


def solve(problem: Cover, engine: str, watch: Watch) -> Solution:
    moves = next(solutions(problem, engine, watch), None)
    return Solution("unsolvable") if moves is None else Solution("solved", moves)


def count(problem: Cover, engine: str, watch: Watch, jobs: int) -> Count:
    found = sum(1 for _ in solutions(problem, engine, watch))
    return Count(found, found)


def certify(problem: Cover, solution: Moves) -> bool:
    from trisolve.engine.cover.cpsat import Model

    matrix = Matrix(problem)
    model = Model(matrix, Watch())
    model.model.add_bool_or([~model.chosen[matrix.option_of[move]] for move in solution])
    return problem.fold or model.first() is None
