"""The public functions that answer questions about a puzzle."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from typing import Any, TypeVar

from trisolve.api.languages import in_language
from trisolve.api.puzzle import Puzzle, load
from trisolve.api.restrictions import restriction_at_fault
from trisolve.base.deadline import Deadline, OnProgress
from trisolve.base.errors import GaveUp, Unsolvable, about, one_of
from trisolve.base.limits import COUNT_MEMORY
from trisolve.base.messages import msg, translate
from trisolve.base.values import as_whole
from trisolve.deduce import reasoner_of
from trisolve.engine import engine_of
from trisolve.files.reading import FilePath, read_json
from trisolve.loader.registry import blame
from trisolve.loader.validate import answering_for, confirm, verdict_of
from trisolve.model.deductions import Deduction
from trisolve.model.moves import Move, Moves, read_moves
from trisolve.model.problems import Problem, piece_on_card
from trisolve.model.results import ENGINES, Count, Grade, Hint, Solution, Verdict

R = TypeVar("R", Verdict, Grade, Hint, Deduction)
_REPAIR_SECONDS = 10

PuzzleLike = Puzzle | FilePath
MovesLike = Sequence[Move | Mapping[str, Any]] | Mapping[str, Any] | Solution | FilePath


def as_puzzle(puzzle: PuzzleLike) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else load(puzzle)


@contextmanager
def _posed(puzzle: Puzzle) -> Iterator[Problem]:
    """The puzzle's problem, for work that may find it flawed or unsolvable."""
    try:
        with answering_for(puzzle.kind):
            yield puzzle.problem
    except Unsolvable:
        _refuse_misreading(puzzle)
        if cause := restriction_at_fault(puzzle, Deadline()):
            raise Unsolvable(f"the puzzle has no solution: {cause}") from None
        raise


def _refuse_misreading(puzzle: Puzzle) -> None:
    """A proved no is the wrong answer if only a slip in the drawing stands between it and a solution."""
    for meant, slip in puzzle._repairs:
        if solve(meant, time_limit=_REPAIR_SECONDS).status != "unsolvable":
            raise slip


def _replayed(puzzle: Puzzle, moves: Moves) -> Moves:
    confirm(puzzle.kind, puzzle.data, moves)
    return moves


def _translated(result: R, language: FilePath | None, *fields: str) -> R:
    """Without a language the words stay messages, for a caller that shows them later."""
    if language is None:
        return result
    words: dict[str, Any] = {name: translate(getattr(result, name)) for name in fields}
    return replace(result, **words)


def load_moves(path: FilePath) -> Moves:
    """Read a JSON file that holds a list of moves, or the answer of `solve`."""
    document = read_json(path)
    with about(str(path)):
        return read_moves(document)


def solve(
    puzzle: PuzzleLike,
    *,
    engine: str = "auto",
    time_limit: float | None = None,
    progress: OnProgress | None = None,
) -> Solution:
    """Find a solution, or prove that there is none. If time runs out, the status is `unknown`."""
    puzzle, engine = as_puzzle(puzzle), one_of("engine", engine, ENGINES)
    deadline = Deadline(time_limit, progress)
    with _posed(puzzle) as problem:
        try:
            solution = engine_of(problem).solve(problem, engine, deadline)
        except GaveUp as limit:
            return Solution("unknown", reason=str(limit))
    if solution.status == "solved":
        _replayed(puzzle, solution.moves)
        return solution
    _refuse_misreading(puzzle)
    return replace(solution, reason=restriction_at_fault(puzzle, deadline) or solution.reason)


def solutions(
    puzzle: PuzzleLike,
    *,
    engine: str = "auto",
    time_limit: float | None = None,
    progress: OnProgress | None = None,
) -> Iterator[Moves]:
    """Yield each distinct solution as it is found. Raises `GaveUp` if time runs out."""
    puzzle, engine = as_puzzle(puzzle), one_of("engine", engine, ENGINES)
    deadline = Deadline(time_limit, progress)

    def found() -> Iterator[Moves]:
        moves = None
        with _posed(puzzle) as problem:
            for moves in engine_of(problem).solutions(problem, engine, deadline):
                yield _replayed(puzzle, moves)
        if moves is None:
            _refuse_misreading(puzzle)

    return found()


def count(
    puzzle: PuzzleLike,
    *,
    engine: str = "auto",
    time_limit: float | None = None,
    jobs: int = 1,
    progress: OnProgress | None = None,
    memory: int = COUNT_MEMORY,
) -> Count:
    """Count the solutions. If time runs out, the count so far comes back with `complete` false.

    `memory` caps, in MB, what a count remembers.
    """
    room = as_whole("memory", memory, 1, 2**30) * 2**20
    engine, jobs = one_of("engine", engine, ENGINES), as_whole("jobs", jobs, 1)
    puzzle, deadline = as_puzzle(puzzle), Deadline(time_limit, progress)
    with _posed(puzzle) as problem:
        counted = engine_of(problem).count(problem, engine, deadline, jobs, room)
    if counted.complete and not counted.solutions:
        _refuse_misreading(puzzle)
        return replace(counted, reason=restriction_at_fault(puzzle, deadline) or counted.reason)
    return counted


