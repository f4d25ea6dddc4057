"""Swapping one puzzle of a saved book for a new one like it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from trisolve.api.batch import generate_many
from trisolve.api.even import MAX_MISFITS
from trisolve.api.generating import particulars_of
from trisolve.api.puzzle import Puzzle, load
from trisolve.base.deadline import OnProgress
from trisolve.base.errors import BadInput, GaveUp, PluginError
from trisolve.base.text import plural
from trisolve.files.reading import read_text
from trisolve.printing.books.book import Book
from trisolve.printing.books.entries import Entry, Part, examine, is_even, teaches


def check_replaceable(book: Book, number: int, puzzles: int) -> Path:
    """The book's file. It must name every puzzle, or else the others could change too."""
    sources = [source for chapter in book.chapters for source in chapter.puzzles]
    lists_folders = any(isinstance(source, Path) and source.is_dir() for source in sources)
    if not book.file or lists_folders or any(chapter.generate for chapter in book.chapters):
        raise BadInput("--replace is for a saved book; make one with --save DIR, and give that folder")
    if number > puzzles:
        raise BadInput(
            f"{book.file}: there is no puzzle {number:,} to replace; it has {plural(puzzles, 'puzzle')}"
        )
    return book.file


def new_entry(
    book: Book,
    parts: Sequence[Part],
    old: Entry,
    exclude: Sequence[Puzzle],
    time_limit: float,
    progress: OnProgress | None,
) -> Entry:
    """Of the old one's kind and level, with its board and options. In a class set, it is like the rest."""
    level = old.found.level if old.puzzle.kind.has_levels else "medium"
    if not level:
        raise BadInput(f"{old.puzzle.source}: it has no level, so no puzzle like it can be made")
    [mates] = [[e for e in part.entries if e is not old] for part in parts if old in part.entries]
    board, options = particulars_of(old.puzzle)
    evenly = book.even and is_even(mates)
    for puzzle in generate_many(
        old.puzzle.kind.name,
        level,
        count=MAX_MISFITS if evenly else 1,
        seed=book.seed,
        board=board,
        options=options,
        exclude=exclude,
        progress=progress,
    ):
        puzzle = replace(puzzle, source=f"the new puzzle {old.number}")
        new = old._replace(puzzle=puzzle, found=examine(puzzle, teaches(book), book.hints, time_limit))
        if not evenly or is_even([*mates, new]):
            return new
    raise GaveUp(f"no new puzzle was even with the rest of the set in {MAX_MISFITS} tries")


def with_entry(parts: Sequence[Part], new: Entry) -> list[Part]:
    return [
        part._replace(entries=[new if entry.number == new.number else entry for entry in part.entries])
        for part in parts
    ]


def text_around(file: Path, old: Entry) -> tuple[str, str]:
    """What the book file has before and after the old puzzle's name, which all stays as it was typed."""
    text, source = read_text(file), Path(old.puzzle.source)
    spans = [
        string.span()
        for string in re.finditer(r"""#.*|"([^"\n]*)"|'([^'\n]*)'""", text)
        if (typed := string[1] or string[2]) and file.parent / re.sub(r"\\+", "/", typed.strip()) == source
    ]
    if len(spans) != 1:
        raise BadInput(f"{file}: it must name {source.name} just once, for that to be replaced")
    [(start, end)] = spans
    return text[:start], text[end:]


def puzzles_beside(file: Path) -> list[Puzzle]:
    puzzles = []
    for path in sorted(file.parent.glob("*.toml")):
        with suppress(BadInput, PluginError):  # it is no puzzle
            puzzles.append(load(path))
    return puzzles
