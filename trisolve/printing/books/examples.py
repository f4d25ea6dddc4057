"""Choosing what a book teaches about a kind, and worked examples that are not among its puzzles."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from os import PathLike
from typing import Any, NamedTuple

from trisolve.api.batch import generate_many
from trisolve.api.puzzle import Puzzle, load, puzzle_files
from trisolve.api.solving import answer, deductions
from trisolve.api.vouching import vouched
from trisolve.base.deadline import Deadline, OnProgress
from trisolve.base.errors import BadInput, GaveUp
from trisolve.model.deductions import Deduction, Technique
from trisolve.model.kinds import Kind
from trisolve.model.moves import Moves
from trisolve.model.results import LEVELS
from trisolve.printing.books.entries import Entry, known_fingerprint
from trisolve.printing.books.rules import own_rules, shared_rules

# Fixed, so that a saved book keeps its examples. A seed that people type, such as 1, would make the book's
# own puzzles again, one by one, before it reached a spare one.
_SEED = 7_204_913
_TRIES = 3  # puzzles to generate at a level, in search of a technique


Fits = Callable[[Puzzle], bool]


class Example(NamedTuple):
    """`shown` has the technique to teach at some of the `steps`, by their places from 0."""

    puzzle: Puzzle
    moves: Moves
    steps: Sequence[Deduction]
    shown: Mapping[int, Technique]

    def up_to(self, place: int) -> Sequence[Deduction]:
        return self.steps[: place + 1]


class Lesson(NamedTuple):
    """`others` are the techniques that the book needs and no example shows."""

    kind: Kind[Any]
    examples: Sequence[Example]
    others: Sequence[Technique]


def lesson_for(
    entries: Sequence[Entry], fits: Fits = lambda puzzle: True, progress: OnProgress | None = None
) -> Lesson:
    """For entries of one kind: a gentle example, and harder ones for the techniques that it lacks."""
    spares = _Spares(entries, fits, Deadline(progress=progress))
    needed = {technique.name: technique for entry in entries for technique in entry.found.techniques}
    examples: list[Example] = []

    def consider(puzzle: Puzzle) -> None:
        steps = _steps_of(puzzle)
        shown = {n: needed[steps[n].technique] for n in _firsts(steps) if steps[n].technique in needed}
        for technique in shown.values():
            needed.pop(technique.name, None)
        if shown:
            examples.append(Example(puzzle, answer(puzzle), steps, shown))

    if first := spares.gentlest():
        consider(first)
    for puzzle in spares.shipped:
        if needed and puzzle is not first:
            consider(puzzle)
    tried = set()
    for entry in sorted(entries, key=lambda entry: entry.found.rating):
        level, names = entry.puzzle.level, {technique.name for technique in entry.found.techniques}
        # Only a puzzle that the generator made tells where to find another like it.
        if level and level not in tried and names & needed.keys() and vouched(entry.puzzle):
            tried.add(level)
            for puzzle in spares.generated(level, _options_of(entry.puzzle), _TRIES):
                consider(puzzle)
                if not names & needed.keys():
                    break
    if first and not examples:
        examples.append(Example(first, answer(first), (), {}))
    others = sorted(needed.values(), key=lambda technique: LEVELS.index(technique.level))
    return Lesson(spares.kind, examples, others)


def _options_of(puzzle: Puzzle) -> Mapping[str, object]:
    """Those that it was generated with, where they aren't the defaults."""
    options = puzzle.generated.get("options")
    return options if isinstance(options, Mapping) else {}


def _firsts(steps: Sequence[Deduction]) -> list[int]:
    """Each technique's first step. Finding lines looks unlike filling cells, so it has firsts of its own."""
    firsts: dict[tuple[str, bool], int] = {}
    for number, step in enumerate(steps):
        firsts.setdefault((step.technique, any(fact.type == "line" for fact in step.facts)), number)
    return list(firsts.values())


def _steps_of(puzzle: Puzzle) -> list[Deduction]:
    try:
        return deductions(puzzle)
    except (GaveUp, BadInput):  # the solution alone still makes an example
        return []


class _Spares:
    """Puzzles of the entries' kind that the book does not have, and that fit its pages."""

    def __init__(self, entries: Sequence[Entry], fits: Fits, deadline: Deadline) -> None:
        self.entries, self.fits, self.deadline = entries, fits, deadline
        self.puzzles = [entry.puzzle for entry in entries]
        self.kind, taken = self.puzzles[0].kind, {entry.found.fingerprint for entry in entries}
        folder = self.kind.examples  # an older plugin may use that name for something else
        is_folder = isinstance(folder, str | PathLike) and os.path.isdir(folder)  # noqa: PTH112
        files = map(load, puzzle_files(folder)) if folder and is_folder else ()
        # A subclass inherits the folder, and the puzzles in it are not its own.
        own = sorted((p for p in files if p.kind.name == self.kind.name), key=_rank)
        self.shipped = [puzzle for puzzle in own if fits(puzzle) and known_fingerprint(puzzle) not in taken]

    def gentlest(self) -> Puzzle | None:
        kids, easy, *harder = LEVELS
        # Puzzles for kids may look unlike the rest, so they teach only in a book that is mostly theirs.
        for_kids = 2 * sum(entry.found.level == kids for entry in self.entries) >= len(self.entries)
        if not for_kids:
            self.shipped = [puzzle for puzzle in self.shipped if puzzle.level != kids]
        for level in [kids, easy, *harder] if for_kids else [easy, kids, *harder]:
            shipped = next((puzzle for puzzle in self.shipped if puzzle.level == level), None)
            if usual := shipped or next(self.generated(level, {}, 1), None):
                return self._with_their_rules(usual, level)
        return None

    def _with_their_rules(self, usual: Puzzle, level: str) -> Puzzle:
        """If every puzzle has another goal or rule, the examples should show that one."""
        first, *others = map(_options_of, self.puzzles)
        options = {name: value for name, value in first.items() if all(o.get(name) == value for o in others)}
        differs = own_rules(usual, shared_rules(self.puzzles)[self.kind.name])
        if options and differs and (special := next(self.generated(level, options, 1), None)):
            self.shipped = []
            return special
        return usual

    def generated(self, level: str, options: Mapping[str, object], count: int) -> Iterator[Puzzle]:
        with suppress(GaveUp, BadInput):
            made = generate_many(
                self.kind.name,
                level,
                count=count,
                seed=_SEED,
                options=options,
                exclude=self.puzzles,
                progress=lambda _: self.deadline.tick(f"Making a worked example of {self.kind.title}"),
            )
            yield from filter(self.fits, made)


def _rank(puzzle: Puzzle) -> int:
    return LEVELS.index(puzzle.level or LEVELS[-1])
