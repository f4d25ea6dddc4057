"""Running CP-SAT so that it repeats, shows progress and stops on Ctrl-C."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

from trisolve.base.deadline import Deadline
from trisolve.base.work import OutOfWork


def new_solver(effort: float | None = None) -> cp_model.CpSolver:
    """One worker, with none of the costly extras. `effort` is in CP-SAT's deterministic seconds."""
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1
    parameters.linearization_level = 0
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.cp_model_presolve = False
    parameters.catch_sigint_signal = False  # its own handler would turn Ctrl-C into "unknown"
    if effort is not None:
        parameters.max_deterministic_time = effort
    return solver


def run(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    deadline: Deadline,
    callback: cp_model.CpSolverSolutionCallback | None = None,
    status: Callable[[], str] = lambda: "CP-SAT is searching",
) -> bool:
    """Whether the model has a solution. Raises `GaveUp` if a limit ran out first."""
    deadline.tick(status())
    # Python handles signals only on the main thread, so the solver gets another.
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(solver.solve, model, callback)
        try:
            while not wait([future], 0.05).done:
                deadline.tick(status())
        finally:
            while not future.done():
                solver.stop_search()
                wait([future], 0.01)
    outcome = future.result()
    if outcome == cp_model.MODEL_INVALID:
        raise ValueError(f"CP-SAT refused the model: {model.validate()}")
    if outcome == cp_model.UNKNOWN:
        raise OutOfWork("CP-SAT's limit of effort ran out")
    return outcome != cp_model.INFEASIBLE
