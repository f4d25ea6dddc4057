"""The public function that makes a book."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any

from trisolve.api.languages import in_language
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
    language: FilePath | None = None,
    large_print: bool | None = None,
    even: bool | None = None,
    accent: str | None = None,
    logo: FilePath | None = None,
    pages: Iterable[Mapping[str, str]] | None = None,
    cover: FilePath | None = None,
    stock: str | None = None,
    blurb: str | None = None,
    cover_image: FilePath | None = None,
    site: FilePath | None = None,
    url: str | None = None,
    replace: int | None = None,
    symbols: str | Sequence[FilePath] | None = None,
) -> Printed:
    """Make a book of puzzles, files, folders and chapters, or from a book file, as a PDF or SVG pages.

    A setting that is None is the book file's, or else the default. `save` is a folder to keep the book
    file and the puzzles in. `time_limit` is for each search in one puzzle. `pages` are the user's own, each
    with the keys of a book file's `[[page]]`. `cover` is a PDF and `site` a folder to write as well.
    `replace` is the number of a saved book's puzzle to swap for a new one.
    """
    from trisolve.printing.books.bookfile import own_pages_of  # only now, so that other commands start sooner
    from trisolve.printing.books.job import Job
    from trisolve.printing.books.output import Outputs

    asked, remarks = book_of(sources, exclude)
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
        language=language,
        large_print=large_print,
        even=even,
        accent=accent,
        logo=logo,
        pages=None if pages is None else own_pages_of(pages),
        stock=stock,
        blurb=blurb,
        cover_image=cover_image,
        url=url,
        symbols=symbols or None,
    )
    if (blurb or cover_image) and cover is None and save is None:
        raise BadInput("a blurb and a cover image are for the cover, so they need --cover OUT.pdf")
    if url and site is None:
        raise BadInput("--url is the address of the book's site, so it needs --site DIR")
    save, cover, site = (None if path is None else Path(path) for path in (save, cover, site))
    outputs = Outputs(Path(out), save, cover, site, force)
    with in_language(book.language):
        job = Job(book, outputs, as_whole("jobs", jobs, 1), time_limit, progress)
        job.warnings[:0] = remarks
        return job.run(None if replace is None else as_whole("replace", replace, 1))


def book_of(
    sources: Source | Iterable[Source], exclude: PuzzleLike | Iterable[PuzzleLike] = ()
) -> tuple[Book, list[str]]:
    """The book that the sources make, and warnings of what it passes over."""
    book, warnings = _asked(_several(sources))
    return dataclasses.replace(book, exclude=[*book.exclude, *_several(exclude)]), warnings


def _several(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | PathLike | Puzzle | Chapter) else list(given)


def _asked(sources: Sequence[Source]) -> tuple[Book, list[str]]:
    """A folder on its own stands for its book file."""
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
    words = {key: checked(key, getattr(chapter, key)) for key in ("title", "text")}
    return dataclasses.replace(chapter, **words, puzzles=_several(chapter.puzzles), per_page=per_page)
