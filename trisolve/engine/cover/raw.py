"""A kind's raw CP-SAT constraints, for the engine, and as one more rule for the grader."""

from ortools.sat.python import cp_model

from trisolve.engine import sat
from trisolve.engine.cover.matrix import Matrix, bitset, members
from trisolve.model.moves import Move


def apply_constrain(matrix: Matrix, model: cp_model.CpModel, variables: dict[Move, cp_model.IntVar]) -> None:
    """Add the problem's raw constraints. Its assumptions become constraints, and its objective is dropped."""
    problem = matrix.problem
    if problem.constrain is None:
        return
    if problem.letters:  # the kind may name a move that a letter rules out
        never = model.new_int_var(0, 0, "")
        variables = {placement.move: never for placement in problem.placements} | variables
    problem.constrain(model, variables)
    if assumed := list(model.proto.assumptions):
        model.proto.constraints.add().bool_and.literals.extend(assumed)
        model.clear_assumptions()
    model.clear_objective()  # type: ignore[no-untyped-call]


class RawRule:
    """It rules out what CP-SAT's propagation does, with no search and no sight of the other rules."""

    name = "the puzzle's own rule"

    def __init__(self, matrix: Matrix) -> None:
        self._matrix = matrix
        self.model = cp_model.CpModel()
        self._variables = [self.model.new_bool_var("") for _ in matrix.placements]
        apply_constrain(matrix, self.model, {m: self._variables[o] for m, o in matrix.option_of.items()})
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
