"""The TOML file that describes a book, and the folder that keeps one with its puzzles."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from trisolve.api.puzzle import check_format, load, puzzle_files
from trisolve.base.errors import PluginError, nearest
from trisolve.files.reading import FilePath
from trisolve.files.table import Table, read_table
from trisolve.files.writing import to_toml
from trisolve.geometry.boards import is_preset
from trisolve.printing.books.book import MAX_PUZZLES, Book, Chapter, batch_of, checked
from trisolve.printing.books.entries import Entry, Part

BOOK_FORMAT = 1
BOOK_FILE = "book.toml"
_SETTINGS = (
    *("title", "subtitle", "author", "copyright", "paper", "profile", "theme"),
    *("per_page", "answers", "hints", "worksheet", "front_matter"),
)


def is_book(path: FilePath) -> bool:
    """Whether a file is meant as a book's, rather than as a puzzle's."""
    table = read_table(path)
    return not table.has("kind") and nearest("chapter", table.names()) is not None


def book_in(folder: FilePath) -> Path | None:
    """The folder's own book file, if it has one."""
    path = Path(folder) / BOOK_FILE
    return path if os.path.isfile(path) and is_book(path) else None  # noqa: PTH113


def unlisted(book: Book, folder: Path) -> list[Path]:
    """The folder's puzzle files that a book does not ask for."""
    sources = [*book.exclude, *(source for chapter in book.chapters for source in chapter.puzzles)]
    named = {Path(source).resolve() for source in sources if isinstance(source, Path)}
    return [] if folder.resolve() in named else [p for p in puzzle_files(folder) if p.resolve() not in named]


def read_book(path: FilePath) -> Book:
    """The book in a file. Its paths start from the file's own folder."""
    table, folder = read_table(path), Path(path).parent
    check_format(table, BOOK_FORMAT)
    settings = {name: _setting(table, name) for name in (*_SETTINGS, "seed")}
    font = table.text("font", "")
    exclude = _paths(table, "exclude", folder)
    chapters = [_chapter(chapter, folder) for chapter in table.tables("chapter")]
    table.finish()
    if not chapters:
        raise table.error("", "the book needs at least one [[chapter]]")
    return Book(chapters, font=_path(font, folder) if font else None, exclude=exclude).given(**settings)


def saved_files(book: Book, parts: Sequence[Part], folder: Path) -> dict[Path, str | bytes]:
    """A book file that names each puzzle, and their files, so that nothing depends on a seed."""
    files: dict[Path, str | bytes] = {}
    kept = _kept_in(folder, [Path(entry.puzzle.source) for part in parts for entry in part.entries])

    def name_of(entry: Entry) -> str:
        """A puzzle that is there already keeps its file, and a new one never takes another's."""
        if (text := entry.puzzle.to_toml()) in kept:
            return kept[text]
        stem = f"{entry.number:04}-{entry.puzzle.kind.name}"
        names = (f"{stem}-{n}.toml" if n > 1 else f"{stem}.toml" for n in count(1))
        name = next(name for name in names if not (folder / name).exists())
        files[folder / name] = text
        return name

    chapters = [
        {"title": part.title, "per-page": part.per_page, "puzzles": list(map(name_of, part.entries))}
        for part in parts
    ]
    if book.font:
        files[folder / Path(book.font).name] = Path(book.font).read_bytes()
    return files | {folder / BOOK_FILE: _settings_text(book) + to_toml({"chapter": chapters})}


def may_be_saved(book: Book, path: Path) -> bool:
    """Whether the file could be this book's, as far as the settings tell."""
    with suppress(OSError):
        return path.read_bytes().startswith(f"{_settings_text(book)}\n".encode())
    return False


def _settings_text(book: Book) -> str:
    settings = {_key(name): getattr(book, name) for name in _SETTINGS}
    return to_toml({"format": BOOK_FORMAT, **settings, "font": Path(book.font).name if book.font else None})


def _kept_in(folder: Path, sources: Sequence[Path]) -> dict[str, str]:
    """The name of each puzzle in the folder, by its text. Among twins, the book's own file wins."""
    kept = {}
    for path in [*sorted(folder.glob("*.toml"), reverse=True), *sources] if folder.is_dir() else ():
        with suppress(OSError, ValueError, PluginError):  # it is elsewhere, or no puzzle
            name = (path.parent.resolve() / path.name).relative_to(folder.resolve()).as_posix()
            kept[load(path).to_toml()] = name
    return kept


def _chapter(table: Table, folder: Path) -> Chapter:
    board, options = table.text("board", ""), table.table("options")
    is_file = board and "\n" not in board and not is_preset(board) and board.strip(".# ")
    chapter = Chapter(
        title=_setting(table, "title") or "",
        puzzles=_paths(table, "puzzles", folder),
        generate=table.text("generate", ""),
        board=_path(board, folder) if is_file else board or None,
        options={name: options.value(name.lower()) for name in options.names()},
        per_page=_setting(table, "per_page"),
    )
    table.finish()
    if not chapter.puzzles and not chapter.generate:
        raise table.error("", 'a chapter needs puzzles = ["..."] or generate = "KIND:LEVEL:COUNT"')
    with table.about("generate" if chapter.generate else ""):
        batch_of(chapter)
    return chapter


def _setting(table: Table, name: str) -> Any:
    key = name if name != _key(name) and not table.has(_key(name)) and table.has(name) else _key(name)
    with table.about(key):
        return checked(name, table.value(key)) if table.has(key) else None


def _key(setting: str) -> str:
    return setting.replace("_", "-")


def _paths(table: Table, key: str, folder: Path) -> list[Path]:
    names = table.texts(key, (), MAX_PUZZLES)
    if "" in names:
        raise table.error(key, f"{key} has an empty name")
    return [_path(name, folder) for name in names]


def _path(name: str, folder: Path) -> Path:
    return folder / name.replace("\\", "/")  # a book typed on Windows opens anywhere