def check(puzzle: PuzzleLike, moves: MovesLike, *, language: FilePath | None = None) -> Verdict:
    """Replay moves by the plain rules, with no solver."""
    puzzle = as_puzzle(puzzle)
    with in_language(language):
        return _translated(
            verdict_of(puzzle.kind, puzzle.data, spelt(puzzle, moves)), language, "reason", "cause"
        )


def grade(
    puzzle: PuzzleLike,
    *,
    time_limit: float | None = None,
    progress: OnProgress | None = None,
    language: FilePath | None = None,
) -> Grade:
    """Estimate the level from the puzzle alone. Raises `GaveUp` if time runs out."""
    puzzle, deadline = as_puzzle(puzzle), Deadline(time_limit, progress)
    with in_language(language), _posed(puzzle) as problem:
        graded = reasoner_of(problem).grade(problem, deadline)
        if graded.solutions == "none":
            _refuse_misreading(puzzle)
        elif graded.unique:
            _replayed(puzzle, engine_of(problem).solve(problem, "auto", deadline).moves)
        return _translated(graded, language, "why")


def hint(
    puzzle: PuzzleLike,
    moves: MovesLike = (),
    *,
    time_limit: float | None = None,
    progress: OnProgress | None = None,
    language: FilePath | None = None,
) -> Hint:
    """The next move and its reason, or the first mistake. Raises `Unsolvable` if nothing could win."""
    puzzle, deadline = as_puzzle(puzzle), Deadline(time_limit, progress)
    with in_language(language), _posed(puzzle) as problem:
        played = spelt(puzzle, moves)
        found = reasoner_of(problem).hint(problem, played, deadline)
        if found.mistake is not None:
            # The plain rules say best what is wrong with an illegal move.
            verdict = verdict_of(puzzle.kind, puzzle.data, played[: found.mistake])
            if verdict.mistake == found.mistake:
                found = replace(found, reason=msg("{cause}.", cause=verdict.cause))
        return _translated(found, language, "reason")


def explain(
    puzzle: PuzzleLike,
    *,
    time_limit: float | None = None,
    progress: OnProgress | None = None,
    language: FilePath | None = None,
) -> list[Hint]:
    """The walk-through: every hint from the start to a win. Raises `Unsolvable` if there is no win."""
    puzzle, deadline = as_puzzle(puzzle), Deadline(time_limit, progress)
    with in_language(language), _posed(puzzle) as problem:
        hints = reasoner_of(problem).explain(problem, deadline)
        _replayed(puzzle, tuple(step.move for step in hints if step.move))
        return [_translated(step, language, "reason") for step in hints]


def deductions(
    puzzle: PuzzleLike,
    *,
    time_limit: float | None = None,
    progress: OnProgress | None = None,
    language: FilePath | None = None,
) -> list[Deduction]:
    """Every pencil step from the start to a win. Raises `Unsolvable` if there is no win."""
    puzzle, deadline = as_puzzle(puzzle), Deadline(time_limit, progress)
    with in_language(language), _posed(puzzle) as problem:
        steps = reasoner_of(problem).deductions(problem, deadline)
        return [_translated(step, language, "reason", "look") for step in steps]


def fingerprint(puzzle: PuzzleLike) -> str:
    """Equal for puzzles that differ only by a turn, a mirror, clues or mere colours, within one release."""
    puzzle = as_puzzle(puzzle)
    kept = vars(puzzle)  # beside its cached problem, since a book asks again for every chapter
    if "_fingerprint" not in kept:
        with _posed(puzzle) as problem:
            kept["_fingerprint"] = engine_of(problem).fingerprint(problem)
    return f"{puzzle.kind.name}:{kept['_fingerprint']}"


def answer(puzzle: Puzzle, time_limit: float | None = None, progress: OnProgress | None = None) -> Moves:
    """The solution to print, for work that cannot go on without one."""
    solution = solve(puzzle, time_limit=time_limit, progress=progress)
    if solution.status == "unknown":
        raise GaveUp(f"{puzzle.source}: {solution.reason} before a solution was found")
    if solution.status == "unsolvable":
        cause = f": {solution.reason}" if solution.reason else ""
        raise Unsolvable(f"{puzzle.source}: the puzzle has no solution{cause}")
    return solution.moves


def spelt(puzzle: Puzzle, moves: MovesLike) -> Moves:
    """The moves, with each piece under the name that the kind uses."""
    moves = load_moves(moves) if isinstance(moves, str | PathLike) else moves
    given = moves.moves if isinstance(moves, Solution) else read_moves(moves)
    given = tuple(
        move._replace(piece=move.piece or piece_on_card(puzzle.problem, move.card)) for move in given
    )
    with blame(puzzle.kind):
        names = {name: puzzle.kind.spell(puzzle.data, name) for name in {move.piece for move in given}}
    return tuple(move._replace(piece=names[move.piece]) for move in given)
