"""The TOML file that describes a book, and the folder that keeps one with its puzzles."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from trisolve.api.languages import LANGUAGES
from trisolve.api.puzzle import check_format, load, puzzle_files
from trisolve.base.errors import PluginError, nearest, one_of
from trisolve.files.reading import FilePath
from trisolve.files.table import Table, read_table
from trisolve.files.writing import to_toml
from trisolve.geometry.boards import is_preset
from trisolve.printing.books.book import DEFAULT_TITLE, MAX_PUZZLES, Book, Chapter, OwnPage, batch_of, checked
from trisolve.printing.books.drafts import DRAFT
from trisolve.printing.books.entries import Entry, Part, entries_in

BOOK_FORMAT = 1
BOOK_FILE = "book.toml"
# These are written only where they are not the defaults, so that an older book is saved again as it was.
_NEWER = ("large_print", "even", "accent", "stock", "blurb", "url")
_SETTINGS = (
    *("title", "subtitle", "author", "copyright", "paper", "profile", "theme"),
    *("per_page", "answers", "hints", "worksheet", "front_matter", *_NEWER),
)
_FILES = ("font", "logo", "cover_image", "language")
MAX_OWN_PAGES = 50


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
    settings |= {name: _file(table, name, folder) for name in _FILES}
    symbols = checked("symbols", ",".join(table.texts("symbols", ())))
    settings["symbols"] = [path if _is_picture(path := _path(name, folder)) else name for name in symbols]
    pages = [_own_page(page) for page in table.tables("page", MAX_OWN_PAGES)]
    exclude = _paths(table, "exclude", folder)
    chapters = [_chapter(chapter, folder) for chapter in table.tables("chapter")]
    table.finish()
    if not chapters:
        raise table.error("", "the book needs at least one [[chapter]]")
    return Book(chapters, exclude=exclude, pages=pages, file=Path(path)).given(**settings)


def own_pages_of(pages: Iterable[Mapping[str, str]]) -> list[OwnPage]:
    """From mappings with the keys of a `[[page]]`."""
    table = Table({"page": [pages] if isinstance(pages, Mapping) else list(pages)}, "pages")
    return [_own_page(page) for page in table.tables("page", MAX_OWN_PAGES)]


def saved_files(book: Book, parts: Sequence[Part], folder: Path) -> dict[Path, str | bytes]:
    """A book file that names each puzzle, and their files, so that nothing depends on a seed."""
    files: dict[Path, str | bytes] = {}
    kept = _kept_in(folder, [Path(entry.puzzle.source) for entry in entries_in(parts)])

    def name_of(entry: Entry) -> str:
        """A puzzle that is there already keeps its file."""
        if (text := entry.puzzle.to_toml()) in kept:
            return kept[text]
        files[path := free_path(entry, folder)] = text
        return path.name

    chapters = [
        {"title": chapter.title or None, "text": chapter.text or None, "per-page": chapter.per_page}
        | {"puzzles": list(map(name_of, entries))}
        for chapter, entries in parts
    ]
    files |= {folder / name: Path(path).read_bytes() for path, name in _copies(book).items()}
    tables = {"page": [page._asdict() for page in book.pages] or None, "chapter": chapters}
    return files | {folder / BOOK_FILE: _settings_text(book) + to_toml(tables)}


def free_path(entry: Entry, folder: Path) -> Path:
    """For a puzzle's file, which never takes another's."""
    stem = f"{entry.number:04}-{entry.puzzle.kind.name}"
    paths = (folder / (f"{stem}-{n}.toml" if n > 1 else f"{stem}.toml") for n in count(1))
    return next(path for path in paths if not path.exists())


def is_saved_in(book: Book, folder: Path) -> bool:
    """Whether it was read from the folder's book file."""
    return book.file is not None and book.file.resolve() == (folder / BOOK_FILE).resolve()


def may_be_saved(book: Book, path: Path) -> bool:
    """Whether the file could be this book's, as far as the settings tell."""
    with suppress(OSError):
        return path.read_bytes().startswith(f"{_settings_text(book)}\n".encode())
    return False


def _settings_text(book: Book) -> str:
    copies = _copies(book)
    settings = {name: getattr(book, name) for name in _SETTINGS}
    settings |= {name: None for name in _NEWER if settings[name] == getattr(Book, name)}
    settings |= {name: copies.get(str(value := getattr(book, name)), value) for name in _FILES}
    settings["symbols"] = [copies.get(symbol, symbol) for symbol in book.symbols] or None
    if book.title is DEFAULT_TITLE:  # so that it follows the language
        del settings["title"]
    return to_toml({"format": BOOK_FORMAT} | {_key(name): value for name, value in settings.items()})


def _copies(book: Book) -> dict[str, str]:
    """For each file that the settings name, the name of its copy in the book's folder."""
    paths = [str(path) for name in _FILES if (path := getattr(book, name)) and _is_path(name, path)]
    copies: dict[str, str] = {}
    for path in dict.fromkeys([*paths, *(symbol for symbol in book.symbols if _is_picture(Path(symbol)))]):
        name = Path(path).name
        copies[path] = f"{len(copies)}-{name}" if name in copies.values() else name
    return copies


def _is_picture(symbol: Path) -> bool:
    return bool(symbol.suffix) and os.path.isfile(symbol)  # noqa: PTH113


def _is_path(setting: str, value: FilePath) -> bool:
    return setting != "language" or str(value).strip().lower().endswith((".po", ".pot"))


def _file(table: Table, setting: str, folder: Path) -> FilePath | None:
    if not (name := table.text(key := _spelling(table, setting), "").strip()):
        return None
    if _is_path(setting, name):
        return _path(name, folder)
    with table.about(key):
        return one_of(key, name, LANGUAGES)


def _own_page(table: Table) -> OwnPage:
    page = OwnPage(*(_setting(table, key) or "" for key in OwnPage._fields))
    table.finish()
    if not page.text:
        raise table.error("", 'a page needs text = "..."')
    return page._replace(place=page.place or "front")


def _kept_in(folder: Path, sources: Sequence[Path]) -> dict[str, str]:
    """The name of each puzzle in the folder, by its text. Among twins, the book's own file wins."""
    kept = {}
    finished = sorted((path for path in folder.glob("*.toml") if not path.match(DRAFT)), reverse=True)
    for path in [*finished, *sources] if folder.is_dir() else ():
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
        text=_setting(table, "text") or "",
    )
    table.finish()
    if not chapter.puzzles and not chapter.generate:
        raise table.error("", 'a chapter needs puzzles = ["..."] or generate = "KIND:LEVEL:COUNT"')
    with table.about("generate" if chapter.generate else ""):
        batch_of(chapter)
    return chapter


def _setting(table: Table, name: str) -> Any:
    with table.about(key := _spelling(table, name)):
        return checked(name, table.value(key)) if table.has(key) else None


def _spelling(table: Table, setting: str) -> str:
    """A key is written with hyphens, but may be typed with underscores."""
    key = _key(setting)
    return setting if setting != key and not table.has(key) and table.has(setting) else key


def _key(setting: str) -> str:
    return setting.replace("_", "-")


def _paths(table: Table, key: str, folder: Path) -> list[Path]:
    names = table.texts(key, (), MAX_PUZZLES)
    if "" in names:
        raise table.error(key, f"{key} has an empty name")
    return [_path(name, folder) for name in names]


def _path(name: str, folder: Path) -> Path:
    return folder / name.replace("\\", "/")  # a book typed on Windows opens anywhere
