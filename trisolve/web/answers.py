"""Working a puzzle out for its page: an answer, whether it is the only one, and the steps to it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from time import process_time
from typing import Any, NamedTuple

from trisolve.api.puzzle import Puzzle
from trisolve.api.solving import answer, check, deductions, grade
from trisolve.api.vouching import vouched
from trisolve.base.deadline import Deadline, OnProgress, Progress
from trisolve.base.errors import GaveUp, Unsolvable
from trisolve.deduce.levels import FREE_CHOICE, TRIAL
from trisolve.engine import engine_of
from trisolve.model.deductions import Deduction
from trisolve.model.moves import Moves
from trisolve.model.problems import has_target, is_folded

_CPU_SECONDS = 10  # to grade a puzzle, to explain it, and to prove it unique. Its page can do without each.


class Worked(NamedTuple):
    """`unique` is true only if that is proved. Without `deductions`, hints give the answer's moves."""

    answer: Moves
    unique: bool
    deductions: Sequence[Deduction]


def work_out(puzzle: Puzzle, moves: Moves, time_limit: float | None, progress: OnProgress | None) -> Worked:
    """`moves` is an answer, if one is known. Raises `Unsolvable` or `GaveUp` if none is found."""
    record = vouched(puzzle)

    def limited() -> OnProgress | None:
        # A generator has already done all this work, so it is sure to end.
        return progress if record or time_limit is not None else _within_cpu_limit(progress)

    steps: Sequence[Deduction] = ()
    with suppress(GaveUp, Unsolvable):  # `answer` raises these again, with the file's name
        steps = deductions(puzzle, time_limit=time_limit, progress=limited())
    reached = _reached(puzzle, steps)
    moves = reached or moves or (record.moves if record else answer(puzzle, time_limit, progress))
    # Certain steps hold in every solution, so if they reach one there is no other.
    is_deduced = bool(reached) and not any(step.technique in (TRIAL, FREE_CHOICE) for step in steps)
    unique = not has_target(puzzle.problem) and (
        is_deduced or _is_unique(puzzle.problem, Deadline(time_limit, limited()))
    )
    return Worked(moves, unique, steps if reached or unique else ())


def level_of(puzzle: Puzzle) -> str | None:
    """The level at which a puzzle was made, or else its grade, if that comes soon enough."""
    if not puzzle.level and puzzle.kind.has_levels:
        with suppress(GaveUp):
            return grade(puzzle, progress=_within_cpu_limit(None)).difficulty
    return puzzle.level


def _within_cpu_limit(progress: OnProgress | None) -> OnProgress:
    """Stops the search that reports to it. Unlike the clock, CPU time hardly depends on the load."""
    end = process_time() + _CPU_SECONDS

    def report(news: Progress) -> None:
        if process_time() >= end:
            raise GaveUp(f"the limit of {_CPU_SECONDS} s of CPU time ran out")
        if progress:
            progress(news)

    return report


def _reached(puzzle: Puzzle, steps: Sequence[Deduction]) -> Moves:
    """The win that the steps find, if they do. Where order matters, the last step may give it."""
    for some in (steps, steps[-1:]):
        found = (fact.move for step in some for fact in step.facts if fact.type == "move")
        if (moves := tuple(dict.fromkeys(filter(None, found)))) and check(puzzle, moves).won:
            return moves
    return ()


def _is_unique(problem: Any, deadline: Deadline) -> bool:
    if is_folded(problem):  # to a player, the mirror image of the answer is another answer
        problem = replace(problem, fold=False)
    with suppress(GaveUp):
        return len(list(islice(engine_of(problem).solutions(problem, "auto", deadline), 2))) == 1
    return False
