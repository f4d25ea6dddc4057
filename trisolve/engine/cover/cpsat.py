"""A cover as a CP-SAT model: to solve it, list its solutions, and prove that it has no other."""

import threading
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import compress
from queue import Empty, Full, Queue

from ortools.sat.python import cp_model

from trisolve.base.deadline import Deadline
from trisolve.base.errors import GaveUp
from trisolve.engine import sat
from trisolve.engine.cover.feasibility import fewest_copies, why_impossible
from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.progress import Subtotal
from trisolve.engine.cover.raw import apply_constrain
from trisolve.engine.cover.search import Options
from trisolve.model.cover import Cover
from trisolve.model.moves import Moves

PROOF_EFFORT = 10.0  # in CP-SAT's deterministic seconds
MAX_REPEATS = 200


def solve(problem: Cover, deadline: Deadline, fixed: Moves = ()) -> Moves | None:
    """A solution that has all the `fixed` moves, in reading order, or None if there is none."""
    matrix = Matrix(problem, deadline)
    if not all(move in matrix.option_of for move in fixed) or why_impossible(matrix):
        return None
    model = CoverModel(matrix)
    model.require(matrix.option_of[move] for move in fixed)
    found = model.first()
    return None if found is None else matrix.moves(found)


def is_only(folding: Folding, solution: Options) -> bool:
    """Whether this is a solution and all others are its images. False too if the effort runs out."""
    model = CoverModel(folding.matrix)
    model.forbid(folding.barred)
    solution = tuple(folding.least(solution))
    try:
        if model.first(PROOF_EFFORT, assuming=solution) != tuple(sorted(solution)):
            return False
        for image in folding.family(solution):
            model.exclude(image)
        return model.first(PROOF_EFFORT) is None
    except GaveUp:
        return False


def solutions(folding: Folding, subtotal: Subtotal) -> Iterator[Options]:
    """Each distinct solution."""
    model = CoverModel(folding.matrix)
    if not folding.matrix.problem.constrain:
        model.forbid(folding.barred)
        with closing(model.every(subtotal)) as found:
            yield from (solution for solution in found if subtotal.add(folding.weight(solution)))
        return
    # Only CP-SAT can judge an image now, and a plugin's own variables can make it repeat a solution.
    seen: dict[Options, None] = {}
    families: set[Options] = set()
    while True:
        repeats, known = 0, len(seen)
        with closing(model.every(subtotal)) as found:
            for solution in found:
                if solution in seen:
                    if (repeats := repeats + 1) > MAX_REPEATS:
                        break
                    continue
                seen[solution] = None
                subtotal.solutions += 1
                if (family := folding.family(solution)[0]) not in families:
                    families.add(family)
                    subtotal.distinct += 1
                    yield solution
            else:
                return
        for solution in list(seen)[known:]:
            model.exclude(solution)


