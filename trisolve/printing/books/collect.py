"""Reading and generating a book's puzzles, none of them twice."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from trisolve.api.batch import generate_many, puzzles_in
from trisolve.api.puzzle import Puzzle, puzzle_files
from trisolve.api.solving import PuzzleLike, as_puzzle
from trisolve.api.workers import in_order
from trisolve.base.deadline import Deadline, OnProgress, Progress
from trisolve.base.errors import BadInput
from trisolve.base.rng import SEEDS, Rng
from trisolve.base.text import plural
from trisolve.printing.books.book import MAX_PUZZLES, Batch, Book, Chapter, batch_of
from trisolve.printing.books.drafts import Drafts
from trisolve.printing.books.entries import Entry, Findings, Part, examine, known_fingerprint, teaches

_EXCLUDED = "a puzzle that is excluded"
_FEWEST_PER_JOB = 8  # puzzles to examine, for a process to be worth starting
_FIRST_MISFITS = 6  # new puzzles that may be too large, and three more for each that is not

Admit = Callable[[Puzzle, Chapter], None]


class _Placed(NamedTuple):
    """A `group` of a chapter is a folder, a batch or a single file, and goes from easier to harder."""

    chapter: int
    group: int
    puzzle: Puzzle


class Collector:
    """`admit` sees each puzzle with its chapter as soon as there is one, and may refuse the book.

    Before that, a new puzzle that does not `fit` the page gives way to another, unless too few do.
    """

    def __init__(
        self,
        book: Book,
        jobs: int = 1,
        progress: OnProgress | None = None,
        admit: Admit = lambda puzzle, chapter: None,
        drafts: Drafts | None = None,
        fits: Callable[[Puzzle], bool] = lambda puzzle: True,
    ) -> None:
        self.book, self.jobs, self.admit, self.drafts, self.fits = book, jobs, admit, drafts, fits
        self.deadline = Deadline(progress=progress)
        self.warnings: list[str] = []
        self.taken: list[Puzzle] = []  # with those that are excluded
        self._origins: dict[str, str] = {}  # of each fingerprint
        self._batches = [batch_of(chapter) for chapter in book.chapters]
        self._groups = [[_listed(source) for source in chapter.puzzles] for chapter in book.chapters]
        self._made = 0
        self.sizes = [
            sum(map(len, groups)) + (batch.size if batch else 0)
            for groups, batch in zip(self._groups, self._batches, strict=True)
        ]
        """The puzzles that each chapter asks for, before any is left out."""
        if (total := sum(self.sizes)) > MAX_PUZZLES:
            raise BadInput(f"the book has {total:,} puzzles, and the limit is {MAX_PUZZLES:,}")
        for puzzle in puzzles_in(book.exclude):
            self._take(puzzle, _EXCLUDED)
            _drop_problem(puzzle)
            self.deadline.tick("Reading the puzzles to exclude")

    def puzzles(self) -> list[list[Puzzle]]:
        """Each chapter's puzzles as they were listed and generated, unsolved."""
        chapters: list[list[Puzzle]] = [[] for _ in self.book.chapters]
        for placed in [*self._different(self._read()), *self._generated()]:
            chapters[placed.chapter].append(placed.puzzle)
        return chapters

    def parts(self, time_limit: float) -> list[Part]:
        """The user's own files come first, so that a bad one is found before anything is generated."""
        files = self._read()
        found = self._examined(self._different(files), len(files), time_limit)
        new = list(self._generated())
        found += self._examined(new, len(new), time_limit)
        if not found:
            raise BadInput("every puzzle is excluded, which leaves nothing to print")
        book, chapters = self.book, dict[int, list[Entry]]()
        if book.profile == "cards":  # a pack has no chapters, and rises throughout
            found = [(placed._replace(chapter=0, group=0), findings) for placed, findings in found]
        found.sort(key=lambda pair: (pair[0].chapter, pair[0].group, pair[1].rating))
        sheets = book.even and all(book.per_page_in(chapter) == 1 for chapter in book.chapters)
        for number, (placed, findings) in enumerate(found, 1):
            chapters.setdefault(placed.chapter, []).append(Entry(number, placed.puzzle, findings, sheets))
        return [Part(book.chapters[index], entries) for index, entries in chapters.items()]

    def _take(self, puzzle: Puzzle, origin: str) -> str | None:
        """Note a puzzle, or tell where it was met before."""
        if (mark := known_fingerprint(puzzle)) in self._origins:
            return self._origins[mark]
        self._origins[mark] = origin
        self.taken.append(puzzle)
        return None

    def _read(self) -> list[_Placed]:
        files = []
        for index, groups in enumerate(self._groups):
            for group, sources in enumerate(groups):
                for puzzle in map(as_puzzle, sources):
                    self.admit(puzzle, self.book.chapters[index])
                    files.append(_Placed(index, group, puzzle))
                    self.deadline.tick("Reading the puzzles")
        return files

    def _different(self, files: Iterable[_Placed]) -> Iterator[_Placed]:
        for placed in files:
            source = placed.puzzle.source
            if earlier := self._take(placed.puzzle, source):
                self.warnings.append(f"{source}: left out, because it repeats {earlier}")
            else:
                yield placed

    def _generated(self) -> Iterator[_Placed]:
        seen: Counter[tuple[str, str]] = Counter()
        for index, batch in enumerate(self._batches):
            if batch:
                seen[name := (batch.order.kind, batch.order.request.level)] += 1
                # Adding a chapter of another kind or level leaves this one's puzzles as they were.
                seed = Rng("book", self.book.seed or 0, *name, seen[name]).below(SEEDS)
                for puzzle in self._batch(self.book.chapters[index], batch, seed):
                    yield _Placed(index, len(self._groups[index]), puzzle)

    def _batch(self, chapter: Chapter, batch: Batch, seed: int) -> Iterator[Puzzle]:
        # On a given board the next puzzle would be as large, and a class set is evened in one go.
        may_choose = not (chapter.board or self.book.even)
        made = misfits = 0
        while made < batch.size:
            for puzzle in self._new(chapter, batch._replace(size=batch.size - made), seed):
                self._take(puzzle, puzzle.source)
                if may_choose and misfits < _FIRST_MISFITS + 3 * made and not self.fits(puzzle):
                    misfits += 1
                    continue
                self.admit(puzzle, chapter)
                if self.drafts:
                    self.drafts.keep(puzzle)
                _drop_problem(puzzle)
                made, self._made = made + 1, self._made + 1
                yield puzzle
            seed = Rng("more", seed).below(SEEDS)
        if misfits:
            passed = f"passed over {plural(misfits, 'puzzle')} that the page is too small for"
            self.warnings.append(f"{chapter.generate}: {passed}, so other paper gives other puzzles")

    def _new(self, chapter: Chapter, batch: Batch, seed: int) -> Iterator[Puzzle]:
        kind, level = batch.order.kind, batch.order.request.level
        wanted = sum(each.size for each in self._batches if each)

        def report(progress: Progress) -> None:
            self.deadline.tick(f"{level.capitalize()} {kind}: {progress.text}", self._made / wanted)

        for puzzle in generate_many(
            kind,
            level,
            count=batch.size,
            seed=seed,
            board=chapter.board,
            options=chapter.options,
            exclude=tuple(self.taken),
            even=self.book.even,
            kept=self.drafts.puzzles() if self.drafts else (),
            jobs=self.jobs,
            progress=report,
        ):
            yield replace(puzzle, source=f"the {level} {kind} puzzle of {puzzle.source}")

    def _examined(
        self, puzzles: Iterable[_Placed], count: int, time_limit: float
    ) -> list[tuple[_Placed, Findings]]:
        """Each is taken up only when its turn comes, so that few problems are in memory at once."""
        begun: list[_Placed] = []
        done: list[tuple[_Placed, Findings]] = []
        jobs = max(1, min(self.jobs, count // _FEWEST_PER_JOB))

        def report(_: Progress | None = None) -> None:
            self.deadline.tick(f"Solved {len(done):,} of {plural(count, 'puzzle')}")

        def tasks() -> Iterator[Callable[[], Findings]]:
            wishes = teaches(self.book), self.book.hints, time_limit, report if jobs == 1 else None
            for placed in puzzles:
                begun.append(placed)
                yield partial(examine, placed.puzzle, *wishes)

        with closing(in_order(tasks(), jobs, waiting=report)) as results:
            for findings in results:
                _drop_problem((placed := begun[len(done)]).puzzle)
                done.append((placed, findings))
                report()
        self.warnings += [warning for _, findings in done for warning in findings.warnings]
        return done


def _drop_problem(puzzle: Puzzle) -> None:
    """A puzzle caches its problem, and those of a thick book would fill the memory."""
    vars(puzzle).pop("problem", None)


def _listed(source: PuzzleLike) -> Sequence[PuzzleLike]:
    """A folder's puzzles or, if it has none of its own, those of the folders in it."""
    if isinstance(source, Puzzle) or not Path(source).is_dir():
        return [source]
    if files := puzzle_files(source) or puzzle_files(source, deep=True):
        return files
    raise BadInput(f"{source}: the folder has no puzzle files")
