"""What all the pages of a book share: their size, margins, type, headings and feet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from trisolve.api.puzzle import Puzzle
from trisolve.base.errors import BadInput
from trisolve.base.messages import msg, translate
from trisolve.draw.blocks import Block, space, stack
from trisolve.draw.fonts import read_font, text_width, wrap
from trisolve.draw.layout import SceneLayout
from trisolve.draw.lettering import Anchor, Lettering
from trisolve.draw.pictures import read_picture, read_symbols
from trisolve.draw.sheet import (
    LARGE_TEXT,
    SMALL_TEXT,
    Bookmark,
    Box,
    Image,
    Item,
    Link,
    Picture,
    paper_size,
    texts,
)
from trisolve.draw.themes import Theme
from trisolve.model.scene import ACCENT, MUTED
from trisolve.printing.books import kdp
from trisolve.printing.books.book import Book
from trisolve.printing.books.pages import Page, Place, Row, overlaid, poured, spread_out, stacked

# Sizes of type on A4, in mm. On 6x9 they come to 10 and 9 pt.
TEXT, NOTE = 4.0, 3.6
LOGO_PIXELS = 1200  # a side, which is ample at the size that it is printed
MOST_KEPT = 400  # puzzles whose pictures stay in memory between planning their pages and drawing them
_LABEL = 3.0  # 8.5 pt
_HOME_PAPERS = ("a4", "letter")
_CLEARANCE = 6.0  # past the gutter, so that a pencil can reach the inner edge
_SIDES: tuple[Anchor, ...] = ("start", "end")


@dataclass(frozen=True)
class Design:
    book: Book
    width: float
    height: float
    inner: float
    outer: float
    letters: Lettering
    logo: Picture | None
    page_of: dict[Place, int] = field(default_factory=dict)
    """The page of each place, filled in once all the pages are planned and before any is drawn."""
    is_thick: bool = False
    """Whether it has more than `MOST_KEPT` puzzles."""
    _layouts: dict[int, SceneLayout] = field(default_factory=dict)

    @classmethod
    def of(cls, book: Book) -> "Design":
        """It reads the book's font and pictures."""
        width, height = paper_size(book.paper)
        if book.profile == "fold" and book.paper in _HOME_PAPERS:
            width, height = height / 2, width
        scale, min_text = (min(width, height) / 210) ** 0.35, SMALL_TEXT  # type shrinks less than the page
        if book.large_print:
            scale, min_text = 1.2 * scale, LARGE_TEXT
        name = book.theme or ("ink" if book.profile == "kdp" else "colour")
        theme = Theme(name, book.accent or ACCENT.colour, min_text)
        theme = theme._replace(symbols=read_symbols(book.symbols, theme))
        logo = read_picture(book.logo, theme.is_ink, LOGO_PIXELS) if book.logo else None
        margin, letters = _margin(width, height), Lettering(theme, scale, read_font(book.font))
        return cls(book, width, height, margin, margin, letters, logo).for_pages(0)

    def for_pages(self, pages: int) -> "Design":
        """With the margins for a book of about so many pages."""
        if self.book.profile != "kdp":
            return self
        return replace(self, inner=kdp.gutter(pages) + _CLEARANCE, outer=kdp.OUTER_MARGIN, page_of={})

    def layout_of(self, puzzle: Puzzle) -> SceneLayout:
        """Its scene, measured. A thick book keeps none, and asks a copy because a puzzle caches its scene."""
        if self.is_thick:
            return SceneLayout(replace(puzzle).scene(), self.letters.theme)
        scene = puzzle.scene()
        if id(scene) not in self._layouts:
            self._layouts[id(scene)] = SceneLayout(scene, self.letters.theme)
        return self._layouts[id(scene)]

    def check_detail(self, items: Sequence[Item], page: int) -> None:
        """Refuse a page on which a picture had to shrink past what was promised."""
        if self.book.profile == "kdp" and any(map(kdp.is_too_fine, items)):
            raise BadInput(f"page {page} has detail too fine for KDP to print; use a larger --paper")
        if self.book.large_print and any(text.size < LARGE_TEXT - 0.01 for text in texts(items)):
            raise BadInput(f"page {page} has a picture too large for large print; use a larger --paper")

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    @property
    def strict(self) -> bool:
        """Whether small text is refused, by the printer or for the reader's sake."""
        return self.book.profile == "kdp" or self.book.large_print

    @property
    def reading_theme(self) -> Theme:
        """For pictures that are only read. They are small, and their labels should not be."""
        theme = self.letters.theme
        return theme._replace(min_text=max(theme.min_text, _LABEL))

    @property
    def body(self) -> Box:
        """Where the rows go on a right-hand page."""
        margin = _margin(*self.size) + 1
        foot = 2 * self.letters.size(NOTE)
        return Box(0, 0, self.width, self.height).inset(margin, self.outer, margin + foot, self.inner)

    def heading(self, kicker: str, title: str, bookmark: str = "", with_logo: bool = False) -> Block:
        """The start of a section: a small line, the title and a rule."""
        letters, logo = self.letters, self.logo_block(12 if with_logo else 0, "end")
        width = self.body.width - 1.2 * logo.width
        words = stack(
            letters.paragraph(kicker, width, NOTE, ACCENT, bold=True),
            letters.title(title, width, (8.5, 5.5), 8),
        )
        return stack(
            Block(0, 0, lambda box: [Bookmark(bookmark or title)]),
            overlaid(words, logo),
            letters.space(1.4),
            letters.rule(ACCENT, 0.6),
        )

    def logo_block(self, height: float, anchor: Anchor) -> Block:
        """The logo, if there is one, at the end or in the middle of a line."""
        if not (logo := self.logo) or not height:
            return space()
        height = min(height, self.body.width / 3 * logo.height / logo.width)
        width = height * logo.width / logo.height

        def fill(box: Box) -> Iterator[Item]:
            left = box.right - width if anchor == "end" else box.middle - width / 2
            yield Image(Box(left, box.y, width, height), logo)

        return Block(width, height, fill)

    def prose(self, text: str, gap: float, size: float = TEXT, anchor: Anchor = "start") -> list[Row]:
        """Words that may run over several pages, never with one line of a paragraph left alone on one.

        A line end starts a line, and an empty line starts a paragraph.
        """
        letters, high = self.letters, self.letters.size(size)
        rows: list[Row] = []
        for typed in translate(text).splitlines():
            if not typed.strip():
                gap = max(gap, 0.6 * high)
                continue
            lines = wrap(typed, self.body.width, high, False, letters.font)
            for number, line in enumerate(lines):
                block = letters.paragraph(line, float("inf"), size, anchor=anchor)
                with_next = number in (0, len(lines) - 2) and len(lines) > 1
                rows.append(Row(block, gap, with_next=with_next))
                gap = 0
        return rows

    def label(self, text: str, size: float) -> Block:
        """One bold line that stands on its box's bottom edge."""
        letters, high = self.letters, self.letters.size(size)
        width = text_width(translate(text), high, bold=True)
        return Block(width, 0.8 * high, lambda box: [letters.text(box.x, box.bottom, text, size, bold=True)])

    def reference(self, words: Callable[[int], str], place: Place, anchor: Anchor) -> Block:
        """A link on its box's bottom edge, in `words` that give the place's page, if the book has it."""
        letters, size = self.letters, self.letters.size(NOTE)

        def fill(box: Box) -> Iterator[Item]:
            if page := self.page_of.get(place):
                text = translate(words(page))
                width = text_width(text, size)
                x = box.x if anchor == "start" else box.right - width
                yield letters.text(x, box.bottom, text, NOTE, MUTED)
                yield Link(Box(x, box.bottom - size, width, 1.3 * size), page)

        return Block(text_width(translate(words(888)), size), size, fill)

    def entry_head(self, name: str, width: float, link: Block | None = None) -> Block:
        """A puzzle's name over its hint or answer, with a link to another page."""
        letters = self.letters
        line = spread_out(self.label(name, TEXT), link or space(), width, 1.5)
        return stack(line, letters.space(1.8), letters.rule(), letters.space(2.5))

    def reminder(self, name: str) -> Block:
        """The head for the rest of a hint or an answer, on its next page."""
        return self.entry_head(msg("{name}, continued", name=name), self.body.width)

    def pour(self, section: str, rows: Iterable[Row]) -> list[Page]:
        return [Page(share, section) for share in poured(rows, self.body.height)]

    def whole_page(self, fill: Callable[[Box], Iterable[Item]], section: str = "") -> Page:
        return Page([Row(Block(0, self.body.height, fill))], section)

    def draw(self, page: Page, number: int, left: float = 0) -> Iterator[Item]:
        """Page `number`, from 1, with its left edge at `left` on the sheet."""
        one_sided = self.book.even and self.book.profile == "screen"
        on_right = number % 2 == 1 or one_sided
        box = self.body._replace(x=left + (self.inner if on_right else self.outer))
        yield from stacked(page.rows).fill(box)
        if not page.section:
            return
        letters, size = self.letters, self.letters.size(NOTE)
        foot = box._replace(y=box.bottom + 1.4 * size)
        words = page.section if on_right else self.book.title or page.section
        inside, outside = _SIDES if on_right else _SIDES[::-1]
        name = letters.title(words, box.width - 4 * size, (NOTE, NOTE), 1, MUTED, inside, bold=False)
        folio = letters.paragraph(str(number), box.width, NOTE, anchor=outside, bold=True)
        for block in (name, folio) if on_right else (folio, name):  # in reading order
            yield from block.fill(foot)


def _margin(width: float, height: float) -> float:
    return max(7.0, min(width, height) / 14)


def page_number(page: int) -> str:
    return msg("page {page}", page=page)