class CoverModel:
    """One true-or-false variable for each option."""

    def __init__(self, matrix: Matrix) -> None:
        self._matrix = matrix
        self._model = model = cp_model.CpModel()
        self._chosen: list[cp_model.IntVar] = []
        for option in range(len(matrix.placements)):
            if not option & 4095:
                matrix.deadline.tick("Building the model")
            self._chosen.append(model.new_bool_var(""))
        for options in matrix.options_at:
            model.add_exactly_one(self._variables(options))
        self._add_stock()
        self._add_marks()
        for rule in matrix.sums:
            total = cp_model.LinearExpr.weighted_sum(self._variables(rule.weights), [*rule.weights.values()])
            model.add_linear_constraint(total, rule.low, rule.high)
        if matrix.problem.constrain:
            moves = [p.move for option, p in enumerate(matrix.placements) if not matrix.is_blank(option)]
            apply_constrain(matrix, model, dict(zip(moves, self._chosen, strict=False)))
        model.add_decision_strategy(
            self._variables(_search_order(matrix)), cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE
        )

    def _add_stock(self) -> None:
        fewest = fewest_copies(self._matrix)
        for piece, copies in enumerate(self._matrix.stock):
            chosen = self._variables(self._matrix.options_using[piece])
            if copies > 1:
                total = cp_model.LinearExpr.sum(chosen)
                self._model.add_linear_constraint(total, fewest[piece], copies)
            elif fewest[piece]:
                self._model.add_exactly_one(chosen)
            else:
                self._model.add_at_most_one(chosen)

    def _add_marks(self) -> None:
        """A variable for each mark, which is true just when some chosen option leaves it."""
        matrix, model = self._matrix, self._model
        for values in matrix.options_marking.values():
            marks = [model.new_bool_var("") for _ in values]
            model.add_at_most_one(marks)
            marking = set[int]().union(*values.values())
            cells = sorted({cell for option in marking for cell in matrix.cells_of[option]})
            # However these cells are covered, the point is marked; so each alone must bear a mark out.
            witnesses = [set(matrix.options_at[c]) for c in cells if marking.issuperset(matrix.options_at[c])]
            if witnesses:
                model.add_bool_or(marks)
            for mark, options in zip(marks, values.values(), strict=True):
                model.add_bool_and([~chosen for chosen in self._variables(options)]).only_enforce_if(~mark)
                for witness in witnesses or [marking]:
                    model.add_bool_or([~mark, *self._variables(o for o in options if o in witness)])

    def _variables(self, options: Iterable[int]) -> list[cp_model.IntVar]:
        self._matrix.deadline.tick("Building the model")
        return [self._chosen[option] for option in options]

    def require(self, options: Iterable[int]) -> None:
        self._model.add_bool_and(self._variables(options))

    def forbid(self, options: Iterable[int]) -> None:
        self._model.add_bool_and([~chosen for chosen in self._variables(options)])

    def exclude(self, solution: Options) -> None:
        self._model.add_bool_or([~chosen for chosen in self._variables(solution)])

    def first(self, effort: float | None = None, assuming: Options = ()) -> Options | None:
        self._model.clear_assumptions()
        self._model.add_assumptions(self._variables(assuming))
        solver = self._solver(effort)
        if not sat.run(solver, self._model, self._matrix.deadline):
            return None
        return tuple(compress(range(len(self._chosen)), solver.response_proto.solution))

    def every(self, subtotal: Subtotal) -> Generator[Options, None, None]:
        """Every solution. CP-SAT waits on another thread while they are not being read."""
        solver, listener = self._solver(), _Listener(len(self._chosen))
        solver.parameters.enumerate_all_solutions = True
        with ThreadPoolExecutor(1) as pool:
            search = pool.submit(sat.run, solver, self._model, _Until(listener.unwanted), listener)
            try:
                while not (search.done() and listener.found.empty()):
                    self._matrix.deadline.tick(str(subtotal))
                    try:
                        solution = listener.found.get(timeout=0.005)
                    except Empty:
                        continue
                    yield solution
            finally:
                listener.unwanted.set()
        search.result()
        if solver.response_proto.status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise GaveUp("CP-SAT stopped before it had seen every solution")

    def _solver(self, effort: float | None = None) -> cp_model.CpSolver:
        solver = sat.new_solver(effort)
        solver.parameters.search_branching = cp_model.FIXED_SEARCH
        return solver


def _search_order(matrix: Matrix) -> list[int]:
    """Fill from the left, which keeps the rest in one piece, and use up pieces with many notches early."""
    awkward = [*matrix.notches, 0]  # the last is for options that spend no piece
    ranks = [
        (min((col, row) for row, col in placement.move.cells), -awkward[piece])
        for placement, piece in zip(matrix.placements, matrix.piece_of, strict=True)
    ]
    return sorted(range(len(ranks)), key=ranks.__getitem__)


class _Until(Deadline):
    """Runs out when an event is set, or when the program ends with the search left waiting."""

    def __init__(self, unwanted: threading.Event) -> None:
        super().__init__()
        self._unwanted = unwanted

    def tick(self, text: str = "", done: float | None = None) -> None:
        if self._unwanted.is_set() or not threading.main_thread().is_alive():
            self._unwanted.set()
            raise GaveUp("the solutions are no longer wanted")


class _Listener(cp_model.CpSolverSolutionCallback):
    def __init__(self, options: int) -> None:
        super().__init__()
        self._options = range(options)
        self.found: Queue[Options] = Queue(64)
        self.unwanted = threading.Event()

    def on_solution_callback(self) -> None:
        solution = tuple(compress(self._options, self.response_proto.solution))
        while not self.unwanted.is_set():
            with suppress(Full):
                return self.found.put(solution, timeout=0.05)
        return self.stop_search()
