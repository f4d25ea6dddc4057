"""Many different puzzles, the same ones whatever runs them."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from trisolve.api.generating import Order, checked_seed
from trisolve.api.puzzle import Puzzle, load, loads, puzzle_files
from trisolve.api.rendering import page_of, solution_page_of
from trisolve.api.solving import answer, fingerprint
from trisolve.api.workers import in_order
from trisolve.base.deadline import Deadline, OnProgress, Progress
from trisolve.base.errors import GaveUp, one_of
from trisolve.base.limits import MAX_COUNT
from trisolve.base.rng import SEEDS, Rng
from trisolve.base.text import plural
from trisolve.base.values import as_whole
from trisolve.draw.sheet import PAPERS, THEMES
from trisolve.draw.svg import to_svg
from trisolve.files.reading import FilePath, read_text
from trisolve.files.writing import save_files

MAX_REPEATS = 60  # so many in a row mean that nearly every puzzle has been had
MAX_MISSES = 5  # seeds in a row that found nothing

Exclusions = Iterable[Puzzle | FilePath]


class Written(NamedTuple):
    """The three files of one puzzle."""

    file: Path
    svg: Path
    solution_svg: Path
    seed: int
    difficulty: str

    def to_json(self) -> dict[str, Any]:
        return {
            key: str(value) if isinstance(value, Path) else value for key, value in self._asdict().items()
        }


class _Made(NamedTuple):
    seed: int
    text: str
    fingerprint: str
    pages: tuple[str, ...] = ()


def generate_many(
    kind: str,
    difficulty: str = "medium",
    *,
    count: int,
    seed: int | None = None,
    board: FilePath | None = None,
    options: Mapping[str, object] | None = None,
    exclude: Exclusions = (),
    jobs: int = 1,
    executor: Executor | None = None,
    progress: OnProgress | None = None,
) -> Iterator[Puzzle]:
    """Yield `count` different puzzles, none of them in `exclude`, which holds puzzles, files or folders.

    The work is done by `jobs` processes, or by `executor` with `jobs` as its number of workers.
    Raises `GaveUp` if the level runs out of different puzzles.
    """
    order = Order.of(kind, difficulty, board, options)
    run = _Run(order, count, checked_seed(seed), exclude, jobs, executor, progress)
    return (loads(made.text, f"seed {made.seed}") for made in run.different(partial(_make, order, None)))


def generate_files(
    kind: str,
    difficulty: str = "medium",
    *,
    out: FilePath = ".",
    count: int = 1,
    seed: int | None = None,
    board: FilePath | None = None,
    options: Mapping[str, object] | None = None,
    exclude: Exclusions = (),
    theme: str = "colour",
    paper: str = "a4",
    force: bool = False,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: OnProgress | None = None,
) -> Iterator[Written]:
    """Like `generate_many`, but save each puzzle with its two pages in `out` as it is yielded.

    Puzzles that the same call has already saved are not made again, so a stopped batch carries on.
    """
    order = Order.of(kind, difficulty, board, options)
    run = _Run(order, count, checked_seed(seed), exclude, jobs, executor, progress)
    look = one_of("paper", paper, PAPERS), one_of("theme", theme, THEMES)

    def files(seed: int) -> Written:
        stem = Path(out) / order.name(seed)
        paths = (Path(f"{stem}{ending}") for ending in (".toml", ".svg", "-solution.svg"))
        return Written(next(paths), next(paths), next(paths), seed, order.request.level)

    def saved(seed: int) -> str | None:
        file = files(seed).file
        return read_text(file) if not force and file.is_file() else None

    def write() -> Iterator[Written]:
        with closing(run.different(partial(_make, order, look), saved)) as puzzles:
            for made in puzzles:
                written = files(made.seed)
                # The puzzle file goes last, so that it is never there without its pages.
                pages = dict(zip((written.svg, written.solution_svg), made.pages, strict=True))
                save_files(pages | {written.file: made.text}, force)
                yield written

    return write()


class _Run:
    def __init__(
        self,
        order: Order,
        count: int,
        seed: int,
        exclude: Exclusions,
        jobs: int,
        executor: Executor | None,
        progress: OnProgress | None,
    ) -> None:
        self.order, self.seed, self.exclude, self.executor = order, seed, exclude, executor
        self.count = as_whole("the count", count, 1, MAX_COUNT)
        self.jobs = min(self.count, as_whole("jobs", jobs, 1))
        self.deadline = Deadline(progress=progress)
        self.found = 0

    def different(
        self,
        make: Callable[..., _Made | GaveUp],
        saved: Callable[[int], str | None] = lambda seed: None,
    ) -> Generator[_Made, None, None]:
        """Results are taken in the order of their seeds, so that no worker's speed can change the batch."""
        seen = self._excluded()
        repeats = misses = 0
        if self.jobs == 1 and self.executor is None:
            make = partial(make, progress=self._report)
        tasks = (partial(make, seed, saved(seed)) for seed in _seeds(self.seed))
        results = in_order(tasks, self.jobs, self.executor, self._report, lambda: self.count - self.found)
        with closing(results):
            for made in results:
                misses = misses + 1 if isinstance(made, GaveUp) else 0
                if isinstance(made, GaveUp):
                    if misses == MAX_MISSES or not (self.found or repeats):
                        raise made
                elif made.fingerprint not in seen:
                    seen.add(made.fingerprint)
                    self.found, repeats = self.found + 1, 0
                    yield made
                    if self.found == self.count:
                        return
                elif (repeats := repeats + 1) == MAX_REPEATS:
                    raise GaveUp(
                        f"{self.order.request.level} {self.order.kind} ran out of different puzzles after "
                        f"{self.found:,} of {self.count:,}; try a larger board or another level"
                    )
                self._report()

    def _report(self, inner: Progress | None = None) -> None:
        if self.count == 1:
            self.deadline.tick(inner.text if inner else "Generating")
        else:
            self.deadline.tick(f"{self.found:,} of {plural(self.count, 'puzzle')}", self.found / self.count)

    def _excluded(self) -> set[str]:
        seen = set()
        for puzzle in puzzles_in(self.exclude):
            if puzzle.kind.name == self.order.kind:
                seen.add(fingerprint(puzzle))
            self.deadline.tick("Reading the puzzles to exclude")
        return seen


def puzzles_in(entries: Exclusions) -> Iterator[Puzzle]:
    for entry in [entries] if isinstance(entries, str | Path) else entries:
        if isinstance(entry, Puzzle):
            yield entry
        else:
            yield from map(load, [entry] if Path(entry).is_file() else puzzle_files(entry, deep=True))


def _seeds(first: int) -> Iterator[int]:
    """The seed itself, then others drawn from it, so that the batches of seeds 1 and 2 don't overlap."""
    yield first
    rng = Rng("batch", first)
    while True:
        yield rng.below(SEEDS)


def _make(
    order: Order,
    look: tuple[str, str] | None,
    seed: int,
    saved: str | None,
    progress: OnProgress | None = None,
) -> _Made | GaveUp:
    """A worker's task: one seed's puzzle, and its pages if a theme and paper are given."""
    if saved is not None and order.has_made(saved, seed):
        text, puzzle = saved, loads(saved)
    else:
        try:
            puzzle = order.make(seed, progress)
        except GaveUp as miss:
            return miss
        text = puzzle.to_toml()
    sheets = [page_of(puzzle, *look), solution_page_of(puzzle, answer(puzzle), *look)] if look else []
    return _Made(seed, text, fingerprint(puzzle), tuple(map(to_svg, sheets)))
