"""Many different puzzles, the same ones whatever runs them."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from trisolve.api.even import Measure, evened, size_of
from trisolve.api.generating import Order, checked_seed
from trisolve.api.languages import in_language
from trisolve.api.puzzle import Puzzle, load, loads, puzzle_files
from trisolve.api.rendering import page_of, solution_page_of
from trisolve.api.solving import fingerprint
from trisolve.api.vouching import recorded
from trisolve.api.workers import in_order
from trisolve.base.deadline import Deadline, OnProgress, Progress
from trisolve.base.errors import Exhausted, GaveUp, one_of
from trisolve.base.limits import MAX_COUNT
from trisolve.base.messages import Catalogue, current_catalogue, speaking
from trisolve.base.rng import SEEDS, Rng
from trisolve.base.text import plural
from trisolve.base.values import as_whole, days_from
from trisolve.draw.sheet import THEMES, paper_size
from trisolve.draw.svg import to_svg
from trisolve.files.reading import FilePath, read_text
from trisolve.files.writing import check_writable, save_files
from trisolve.geometry.boards import Board
from trisolve.model.moves import Moves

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
    pages: tuple[str, ...]
    measure: Measure


class _Look(NamedTuple):
    paper: str
    theme: str
    catalogue: Catalogue


def generate_many(
    kind: str,
    difficulty: str = "medium",
    *,
    count: int,
    seed: int | None = None,
    board: Board | FilePath | None = None,
    options: Mapping[str, object] | None = None,
    exclude: Exclusions = (),
    jobs: int = 1,
    executor: Executor | None = None,
    progress: OnProgress | None = None,
    even: bool = False,
    kept: Iterable[Puzzle] = (),
) -> Iterator[Puzzle]:
    """Yield `count` different puzzles, none of them in `exclude`, which holds puzzles, files or folders.

    The work is done by `jobs` processes, or by `executor` with `jobs` as its number of workers. With `even`,
    all have the same number of pieces and nearly the same rating. `kept` are puzzles from a stopped run of
    the same call, which are not made again. Raises `GaveUp` if the level runs out of different puzzles.
    """
    order = Order.of(kind, difficulty, board, options)
    run = _Run(order, count, checked_seed(seed), exclude, jobs, executor, progress, even)
    saved = _by_seed(puzzle for puzzle in kept if puzzle.kind.name == order.kind)
    return (loads(made.text, f"seed {made.seed}") for made in run.puzzles(None, saved.get))


def generate_files(
    kind: str,
    difficulty: str = "medium",
    *,
    out: FilePath = ".",
    count: int = 1,
    seed: int | None = None,
    board: Board | FilePath | None = None,
    options: Mapping[str, object] | None = None,
    exclude: Exclusions = (),
    theme: str = "colour",
    paper: str = "a4",
    force: bool = False,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: OnProgress | None = None,
    even: bool = False,
    daily: date | str | None = None,
    language: FilePath | None = None,
) -> Iterator[Written]:
    """Like `generate_many`, but save each puzzle with its two pages in `out` as it is yielded.

    With `daily`, the files are named by date, a day each from that one. Puzzles that the same call has
    already saved are not made again, so a stopped batch carries on.
    """
    order = Order.of(kind, difficulty, board, options)
    run = _Run(order, count, checked_seed(seed), exclude, jobs, executor, progress, even)
    paper_size(paper)
    with in_language(language):
        look = _Look(paper, one_of("theme", theme, THEMES), current_catalogue())
    days = [] if daily is None else [Path(out) / f"{day}.toml" for day in days_from(daily, run.count)]
    check_writable(Path(out), folder=True)
    dated = _by_seed(load(file) for file in days if not force and file.is_file())

    def saved(seed: int) -> str | None:
        file = Path(out) / f"{order.name(seed)}.toml"
        return read_text(file) if not force and file.is_file() else dated.get(seed)

    def write() -> Iterator[Written]:
        with closing(run.puzzles(look, saved)) as puzzles:
            for number, made in enumerate(puzzles):
                file = days[number] if days else Path(out) / f"{order.name(made.seed)}.toml"
                pages = file.with_suffix(".svg"), file.with_name(f"{file.stem}-solution.svg")
                # The puzzle file goes last, so that it is never there without its pages.
                contents = dict(zip(pages, made.pages, strict=True)) | {file: made.text}
                save_files(contents, force, sweep=number == 0)
                yield Written(file, *pages, made.seed, order.request.level)

    return write()


class _Run:
    """Results are taken in the order of their seeds, so that no worker's speed can change the batch."""

    def __init__(
        self,
        order: Order,
        count: int,
        seed: int,
        exclude: Exclusions,
        jobs: int,
        executor: Executor | None,
        progress: OnProgress | None,
        even: bool,
    ) -> None:
        self.order, self.seed, self.exclude, self.executor, self.even = order, seed, exclude, executor, even
        self.count = as_whole("the count", count, 1, MAX_COUNT)
        self.jobs = min(self.count, as_whole("jobs", jobs, 1))
        self.deadline = Deadline(progress=progress)
        self.found = 0

    def puzzles(self, look: _Look | None, saved: Callable[[int], str | None]) -> Generator[_Made, None, None]:
        make = partial(_make, self.order, look, self.even)
        if self.jobs == 1 and self.executor is None:
            make = partial(make, progress=self._report)
        tasks = (partial(make, seed, saved(seed)) for seed in _seeds(self.seed))
        results = in_order(tasks, self.jobs, self.executor, self._report, lambda: self.count - self.found)
        with closing(results):
            different = self._different(results)
            wanted = evened(different, self.count, lambda made: made.measure) if self.even else different
            for made in islice(wanted, self.count):
                self.found += 1
                yield made

    def _different(self, results: Iterable[_Made | GaveUp]) -> Iterator[_Made]:
        seen = self._excluded()
        repeats = misses = 0
        for number, made in enumerate(results):
            misses = misses + 1 if isinstance(made, GaveUp) else 0
            if isinstance(made, GaveUp):
                if misses == MAX_MISSES or number == 0:
                    raise made
            elif made.fingerprint not in seen:
                seen.add(made.fingerprint)
                repeats = 0
                yield made
            elif (repeats := repeats + 1) == MAX_REPEATS:
                raise Exhausted(
                    f"{self.order.request.level} {self.order.kind} ran out of different puzzles after "
                    f"{self.found:,} of {self.count:,}; try a larger board or another level"
                )
            self._report()

    def _report(self, inner: Progress | None = None) -> None:
        if self.count == 1:
            self.deadline.tick(inner.text if inner else "Generating")
        else:
            text = f"{self.found:,} of {plural(self.count, 'puzzle')}"
            self.deadline.tick(f"{text}. {inner.text}" if inner else text, self.found / self.count)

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


