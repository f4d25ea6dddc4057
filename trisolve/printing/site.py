"""The public function that makes a site of playable pages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import count, groupby
from pathlib import Path
from typing import Any, NamedTuple

from trisolve.api.generating import checked_seed
from trisolve.api.languages import in_language
from trisolve.api.puzzle import Puzzle
from trisolve.api.workers import in_order
from trisolve.base.deadline import OnProgress
from trisolve.base.errors import BadInput
from trisolve.base.messages import msg
from trisolve.base.values import as_whole, days_from
from trisolve.files.reading import FilePath
from trisolve.files.writing import save_files
from trisolve.model.results import LEVELS
from trisolve.printing.books.book import Book
from trisolve.printing.books.booklet import Source, book_of
from trisolve.printing.books.collect import Collector
from trisolve.web.answers import level_of
from trisolve.web.listings import Listing, Section
from trisolve.web.site import check_site, jobs_for, site_files


class Published(NamedTuple):
    """`seed` is None if no puzzle was generated."""

    folder: Path
    puzzles: int
    seed: int | None
    warnings: Sequence[str]

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"folder": str(self.folder)}


def site(
    sources: Source | Iterable[Source],
    out: FilePath,
    *,
    title: str | None = None,
    daily: date | str | None = None,
    seed: int | None = None,
    language: FilePath | None = None,
    jobs: int = 1,
    time_limit: float | None = None,
    force: bool = False,
    progress: OnProgress | None = None,
) -> Published:
    """Write a folder with an index and a playable page for each puzzle. The sources are as for `booklet`.

    With `daily`, the puzzles appear one a day from that date. `time_limit` is for each search in one puzzle.
    """
    book, warnings = book_of(sources)
    book, jobs = book.given(title=title, seed=seed), as_whole("jobs", jobs, 1)
    seed = checked_seed(book.seed) if any(chapter.generate for chapter in book.chapters) else None
    check_site(out, force)
    with in_language(book.language if language is None else language), _noting(seed):
        collector = Collector(replace(book, seed=seed), jobs, progress)
        if daily is not None:
            days_from(daily, sum(collector.sizes))
        sections = _sections(book, collector.puzzles(), jobs, by_level=daily is None)
        if not sections:
            raise BadInput("every puzzle is excluded, which leaves nothing to publish")
        files = site_files(
            sections,
            out,
            title=book.title,
            daily=daily,
            jobs=jobs,
            time_limit=time_limit,
            force=force,
            progress=progress,
        )
    save_files(files, force=True)
    puzzles = sum(len(section.listings) for section in sections)
    return Published(Path(out), puzzles, seed, [*warnings, *collector.warnings])


@contextmanager
def _noting(seed: int | None) -> Iterator[None]:
    """Whoever stops the work may not know the seed, since it may have been drawn."""
    try:
        yield
    except KeyboardInterrupt as stop:
        if seed is not None:
            stop.add_note(f"The seed was {seed}.")
        raise


def _sections(book: Book, chapters: Sequence[Sequence[Puzzle]], jobs: int, by_level: bool) -> list[Section]:
    """Puzzles whose chapter has no title go under their kind's. A daily series keeps its order."""
    typed = [partial(level_of, puzzle) for puzzles in chapters for puzzle in puzzles if not puzzle.level]
    graded = iter(list(in_order(typed, jobs_for(len(typed), jobs))))
    entries = [
        (chapter.title or puzzle.kind.title, puzzle, puzzle.level or next(graded))
        for chapter, puzzles in zip(book.chapters, chapters, strict=True)
        for puzzle in puzzles
    ]
    titles = list(dict.fromkeys(title for title, _, _ in entries))
    if not by_level and len(titles) > 1 and not any(chapter.title for chapter in book.chapters):
        entries = [(msg("All puzzles"), puzzle, level) for _, puzzle, level in entries]
    elif by_level and not all(chapter.title for chapter in book.chapters):
        entries.sort(key=lambda entry: (titles.index(entry[0]), (*LEVELS, None).index(entry[2])))
    numbers = count(1)

    def listing(puzzle: Puzzle, level: str | None) -> Listing:
        numbered = msg("Puzzle {number}", number=next(numbers))
        return Listing(puzzle, puzzle.title.strip() or numbered, level)

    return [
        Section(title, [listing(puzzle, level) for _, puzzle, level in run])
        for title, run in groupby(entries, key=lambda entry: entry[0])
    ]
