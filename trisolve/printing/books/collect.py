"""Reading and generating a book's puzzles, none of them twice."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from trisolve.api.batch import generate_many, puzzles_in
from trisolve.api.puzzle import Puzzle, puzzle_files
from trisolve.api.solving import PuzzleLike, as_puzzle, fingerprint
from trisolve.api.workers import in_order
from trisolve.base.deadline import Deadline, OnProgress, Progress
from trisolve.base.errors import BadInput
from trisolve.base.rng import SEEDS, Rng
from trisolve.base.text import plural
from trisolve.printing.books.book import MAX_PUZZLES, Batch, Book, Chapter, batch_of
from trisolve.printing.books.entries import Entry, Findings, Part, default_title, examine, kinds_of

_EXCLUDED = "a puzzle that is excluded"
_GRADE_ALL = 60  # with more files than this, grading them all again would take most of the time


class _Found(NamedTuple):
    puzzle: Puzzle
    findings: Findings


class Gathering:
    """`admit` sees each puzzle with its chapter as soon as there is one, and may refuse the book."""

    def __init__(
        self,
        book: Book,
        admit: Callable[[Puzzle, Chapter], None],
        jobs: int,
        time_limit: float,
        progress: OnProgress | None,
    ) -> None:
        self.book, self.admit, self.jobs, self.time_limit = book, admit, jobs, time_limit
        self.deadline = Deadline(progress=progress)
        self.warnings: list[str] = []
        self.seen: dict[str, str] = {}  # from each fingerprint to where it came from
        self._taken: list[Puzzle] = []
        self._made = self._wanted = 0
        self._batches: Counter[tuple[str, str]] = Counter()

    def parts(self) -> list[Part]:
        """The user's own files come first, so that a bad one is found before anything is generated."""
        chapters = self.book.chapters
        batches = [batch_of(chapter) for chapter in chapters]
        listed = [[_listed(source) for source in chapter.puzzles] for chapter in chapters]
        files = [source for groups in listed for group in groups for source in group]
        self._wanted = sum(batch.size for batch in batches if batch)
        if (total := len(files) + self._wanted) > MAX_PUZZLES:
            raise BadInput(f"the book has {total:,} puzzles, and the limit is {MAX_PUZZLES:,}")
        for puzzle in puzzles_in(self.book.exclude):
            self._take(puzzle, _EXCLUDED)
            self.deadline.tick("Reading the puzzles to exclude")
        own = [
            [self._read(g, chapter) for g in groups] for groups, chapter in zip(listed, chapters, strict=True)
        ]
        found = self._examined(own, trusting=len(files) > _GRADE_ALL)
        new = [[list(puzzles)] for puzzles in map(self._generated, chapters, batches)]
        made = self._examined(new, trusting=False)
        parts: list[Part] = []
        for chapter, first, second in zip(chapters, found, made, strict=True):
            start = parts[-1].entries[-1].number + 1 if parts else 1
            if entries := [Entry(number, *item) for number, item in enumerate(first + second, start)]:
                title = chapter.title or default_title(entries)
                parts.append(Part(title, entries, chapter.per_page, len(kinds_of(entries)) > 1))
        if not parts:
            raise BadInput("every puzzle is excluded, which leaves nothing to print")
        return parts

    def _take(self, puzzle: Puzzle, origin: str) -> str | None:
        """Note a puzzle, or tell where it was met before."""
        if (mark := fingerprint(puzzle)) in self.seen:
            return self.seen[mark]
        self.seen[mark] = origin
        self._taken.append(puzzle)
        return None

    def _read(self, sources: Sequence[PuzzleLike], chapter: Chapter) -> list[Puzzle]:
        puzzles = []
        for source in sources:
            puzzle = as_puzzle(source)
            self.admit(puzzle, chapter)
            if earlier := self._take(puzzle, puzzle.source):
                self.warnings.append(f"{puzzle.source}: left out, because it repeats {earlier}")
            else:
                puzzles.append(puzzle)
            self.deadline.tick("Reading the puzzles")
        return puzzles

    def _generated(self, chapter: Chapter, batch: Batch | None) -> Iterator[Puzzle]:
        if not batch:
            return
        name = batch.order.kind, batch.order.request.level
        self._batches[name] += 1
        # Adding a chapter of another kind or level leaves this one's puzzles as they were.
        seed = Rng("book", self.book.seed or 0, *name, self._batches[name]).below(SEEDS)

        def report(progress: Progress) -> None:
            self.deadline.tick(
                f"{name[1].capitalize()} {name[0]}: {progress.text}", self._made / self._wanted
            )

        for puzzle in generate_many(
            *name,
            count=batch.size,
            seed=seed,
            board=chapter.board,
            options=chapter.options,
            exclude=tuple(self._taken),
            jobs=self.jobs,
            progress=report,
        ):
            puzzle = replace(puzzle, source=f"the {name[1]} {name[0]} puzzle of {puzzle.source}")
            self._take(puzzle, puzzle.source)
            self.admit(puzzle, chapter)
            self._made += 1
            yield puzzle

    def _examined(self, chapters: Sequence[Sequence[Sequence[Puzzle]]], trusting: bool) -> list[list[_Found]]:
        """Each chapter's groups of puzzles, one after another, and each group in rising difficulty."""
        puzzles = [puzzle for groups in chapters for group in groups for puzzle in group]
        done: list[Findings] = []

        def report(_: Progress | None = None) -> None:
            self.deadline.tick(f"Solved {len(done):,} of {plural(len(puzzles), 'puzzle')}")

        jobs = max(1, min(self.jobs, len(puzzles) // 8))
        tasks = (
            partial(examine, p, trusting, self.book.hints, self.time_limit, report if jobs == 1 else None)
            for p in puzzles
        )
        with closing(in_order(tasks, jobs, waiting=report)) as results:
            for findings in results:
                done.append(findings)
                self.warnings += findings.warnings
                report()
        each = iter(done)

        def rising(group: Sequence[Puzzle]) -> list[_Found]:
            return sorted([_Found(p, next(each)) for p in group], key=lambda item: item.findings.rating)

        return [[item for group in groups for item in rising(group)] for groups in chapters]


def _listed(source: PuzzleLike) -> Sequence[PuzzleLike]:
    """A folder's puzzles or, if it has none of its own, those of the folders in it."""
    if isinstance(source, Puzzle) or not Path(source).is_dir():
        return [source]
    if files := puzzle_files(source) or puzzle_files(source, deep=True):
        return files
    raise BadInput(f"{source}: the folder has no puzzle files")