def _by_seed(puzzles: Iterable[Puzzle]) -> dict[int, str]:
    return {seed: p.to_toml() for p in puzzles if isinstance(seed := p.generated.get("seed"), int)}


def _seeds(first: int) -> Iterator[int]:
    """The seed itself, then others drawn from it, so that the batches of seeds 1 and 2 don't overlap."""
    yield first
    rng = Rng("batch", first)
    while True:
        yield rng.below(SEEDS)


def _make(
    order: Order,
    look: _Look | None,
    even: bool,
    seed: int,
    saved: str | None,
    progress: OnProgress | None = None,
) -> _Made | GaveUp:
    """A worker's task: one seed's puzzle, and its pages if they are wanted."""
    if saved is not None and order.has_made(saved, seed):
        text, puzzle = saved, loads(saved)
    else:
        try:
            puzzle = order.make(seed, progress)
        except GaveUp as miss:
            return miss
        text = puzzle.to_toml()
    found = recorded(puzzle)
    measure = Measure(size_of(puzzle) if even else (), found.rating)
    return _Made(seed, text, found.fingerprint, _pages(puzzle, found.moves, look) if look else (), measure)


def _pages(puzzle: Puzzle, moves: Moves, look: _Look) -> tuple[str, str]:
    with speaking(look.catalogue):
        page = page_of(puzzle, look.paper, look.theme)
        return to_svg(page), to_svg(solution_page_of(puzzle, moves, look.paper, look.theme))
