"""What a book is made of, and how it is to look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from trisolve.api.generating import Order, checked_seed
from trisolve.api.solving import PuzzleLike
from trisolve.base.errors import BadInput, one_of, quoted
from trisolve.base.messages import msg
from trisolve.base.values import as_flag, as_text, as_whole
from trisolve.draw.sheet import GRIDS, THEMES, paper_size
from trisolve.draw.themes import read_colour
from trisolve.files.reading import FilePath
from trisolve.printing.books.codes import checked_url
from trisolve.printing.books.kdp import STOCKS

PROFILES = ("screen", "kdp", "fold", "cards")
ANSWERS = ("back", "none", "only")
MAX_PUZZLES = 5_000
DEFAULT_TITLE = msg("Triangle Puzzles")

_CHOICES = {
    "profile": PROFILES,
    "theme": THEMES,
    "answers": ANSWERS,
    "stock": STOCKS,
    "place": ("front", "back"),
}
_LONGEST = {"title": 300, "subtitle": 300, "author": 300, "copyright": 2_000, "blurb": 2_000, "text": 20_000}
_SWITCHES = ("hints", "worksheet", "front_matter", "large_print", "even")


class Batch(NamedTuple):
    order: Order
    size: int


@dataclass(frozen=True)
class Chapter:
    """`puzzles` (puzzles, files and folders) followed by those to `generate`, such as `zen:easy:20`.

    `board` and `options` are as for `trisolve.generate`. Without a title, it is named for what it holds.
    `text` goes under its heading.
    """

    title: str = ""
    puzzles: Sequence[PuzzleLike] = ()
    generate: str = ""
    board: FilePath | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    per_page: int | None = None
    text: str = ""


class OwnPage(NamedTuple):
    """The user's own words, at the `front` or the `back`. With no title, they are set as a dedication."""

    title: str
    text: str
    place: str


@dataclass(frozen=True)
class Book:
    chapters: Sequence[Chapter] = ()
    title: str = DEFAULT_TITLE
    subtitle: str = ""
    author: str = ""
    copyright: str = ""
    paper: str = "a4"
    profile: str = "screen"
    theme: str | None = None  # by default, the profile's
    per_page: int | None = None  # by default 1, or for cards as many as suit the paper
    answers: str = "back"
    hints: bool = False
    worksheet: bool = False
    front_matter: bool = True
    font: FilePath | None = None
    seed: int | None = None
    exclude: Sequence[PuzzleLike] = ()
    large_print: bool = False
    even: bool = False
    language: FilePath | None = None
    accent: str | None = None
    logo: FilePath | None = None
    pages: Sequence[OwnPage] = ()
    stock: str = "white"
    blurb: str = ""
    cover_image: FilePath | None = None
    url: str | None = None
    symbols: Sequence[str] = ()
    file: Path | None = field(default=None, compare=False)  # that it was read from

    def given(self, **settings: Any) -> "Book":
        """The book with these settings, checked. One that is None stays as it was."""
        changes = {name: checked(name, value) for name, value in settings.items() if value is not None}
        if changes.get("even"):
            changes = {"worksheet": True, "front_matter": False} | changes
        return replace(self, **changes)

    def per_page_in(self, chapter: Chapter) -> int:
        return chapter.per_page or self.per_page or 1


class _Printed(NamedTuple):
    file: Path
    pages: int
    puzzles: int
    seed: int | None
    warnings: Sequence[str]
    profile: str = "screen"


class Printed(_Printed):
    """`pages` counts those of the file, so a folded book has twice as many. `seed` is None if unused.

    `replacement` is the file of the puzzle that `replace` made. It stays out of the tuple, with `cover`
    and `site`, since programs unpack that into six names.
    """

    cover: Path | None = None
    site: Path | None = None
    replacement: Path | None = None

    def to_json(self) -> dict[str, Any]:
        values = self._asdict() | {"cover": self.cover, "site": self.site, "replacement": self.replacement}
        return {key: str(value) if isinstance(value, Path) else value for key, value in values.items()}


def checked(setting: str, value: Any) -> Any:
    name = setting.replace("_", "-")
    if setting in _CHOICES:
        return one_of(name, as_text(name, value), _CHOICES[setting])
    if setting in _SWITCHES:
        return as_flag(name, value)
    if setting in _LONGEST:
        if len(text := normalize("NFC", as_text(name, value)).strip()) > _LONGEST[setting]:
            raise BadInput(f"{name} has {len(text):,} characters, and the limit is {_LONGEST[setting]:,}")
        return text
    if setting == "per_page":
        if (number := as_whole(name, value)) not in GRIDS:
            raise BadInput(f"{name} must be 1, 2, 4 or 6, not {number}")
        return number
    if setting == "paper":
        paper_size(paper := as_text(name, value).strip().lower())
        return paper
    if setting == "accent":
        return read_colour(as_text(name, value))
    if setting == "symbols":
        return [
            str(name).strip() for name in (value.split(",") if value and isinstance(value, str) else value)
        ]
    if setting == "url":
        return checked_url(as_text(name, value).strip())
    return checked_seed(value) if setting == "seed" else value


def batch_of(chapter: Chapter) -> Batch | None:
    """The chapter's request for new puzzles, checked."""
    if not chapter.generate:
        if chapter.board or chapter.options:
            raise BadInput("a board and options are for puzzles to generate, and this chapter has none")
        return None
    parts = chapter.generate.split(":")
    if len(parts) != 3:
        raise BadInput(f"write {quoted(chapter.generate)} as KIND:LEVEL:COUNT, such as zen:easy:20")
    order = Order.of(parts[0], parts[1], chapter.board, chapter.options)
    return Batch(order, as_whole(f"the count in {quoted(chapter.generate)}", parts[2], 1, MAX_PUZZLES))
