"""Finding out what a book prints about a puzzle: its level, its answer and its first hint."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from trisolve.api.generating import vouched_level
from trisolve.api.puzzle import Puzzle
from trisolve.api.solving import answer, grade, hint
from trisolve.base.deadline import OnProgress
from trisolve.base.errors import BadInput, GaveUp
from trisolve.base.text import listed
from trisolve.model.clearing import Clearing
from trisolve.model.moves import Move, Moves
from trisolve.model.results import LEVELS, Grade, Hint, rating_of


class Findings(NamedTuple):
    moves: Moves
    level: str | None
    rating: float
    hint: str
    warnings: tuple[str, ...]
    hinted: Move | None = None


class Entry(NamedTuple):
    number: int
    puzzle: Puzzle
    found: Findings

    @property
    def name(self) -> str:
        return f"Puzzle {self.number}"


class Part(NamedTuple):
    """A chapter, once its puzzles are in hand."""

    title: str
    entries: Sequence[Entry]
    per_page: int | None
    mixed: bool  # whether it has several kinds


def examine(
    puzzle: Puzzle, trusting: bool, hints: bool, time_limit: float, progress: OnProgress | None = None
) -> Findings:
    """A worker's task. A puzzle with no answer stops the book, and any other doubt is a warning.

    If `trusting`, a generated puzzle that nobody has edited is taken at its level, and not graded again.
    """
    try:
        moves = answer(puzzle, time_limit, progress)
    except GaveUp as limit:
        raise GaveUp(f"{limit}; give a longer --time-limit") from None
    if trusting and (level := vouched_level(puzzle)):
        graded = Grade(level, rating_of(level, 1, 1), "one", "it was certified when it was made")
    else:
        try:
            graded = grade(puzzle, time_limit=time_limit, progress=progress)
        except (GaveUp, BadInput) as cause:
            graded = Grade(None, None, "unknown", str(cause))
    doubts = [] if graded.difficulty else [f"it is printed without a level: {graded.why}"]
    scores = isinstance(puzzle.problem, Clearing) and puzzle.problem.target
    if graded.solutions == "many" and not scores:
        doubts.append("it has several solutions, and the answers show only one")
    elif graded.solutions == "unknown" and not scores:
        doubts.append("a limit ran out before its solution was proved to be the only one")
    first = Hint("")
    if hints:
        with suppress(GaveUp, BadInput):
            first = hint(puzzle, time_limit=time_limit, progress=progress)
        doubts += [] if first.reason else ["no hint could be found for it"]
    warnings = tuple(f"{puzzle.source}: {doubt}" for doubt in doubts)
    return Findings(
        moves, graded.difficulty, graded.rating or len(LEVELS) + 1, first.reason, warnings, first.move
    )


def kinds_of(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(entry.puzzle.kind.title for entry in entries))


def span_of(entries: Iterable[Entry]) -> str:
    """The levels, in words: `easy`, or `easy to hard`."""
    found = {entry.found.level for entry in entries}
    levels = [level for level in LEVELS if level in found]
    return " to ".join(dict.fromkeys(levels[:1] + levels[-1:]))


def default_title(entries: Sequence[Entry]) -> str:
    kinds, span = kinds_of(entries), span_of(entries)
    name = listed(kinds) if len(kinds) <= 2 else "Mixed puzzles"
    return f"{name}: {span.capitalize()}" if span in LEVELS else name
