"""A cover as a CP-SAT model: to solve it, list its solutions, and prove that it has no other."""

from collections.abc import Iterable

from ortools.sat.python import cp_model

from trisolve.engine import sat
from trisolve.engine.cover.matrix import Matrix
from trisolve.problems import Cover, Moves
from trisolve.watch import Watch


def solve(problem: Cover, watch: Watch, fixed: Moves = ()) -> Moves | None:
    """A solution that has all the `fixed` moves, in reading order, or None if there is none."""
    matrix = Matrix(problem, watch)
    if not all(move in matrix.option_of for move in fixed):
        return None
    model = Model(matrix, watch)
    model.require(matrix.option_of[move] for move in fixed)
    found = model.first()
    return None if found is None else matrix.moves(found)


class Model:
    """One true-or-false variable for each option."""

    def __init__(self, matrix: Matrix, watch: Watch) -> None:
        self.matrix, self.watch = matrix, watch
        self.model = model = cp_model.CpModel()
        self.chosen: list[cp_model.IntVar] = []
        for option in range(len(matrix.placements)):
            if not option & 4095:
                watch.tick("Building the model")
            self.chosen.append(model.new_bool_var(""))
        for options in matrix.options_at:
            model.add_exactly_one(self._variables(options))
        for options, copies in zip(matrix.options_using, matrix.stock, strict=True):
            model.add_linear_constraint(cp_model.LinearExpr.sum(self._variables(options)), 0, copies)
        for values in matrix.options_marking.values():
            marks = [model.new_bool_var("") for _ in values]
            model.add_exactly_one(marks)
            for mark, options in zip(marks, values.values(), strict=True):
                model.add_bool_and([~v for v in self._variables(options)]).only_enforce_if(~mark)
        for rule in matrix.sums:
            total = cp_model.LinearExpr.weighted_sum(self._variables(rule.weights), [*rule.weights.values()])
            model.add_linear_constraint(total, rule.low, rule.high)
        if matrix.problem.constrain:
            matrix.problem.constrain(
                model, {p.move: v for p, v in zip(matrix.placements, self.chosen, strict=True)}
            )

    def _variables(self, options: Iterable[int]) -> list[cp_model.IntVar]:
        self.watch.tick("Building the model")
        return [self.chosen[option] for option in options]

    def require(self, options: Iterable[int]) -> None:
        self.model.add_bool_and(self._variables(options))

    def first(self, effort: float | None = None) -> list[int] | None:
        solver = sat.new_solver(effort)
        if not sat.run(solver, self.model, self.watch):
            return None
        values = list(solver.response_proto.solution)
        return [option for option in range(len(self.chosen)) if values[option]]
