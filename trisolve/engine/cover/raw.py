"""A kind's raw CP-SAT constraints, made visible to the model of a person as one more rule."""

from ortools.sat.python import cp_model

from trisolve.engine import sat
from trisolve.engine.cover.matrix import Matrix, bitset, members


class RawRule:
    """It rules out what CP-SAT's propagation does, with no search and no sight of the other rules."""

    name = "the puzzle's own rule"

    def __init__(self, matrix: Matrix) -> None:
        self._matrix = matrix
        self.model = cp_model.CpModel()
        self._variables = [self.model.new_bool_var("") for _ in matrix.placements]
        if constrain := matrix.problem.constrain:
            constrain(
                self.model, {move: self._variables[option] for move, option in matrix.option_of.items()}
            )
        self.cost = 15_000 + 60 * (len(self._variables) + len(self.model.proto.constraints))

    def excluded(self, live: int, chosen: int, plain: bool) -> int | None:
        model, variables = self.model.clone(), self._variables
        gone = self._matrix.everything & ~(live | chosen)
        model.add_bool_and([variables[o] for o in members(chosen)] + [~variables[o] for o in members(gone)])
        solver = sat.new_solver()
        if not live:  # only a search can tell whether the kind's own variables can be set too
            return 0 if sat.run(solver, model, self._matrix.deadline) else None
        solver.parameters.stop_after_root_propagation = True
        solver.parameters.fill_tightened_domains_in_response = True
        solver.parameters.keep_all_feasible_solutions_in_presolve = True
        if solver.solve(model) == cp_model.INFEASIBLE:
            return None
        domains = solver.response_proto.tightened_variables
        return bitset([option for option in members(live) if domains and not max(domains[option].domain)])


def described(matrix: Matrix) -> list[str]:
    """The raw constraints as text, whatever the order that they were added in."""
    return sorted(map(str, RawRule(matrix).model.proto.constraints))
