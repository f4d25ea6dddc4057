"""An `Assignment` as a CP-SAT model. It is built from the rules alone, so that it checks the search."""

from collections.abc import Callable, Iterator, Mapping

from ortools.sat.python import cp_model

from trisolve.base.deadline import Deadline
from trisolve.engine.sat import new_solver, run
from trisolve.geometry.edges import ends
from trisolve.geometry.sites import POINTS, Site, adjacent, sites_of
from trisolve.model.assignment import Assignment
from trisolve.model.constraints import AllDifferent, Connected, HowMany, SingleLoop, Sum, numbers_of, weight

Answer = dict[Site, str]


class AssignmentModel:
    """A Boolean for each site and value."""

    def __init__(self, problem: Assignment, deadline: Deadline) -> None:
        self._problem, self._deadline = problem, deadline
        self._model = model = cp_model.CpModel()
        self._has = {
            site: {value: model.new_bool_var("") for value in problem.values} for site in problem.sites
        }
        for choices in self._has.values():
            model.add_exactly_one(choices.values())
        for site, value in problem.givens.items():
            model.add_bool_or([self._has[site][value]])
        for rule in problem.rules:
            deadline.tick("Building the model")
            match rule:
                case HowMany() | Sum():
                    self._add_total(rule)
                case AllDifferent():
                    for value in problem.values:
                        if value != problem.blank:
                            model.add_at_most_one(self._has[site][value] for site in sorted(rule.sites))
                case Connected():
                    self._add_tree(rule.value)
                case SingleLoop():
                    self._add_circuit(rule.value)

    def forbid(self, values: Mapping[Site, str]) -> None:
        """Rule out having all these values at once."""
        self._model.add_bool_or([~self._has[site][value] for site, value in values.items()])

    def first(self, effort: float | None = None) -> Answer | None:
        solver = new_solver(effort)
        return self._answer(solver.boolean_value) if run(solver, self._model, self._deadline) else None

    def answers(self) -> Iterator[Answer]:
        """Each solution in turn. It uses the model up."""
        while (answer := self.first()) is not None:
            yield answer
            self.forbid(answer)

    def visit(self, found: Callable[[], None]) -> None:
        """Call `found` once for each solution. It uses the model up."""
        if any(isinstance(rule, Connected) for rule in self._problem.rules):  # one group has many trees
            for _ in self.answers():
                found()
            return
        seen: set[tuple[str, ...]] = set()  # a loop has two directions
        answer_of = self._answer

        class Callback(cp_model.CpSolverSolutionCallback):
            def on_solution_callback(self) -> None:
                if (answer := tuple(answer_of(self.boolean_value).values())) not in seen:
                    seen.add(answer)
                    found()

        solver = new_solver()
        solver.parameters.enumerate_all_solutions = True
        run(solver, self._model, self._deadline, Callback())

    def _answer(self, holds: Callable[[cp_model.IntVar], bool]) -> Answer:
        return {
            site: next(value for value, variable in choices.items() if holds(variable))
            for site, choices in self._has.items()
        }

    def _add_total(self, rule: HowMany | Sum) -> None:
        terms = [
            (has, weight(rule, value)) for at in sorted(rule.sites) for value, has in self._has[at].items()
        ]
        most = sum(amount for _, amount in terms)
        numbers = [number for number in numbers_of(rule) if 0 <= number <= most]
        total = cp_model.LinearExpr.sum([amount * has for has, amount in terms if amount])
        self._model.add_linear_expression_in_domain(total, cp_model.Domain.from_values(numbers))

    def _add_tree(self, value: str) -> None:
        """Each site with the value is the one root, or has such a neighbour that is nearer to the root."""
        problem, model = self._problem, self._model
        depth = {site: model.new_int_var(0, len(problem.sites), "") for site in problem.sites}
        # Whether an earlier site has the value. The first that has it is the root.
        earlier = model.new_constant(0)
        for site in problem.sites:
            has, parents = self._has[site][value], []
            for other in adjacent(problem.on, site, problem.board):
                parents.append(parent := model.new_bool_var(""))
                model.add_implication(parent, self._has[other][value])
                model.add(depth[other] < depth[site]).only_enforce_if(parent)
            model.add_bool_or([~has, ~earlier, *parents])
            model.add_max_equality(so_far := model.new_bool_var(""), [earlier, has])
            earlier = so_far

    def _add_circuit(self, value: str) -> None:
        problem, model = self._problem, self._model
        number = {point: at for at, point in enumerate(sites_of(POINTS, problem.cells))}
        arcs = [(at, at, model.new_bool_var("")) for at in number.values()]  # a point that the loop misses
        for edge in problem.sites:
            start, end = (number[point] for point in ends(edge))
            there, back = model.new_bool_var(""), model.new_bool_var("")
            model.add(there + back == self._has[edge][value])
            arcs += [(start, end, there), (end, start, back)]
        if arcs:
            model.add_circuit(arcs)
        model.add_bool_or(choices[value] for choices in self._has.values())
