"""A book's page: its size and margins, its foot, and the rows that are poured into it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from trisolve.draw.blocks import Block, space, stack
from trisolve.draw.fonts import Font
from trisolve.draw.lettering import Anchor, Lettering
from trisolve.draw.sheet import PAPERS, Bookmark, Box, Item
from trisolve.model.scene import ACCENT, MUTED
from trisolve.printing.books.book import Book

HOME_PAPERS = ("a4", "letter")
INCH = 25.4
KDP_PAGES = range(24, 829)
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}  # inches, for up to so many pages
_CLEARANCE = 6.0  # past the gutter, so that a pencil can reach the inner edge
_SIDES: tuple[Anchor, ...] = ("start", "end")


class Row(NamedTuple):
    """`gap` is the space above it, unless it starts a page. Others refer to its page by its `places`."""

    block: Block
    gap: float = 0
    places: Sequence[str] = ()


class Page(NamedTuple):
    """A page with no `section` has no number at its foot either."""

    rows: Sequence[Row]
    section: str = ""


def poured(rows: Iterable[Row], height: float) -> list[list[Row]]:
    """The rows of each page."""
    pages: list[list[Row]] = []
    used = float("inf")
    for row in rows:
        if used + row.gap + row.block.height > height + 1e-6:
            pages.append([])
            row, used = row._replace(gap=0), 0.0
        pages[-1].append(row)
        used += row.gap + row.block.height
    return pages


def stacked(rows: Iterable[Row]) -> Block:
    return stack(*(block for row in rows for block in (space(row.gap), row.block)))


@dataclass(frozen=True)
class Design:
    """What all the pages of one book share."""

    width: float
    height: float
    inner: float
    outer: float
    letters: Lettering
    profile: str
    page_of: dict[str, int] = field(default_factory=dict)
    """The page of each place, filled in once all the pages are planned and before any is drawn."""

    @classmethod
    def of(cls, book: Book, font: Font | None, pages: int = 0) -> "Design":
        """The design for a book of about so many pages."""
        width, height = PAPERS[book.paper]
        if book.profile == "fold" and book.paper in HOME_PAPERS:
            width, height = height / 2, width
        inner = outer = width / 14
        if book.profile == "kdp":
            gutter = next((inches for most, inches in _GUTTERS.items() if pages <= most), _GUTTERS[828])
            inner, outer = gutter * INCH + _CLEARANCE, 0.45 * INCH
        theme = book.theme or ("ink" if book.profile == "kdp" else "colour")
        return cls(width, height, inner, outer, Lettering.on(width, theme, font), book.profile)

    @property
    def strict(self) -> bool:
        """Whether the printer will refuse small text and fine lines."""
        return self.profile == "kdp"

    @property
    def body(self) -> Box:
        """Where the rows go on a right-hand page."""
        margin = self.width / 14 + 1
        return Box(0, 0, self.width, self.height).inset(margin, self.outer, margin + 7, self.inner)

    def heading(self, kicker: str, title: str, bookmark: str = "") -> Block:
        """The start of a section: a small line, the title and a rule."""
        letters, width = self.letters, self.body.width
        return stack(
            Block(0, 0, lambda box: [Bookmark(bookmark or title)]),
            letters.paragraph(kicker, width, 3.4, ACCENT, bold=True),
            letters.title(title, width, (8.5, 5), 3),
            letters.space(1.4),
            letters.rule(ACCENT, 0.6),
        )

    def pour(self, section: str, rows: Iterable[Row]) -> list[Page]:
        return [Page(share, section) for share in poured(rows, self.body.height)]

    def whole_page(self, fill: Callable[[Box], Iterable[Item]], section: str = "") -> Page:
        return Page([Row(Block(0, self.body.height, fill))], section)

    def draw(self, page: Page, number: int, title: str, left: float = 0) -> Iterator[Item]:
        """Page `number`, from 1, with its left edge at `left` on the sheet."""
        on_right = number % 2 == 1
        box = self.body._replace(x=left + (self.inner if on_right else self.outer))
        yield from stacked(page.rows).fill(box)
        if not page.section:
            return
        letters, foot = self.letters, box._replace(y=box.bottom + 5.5)
        words = page.section if on_right else title or page.section
        inside, outside = _SIDES if on_right else _SIDES[::-1]
        name = letters.title(words, box.width - 14, (2.9, 2.9), 1, MUTED, inside, bold=False)
        folio = letters.paragraph(str(number), box.width, 2.9, anchor=outside, bold=True)
        for block in (name, folio) if on_right else (folio, name):  # in reading order
            yield from block.fill(foot)
