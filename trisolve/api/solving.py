"""The public functions that answer questions about a puzzle."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from typing import Any

from trisolve.api.puzzle import Puzzle, load
from trisolve.base.deadline import Deadline, OnProgress
from trisolve.base.errors import GaveUp, Unsolvable, about, one_of
from trisolve.base.values import as_whole
from trisolve.deduce import reasoner_of
from trisolve.engine import engine_of
from trisolve.files.reading import FilePath, read_json
from trisolve.loader.registry import blame
from trisolve.loader.validate import answering_for, verdict_of
from trisolve.model.deductions import Deduction
from trisolve.model.moves import Move, Moves, read_moves
from trisolve.model.problems import Problem
from trisolve.model.results import ENGINES, Count, Grade, Hint, Solution, Verdict

PuzzleLike = Puzzle | FilePath
MovesLike = Sequence[Move | Mapping[str, Any]] | Mapping[str, Any] | Solution | FilePath


def as_puzzle(puzzle: PuzzleLike) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else load(puzzle)


@contextmanager
def _posed(puzzle: PuzzleLike) -> Iterator[Problem]:
    puzzle = as_puzzle(puzzle)
    with answering_for(puzzle.kind):
        yield puzzle.problem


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
    with _posed(puzzle) as problem:
        try:
            return engine_of(problem).solve(
                problem, one_of("engine", engine, ENGINES), Deadline(time_limit, progress)
            )
        except GaveUp as limit:
            return Solution("unknown", reason=str(limit))


def solutions(
    puzzle: PuzzleLike,
    *,
    engine: str = "auto",
    time_limit: float | None = None,
    progress: OnProgress | None = None,
) -> Iterator[Moves]:
    """Yield each distinct solution as it is found. Raises `GaveUp` if time runs out."""
    puzzle, engine, deadline = (
        as_puzzle(puzzle),
        one_of("engine", engine, ENGINES),
        Deadline(time_limit, progress),
    )

    def found() -> Iterator[Moves]:
        with _posed(puzzle) as problem:
            yield from engine_of(problem).solutions(problem, engine, deadline)

    return found()


def count(
    puzzle: PuzzleLike,
    *,
    engine: str = "auto",
    time_limit: float | None = None,
    jobs: int = 1,
    progress: OnProgress | None = None,
) -> Count:
    """Count the solutions. If time runs out, the count so far comes back with `complete` false."""
    engine, jobs = one_of("engine", engine, ENGINES), as_whole("jobs", jobs, 1)
    with _posed(puzzle) as problem:
        return engine_of(problem).count(problem, engine, Deadline(time_limit, progress), jobs)


def check(puzzle: PuzzleLike, moves: MovesLike) -> Verdict:
    """Replay moves by the plain rules, with no solver."""
    puzzle = as_puzzle(puzzle)
    return verdict_of(puzzle.kind, puzzle.data, spelt(puzzle, moves))


def grade(
    puzzle: PuzzleLike, *, time_limit: float | None = None, progress: OnProgress | None = None
) -> Grade:
    """Estimate the level from the puzzle alone. Raises `GaveUp` if time runs out."""
    with _posed(puzzle) as problem:
        return reasoner_of(problem).grade(problem, Deadline(time_limit, progress))


def hint(
    puzzle: PuzzleLike,
    moves: MovesLike = (),
    *,
    time_limit: float | None = None,
    progress: OnProgress | None = None,
) -> Hint:
    """The next move and its reason, or the first mistake. Raises `Unsolvable` if nothing could win."""
    puzzle = as_puzzle(puzzle)
    with _posed(puzzle) as problem:
        return reasoner_of(problem).hint(problem, spelt(puzzle, moves), Deadline(time_limit, progress))


def explain(
    puzzle: PuzzleLike, *, time_limit: float | None = None, progress: OnProgress | None = None
) -> list[Hint]:
    """The walk-through: every hint from the start to a win. Raises `Unsolvable` if there is no win."""
    with _posed(puzzle) as problem:
        return list(reasoner_of(problem).explain(problem, Deadline(time_limit, progress)))


def deductions(
    puzzle: PuzzleLike, *, time_limit: float | None = None, progress: OnProgress | None = None
) -> list[Deduction]:
    """Every pencil step from the start to a win. Raises `Unsolvable` if there is no win."""
    with _posed(puzzle) as problem:
        return list(reasoner_of(problem).deductions(problem, Deadline(time_limit, progress)))


def fingerprint(puzzle: PuzzleLike) -> str:
    """Equal for puzzles that differ only by a turn, a mirror or a change of colours, within one release."""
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
        raise Unsolvable(f"{puzzle.source}: the puzzle has no solution")
    return solution.moves


def spelt(puzzle: Puzzle, moves: MovesLike) -> Moves:
    """The moves, with each piece under the name that the kind uses."""
    moves = load_moves(moves) if isinstance(moves, str | PathLike) else moves
    given = moves.moves if isinstance(moves, Solution) else read_moves(moves)
    with blame(puzzle.kind):
        names = {name: puzzle.kind.spell(puzzle.data, name) for name in {move.piece for move in given}}
    return tuple(move._replace(piece=names[move.piece]) for move in given)
