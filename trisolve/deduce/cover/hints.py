"""The pencil steps, the next whole move with its reason, and the first mistake."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from trisolve.base.deadline import Deadline
from trisolve.base.errors import Unsolvable
from trisolve.base.messages import msg
from trisolve.base.work import Budget
from trisolve.deduce.cover.compiled import SMALL, Compiled, canonical
from trisolve.deduce.cover.facts import deductions_of
from trisolve.deduce.cover.grading import pencil_steps
from trisolve.deduce.cover.lookahead import Lookahead
from trisolve.deduce.cover.mistakes import played, why_illegal, why_lost
from trisolve.deduce.cover.move_reasons import move_reason
from trisolve.deduce.cover.names import CoverNames
from trisolve.deduce.cover.trial import TrialSolver
from trisolve.deduce.cover.walks import THINKING, steps_to_move, steps_to_win, work_per_move
from trisolve.deduce.ladder import CoverPosition
from trisolve.deduce.ladder.incidence import lowest
from trisolve.deduce.ladder.rules import Passes
from trisolve.engine.cover.feasibility import why_impossible, why_too_small
from trisolve.engine.cover.matrix import Matrix, bitset, members
from trisolve.engine.cover.solving import solve
from trisolve.model.cover import Cover
from trisolve.model.deductions import Deduction
from trisolve.model.moves import Move, Moves
from trisolve.model.results import Hint

_SEARCH = 1_000  # work
_SOLUTIONS = 50


def legal_moves(problem: Cover, moves: Moves) -> Sequence[Move]:
    """What the rules allow after some legal moves."""
    cover = Compiled(Matrix(problem))
    position = cover.incidence.narrowed(played(cover, moves)[-1], Passes.PLAIN)
    options = 0 if position.broken else position.live & ~cover.incidence.bare
    return [cover.matrix.move(option, moves) for option in members(options)]


def deductions(problem: Cover, deadline: Deadline) -> Sequence[Deduction]:
    """The pencil steps from the start to a win, by trial where they must be. Raises as `explain` does."""
    cover = _compiled(problem, deadline)
    if (steps := pencil_steps(cover)) is not None:
        return deductions_of(cover, steps)
    solver = _solver_from_start(cover)
    return deductions_of(cover, steps_to_win(solver), solver.is_symmetric)


def hint(problem: Cover, moves: Moves, deadline: Deadline) -> Hint:
    """The next move after any moves at all, or the first of them that was a mistake."""
    cover = _compiled(problem, deadline)
    moves = tuple(move._replace(card=None) for move in moves)
    positions = played(cover, moves)
    legal = len(positions) - 1
    if legal == len(moves) and cover.is_won(positions[-1]):
        return Hint(msg("The puzzle is already won."))
    solver = _solver(cover, positions[-1])
    if solver is None:
        return _first_mistake(cover, moves[:legal], positions)
    if legal < len(moves):
        return Hint(why_illegal(CoverNames(cover), positions[-1], moves[legal]), mistake=legal + 1)
    return next(_hints(solver, positions[-1].chosen, moves, THINKING))


def explain(problem: Cover, deadline: Deadline) -> Sequence[Hint]:
    """The hints from the start to a win. Raises `Unsolvable` if there is no win."""
    solver = _solver_from_start(_compiled(problem, deadline))
    return list(_hints(solver, 0, (), work_per_move(solver)))


def _compiled(problem: Cover, deadline: Deadline) -> Compiled:
    """In the order that `grade` takes, unless it is so large that sorting would take most of the time."""
    if cause := why_too_small(problem) or why_impossible(matrix := Matrix(problem, deadline)):
        raise Unsolvable(f"the puzzle has no solution: {cause}")
    return Compiled(matrix) if len(matrix.placements) > SMALL else canonical(problem, deadline, Budget())


def _solver(cover: Compiled, position: CoverPosition) -> TrialSolver | None:
    """One that knows a solution from here, or None if there is proved to be none."""
    with cover.incidence.allowing(_SEARCH):
        survey = Lookahead(cover).survey(position, _SOLUTIONS)
    found = survey.solutions if survey.solutions or survey.complete else _from_engine(cover.matrix, position)
    many = survey.distinct > 1 or not survey.complete
    return TrialSolver(cover, found, survey.complete, many) if found else None


def _from_engine(matrix: Matrix, position: CoverPosition) -> list[int]:
    problem, moves = matrix.problem, None
    if problem.constrain or (matrix.blank_at and position.chosen):
        # Raw constraints may ask for any move's variable, and a move on optional cells would not be forced.
        from trisolve.engine.cover import cpsat

        moves = cpsat.solve(problem, matrix.deadline, matrix.moves(members(position.chosen)))
    else:
        options = members(position.live | position.chosen)
        left = [matrix.placements[option] for option in options if not matrix.is_blank(option)]
        solution = solve(replace(problem, placements=left, fold=False), "auto", matrix.deadline)
        moves = solution.moves if solution.status == "solved" else None
    return [] if moves is None else [bitset(matrix.solution(moves) or ())]


def _solver_from_start(cover: Compiled) -> TrialSolver:
    if (solver := _solver(cover, cover.incidence.start)) is None:
        raise Unsolvable("the puzzle has no solution")
    return solver


def _first_mistake(cover: Compiled, moves: Moves, positions: Sequence[CoverPosition]) -> Hint:
    """The moves are legal, and are known to lose."""
    if not moves:
        raise Unsolvable("the puzzle has no solution")
    solver = _solver_from_start(cover)

    def loses(count: int) -> bool:
        chosen = positions[count].chosen
        if any(solution & chosen == chosen for solution in solver.solutions):
            return False
        if solver.complete:
            return True
        from trisolve.engine.cover import cpsat

        return cpsat.solve(cover.problem, cover.matrix.deadline, moves[:count]) is None

    count = bisect_left(range(len(moves)), True, key=loses)
    return Hint(why_lost(CoverNames(cover), positions[count]), mistake=count)


def _hints(solver: TrialSolver, chosen: int, moves: Moves, work: float) -> Iterator[Hint]:
    """Each starts from the moves alone, with no pencil marks, so that its reason can be read by itself."""
    cover, names = solver.cover, CoverNames(solver.cover)
    notes = cover.notes()
    notes.place(chosen)
    while solver.goal & ~notes.position.chosen & ~cover.incidence.bare:
        steps = steps_to_move(solver, notes, work)
        last = steps[-1]
        option = lowest(last.placed & ~cover.incidence.bare)
        if last.rules:  # it may settle several cells, and a hint tells of one
            cells = cover.incidence.effect(option).cells & last.fragment
            steps[-1] = last._replace(placed=1 << option, fragment=cells, need=lowest(cells))
        moves += (cover.matrix.move(option, moves),)
        yield Hint(move_reason(names, copy(notes), steps, solver.is_symmetric), moves[-1], last.technique)
        notes.place(1 << option)
