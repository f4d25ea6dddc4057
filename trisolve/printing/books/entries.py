"""Finding out what a book prints about a puzzle: its level, its answer, its techniques and its hints."""

import pickle
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from trisolve.api.even import SPREAD, size_of
from trisolve.api.puzzle import Puzzle
from trisolve.api.solving import answer, check, deductions, fingerprint, grade
from trisolve.api.vouching import vouched
from trisolve.base.deadline import OnProgress
from trisolve.base.errors import BadInput, GaveUp
from trisolve.base.messages import msg, series
from trisolve.deduce import reasoner_of
from trisolve.model.deductions import Deduction, Technique
from trisolve.model.moves import Moves
from trisolve.model.problems import has_target
from trisolve.model.results import LEVEL_NAMES, LEVELS, Grade
from trisolve.printing.books.book import Book, Chapter


class Findings(NamedTuple):
    moves: Moves
    level: str | None
    rating: float
    fingerprint: str
    warnings: tuple[str, ...] = ()
    techniques: tuple[Technique, ...] = ()
    packed_steps: bytes = b""
    """Compressed, because the steps of a thick book would fill the memory."""

    def steps(self) -> Sequence[Deduction]:
        """For hints: the steps from the first to the hardest."""
        return pickle.loads(zlib.decompress(self.packed_steps)) if self.packed_steps else ()


class Entry(NamedTuple):
    number: int
    puzzle: Puzzle
    found: Findings
    is_sheet: bool = False  # one of a class set, with a sheet to itself

    @property
    def name(self) -> str:
        if self.is_sheet:
            return msg("Sheet {number}", number=self.number)
        return msg("Puzzle {number}", number=self.number)


class Part(NamedTuple):
    """A chapter, once its puzzles are in hand."""

    chapter: Chapter
    entries: Sequence[Entry]

    @property
    def title(self) -> str:
        if self.chapter.title:
            return self.chapter.title
        kinds, levels = kinds_of(self.entries), levels_of(self.entries)
        name = series(kinds) if len(kinds) <= 2 else msg("Mixed puzzles")
        return msg("{kind}: {level}", kind=name, level=LEVEL_NAMES[levels[0]]) if len(levels) == 1 else name


def examine(
    puzzle: Puzzle, teaches: bool, hints: bool, time_limit: float, progress: OnProgress | None = None
) -> Findings:
    """A worker's task. A puzzle with no answer stops the book, and any other doubt is a warning.

    A generated puzzle that nobody has edited is not solved or graded again, if its recorded answer wins.
    """
    known = vouched(puzzle)
    if known and check(puzzle, moves := known.moves).won:
        graded = Grade(known.level, known.rating, "one", "it was certified when it was made")
    else:
        known, moves = None, _answer(puzzle, time_limit, progress)
        graded = _graded(puzzle, time_limit, progress)
    level = graded.difficulty if puzzle.kind.has_levels else None
    doubts = (
        []
        if graded.difficulty or not puzzle.kind.has_levels
        else [f"it is printed without a level: {graded.why}"]
    )
    scores = has_target(puzzle.problem)  # any play that reaches it wins
    if graded.solutions == "many" and not scores:
        doubts.append("it has several solutions, and the answers show only one")
    elif graded.solutions == "unknown" and not scores:
        doubts.append("a limit ran out before its solution was proved to be the only one")
    steps: list[Deduction] = []
    if hints or (teaches and not known):
        with suppress(GaveUp, BadInput):
            steps = deductions(puzzle, time_limit=time_limit, progress=progress)
    if hints and not steps:
        doubts.append("no hint could be found for it")
    names = known.techniques if known else [step.technique for step in steps]
    ladder = reasoner_of(puzzle.problem).techniques()
    return Findings(
        moves,
        level,
        graded.rating or len(LEVELS) + 1,
        known.fingerprint if known else fingerprint(puzzle),
        tuple(f"{puzzle.source}: {doubt}" for doubt in doubts),
        tuple(technique for technique in ladder if technique.name in names),
        zlib.compress(pickle.dumps(_up_to_hardest(steps, ladder))) if hints and steps else b"",
    )


def known_fingerprint(puzzle: Puzzle) -> str:
    """From its file, where that can be trusted."""
    return known.fingerprint if (known := vouched(puzzle)) else fingerprint(puzzle)


def _answer(puzzle: Puzzle, time_limit: float, progress: OnProgress | None) -> Moves:
    try:
        return answer(puzzle, time_limit, progress)
    except GaveUp as limit:
        raise GaveUp(f"{limit}; give a longer --time-limit") from None


def _graded(puzzle: Puzzle, time_limit: float, progress: OnProgress | None) -> Grade:
    try:
        return grade(puzzle, time_limit=time_limit, progress=progress)
    except (GaveUp, BadInput) as cause:
        return Grade(None, None, "unknown", str(cause))


def _up_to_hardest(steps: Sequence[Deduction], ladder: Sequence[Technique]) -> tuple[Deduction, ...]:
    """Just the first step, if none has a choice of ways."""
    ranks = {technique.name: rank for rank, technique in enumerate(ladder)}
    wide = [number for number, step in enumerate(steps) if step.cases > 1]
    hardest = max(wide, key=lambda n: (ranks.get(steps[n].technique, 0), steps[n].cases), default=0)
    return tuple(steps[: hardest + 1])


def teaches(book: Book) -> bool:
    """Whether the book has how-to-play pages."""
    return book.front_matter and book.answers != "only" and book.profile != "cards"


def is_even(entries: Sequence[Entry]) -> bool:
    """Whether they would do as a class set."""
    ratings = [entry.found.rating for entry in entries]
    if ratings and round(max(ratings) - min(ratings), 2) > SPREAD:
        return False
    return len({size_of(entry.puzzle) for entry in entries}) <= 1


def entries_in(parts: Iterable[Part]) -> list[Entry]:
    return [entry for part in parts for entry in part.entries]


def kinds_of(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(entry.puzzle.kind.title for entry in entries))


def levels_of(entries: Iterable[Entry]) -> list[str]:
    found = {entry.found.level for entry in entries}
    return [level for level in LEVELS if level in found]


def with_levels(words: str, entries: Iterable[Entry]) -> str:
    """The words, followed by the levels of the entries: `12 puzzles · Easy to Hard`."""
    names = [LEVEL_NAMES[level] for level in levels_of(entries)]
    if len(names) > 1:
        # Translators: {lowest} and {highest} are the names of levels.
        names = [msg("{lowest} to {highest}", lowest=names[0], highest=names[-1])]
    return dotted(words, *names)


def dotted(*labels: str) -> str:
    """Labels on one line with dots between them, as a message. Empty ones are left out."""
    first, *others = [label for label in labels if label.strip()] or [""]
    return msg("{first} · {second}", first=first, second=dotted(*others)) if others else first
