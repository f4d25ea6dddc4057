"""The public function that makes a book."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any

from trisolve.api.puzzle import Puzzle
from trisolve.api.solving import PuzzleLike
from trisolve.base.deadline import OnProgress
from trisolve.base.errors import BadInput
from trisolve.base.values import as_whole
from trisolve.files.reading import FilePath
from trisolve.printing.books.book import Book, Chapter, Printed, checked

Source = PuzzleLike | Chapter
TIME_LIMIT = 30.0


def booklet(
    sources: Source | Iterable[Source],
    out: FilePath,
    *,
    title: str | None = None,
    subtitle: str | None = None,
    author: str | None = None,
    copyright: str | None = None,
    paper: str | None = None,
    profile: str | None = None,
    theme: str | None = None,
    per_page: int | None = None,
    answers: str | None = None,
    hints: bool | None = None,
    worksheet: bool | None = None,
    front_matter: bool | None = None,
    font: FilePath | None = None,
    seed: int | None = None,
    exclude: PuzzleLike | Iterable[PuzzleLike] = (),
    save: FilePath | None = None,
    jobs: int = 1,
    time_limit: float = TIME_LIMIT,
    force: bool = False,
    progress: OnProgress | None = None,
) -> Printed:
    """Make a book of puzzles, files, folders and chapters, or from a book file, as a PDF or SVG pages.

    A setting that is None is the book file's, or else the default. `save` is a folder to keep the book
    file and the puzzles in. `time_limit` is for each search in one puzzle.
    """
    from trisolve.printing.books.job import Job  # only now, so that other commands start sooner

    asked, remarks = _asked(_several(sources))
    book = asked.given(
        title=title,
        subtitle=subtitle,
        author=author,
        copyright=copyright,
        font=font,
        paper=paper,
        profile=profile,
        theme=theme,
        per_page=per_page,
        answers=answers,
        hints=hints,
        worksheet=worksheet,
        front_matter=front_matter,
        seed=seed,
    )
    book = replace(book, exclude=[*book.exclude, *_several(exclude)])
    job = Job(book, Path(out), None if save is None else Path(save), force, progress)
    printed = job.run(as_whole("jobs", jobs, 1), time_limit)
    return printed._replace(warnings=[*remarks, *printed.warnings])


def _several(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | PathLike | Puzzle | Chapter) else list(given)


def _asked(sources: Sequence[Source]) -> tuple[Book, list[str]]:
    """The book, and warnings of what it passes over. A folder on its own stands for its book file."""
    from trisolve.printing.books.bookfile import book_in, read_book, unlisted

    files = [file for s in sources if not isinstance(s, Puzzle | Chapter) and (file := book_in(s))]
    if not files or len(sources) > 1:
        why = "passed over, because a folder's book file is used only when the folder is given alone"
        return _book(sources), [f"{file}: {why}" for file in files]
    book = read_book(files[0])
    left = unlisted(book, files[0].parent)
    return book, [f"{path}: left out, because {files[0]} does not list it" for path in left]


def _book(sources: Sequence[Source]) -> Book:
    """Each folder is a chapter, and so is each run of single puzzles."""
    from trisolve.printing.books.bookfile import is_book, read_book

    def is_single(source: Source) -> bool:
        return isinstance(source, Puzzle) or not (isinstance(source, Chapter) or Path(source).is_dir())

    chapters: list[Chapter] = []
    for single, run in groupby(sources, is_single):
        if not single:
            chapters += [_checked(s) if isinstance(s, Chapter) else Chapter(puzzles=[s]) for s in run]
            continue
        puzzles = [source for source in run if not isinstance(source, Chapter)]
        for path in puzzles:
            if not isinstance(path, Puzzle) and is_book(path):
                if len(sources) > 1:
                    raise BadInput(f"{path}: a book file goes alone; add the other puzzles to its chapters")
                return read_book(path)
        chapters.append(Chapter(puzzles=puzzles))
    if not any(chapter.puzzles or chapter.generate for chapter in chapters):
        raise BadInput("the book has no puzzles; give files, folders, or --generate KIND:LEVEL:COUNT")
    return Book(chapters)


def _checked(chapter: Chapter) -> Chapter:
    per_page = None if chapter.per_page is None else checked("per_page", chapter.per_page)
    title = checked("title", chapter.title)
    return replace(chapter, title=title, puzzles=_several(chapter.puzzles), per_page=per_page)
