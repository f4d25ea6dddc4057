"""Working a puzzle out for its page: an answer, whether it is the only one, and the steps to it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from trisolve.api.puzzle import Puzzle
from trisolve.api.solving import answer, check, deductions
from trisolve.base.deadline import Deadline, OnProgress
from trisolve.base.errors import GaveUp
from trisolve.deduce.levels import FREE_CHOICE, TRIAL
from trisolve.engine import engine_of
from trisolve.model.deductions import Deduction
from trisolve.model.moves import Moves

PATIENCE = 10.0  # seconds to explain a puzzle, and to prove it unique. Its page can do without either.


class Worked(NamedTuple):
    """`unique` is true only if that is proved. Without `deductions`, hints give the answer's moves."""

    answer: Moves
    unique: bool
    deductions: Sequence[Deduction]


def work_out(puzzle: Puzzle, moves: Moves, time_limit: float | None, progress: OnProgress | None) -> Worked:
    """`moves` is an answer, if one is known. Raises `Unsolvable` or `GaveUp` if none is found."""
    patience = PATIENCE if time_limit is None else time_limit
    steps: Sequence[Deduction] = ()
    with suppress(GaveUp):
        steps = deductions(puzzle, time_limit=patience, progress=progress)
    reached = _reached(puzzle, steps)
    moves = reached or moves or answer(puzzle, time_limit, progress)
    # Certain steps hold in every solution, so if they reach one there is no other.
    is_deduced = bool(reached) and not any(step.technique in (TRIAL, FREE_CHOICE) for step in steps)
    unique = not getattr(puzzle.problem, "target", None) and (
        is_deduced or _is_unique(puzzle.problem, Deadline(patience, progress))
    )
    return Worked(moves, unique, steps if reached or unique else ())


def _reached(puzzle: Puzzle, steps: Sequence[Deduction]) -> Moves:
    """The win that the steps find, if they do. Where order matters, the last step may give it."""
    for some in (steps, steps[-1:]):
        found = (fact.move for step in some for fact in step.facts if fact.type == "move")
        if (moves := tuple(dict.fromkeys(filter(None, found)))) and check(puzzle, moves).won:
            return moves
    return ()


def _is_unique(problem: Any, deadline: Deadline) -> bool:
    if getattr(problem, "fold", False):  # to a player, the mirror image of the answer is another answer
        problem = replace(problem, fold=False)
    with suppress(GaveUp):
        return len(list(islice(engine_of(problem).solutions(problem, "auto", deadline), 2))) == 1
    return False
