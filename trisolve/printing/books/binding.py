"""Putting a book's pages in order, and on sheets of paper."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from trisolve.base.errors import BadInput
from trisolve.draw.fonts import Font
from trisolve.draw.sheet import PAPERS, Item, Path, Sheet, Text
from trisolve.printing.books.back import answer_pages, hint_pages
from trisolve.printing.books.book import Book
from trisolve.printing.books.chapters import Chapters
from trisolve.printing.books.entries import Part, span_of
from trisolve.printing.books.front import Listing, contents, copyright_page, grid_paper, title_page
from trisolve.printing.books.lessons import Lesson, lesson_pages
from trisolve.printing.books.pages import INCH, KDP_PAGES, Design, Page
from trisolve.printing.books.rules import own_rules, shared_rules

_POINT = INCH / 72


class Bound(NamedTuple):
    """A book whose pages are all planned and numbered, and none drawn yet."""

    book: Book
    design: Design
    pages: Sequence[Page]
    padding: int  # how many of them are grid paper

    @property
    def sides(self) -> int:
        """The number of pages in the file."""
        return len(self.pages) // 2 if self.book.profile == "fold" else len(self.pages)

    def sheets(self) -> Iterator[Sheet]:
        design, title = self.design, self.book.title
        if self.book.profile != "fold":
            for number, page in enumerate(self.pages, 1):
                items = list(design.draw(page, number, title))
                if design.strict and any(map(_too_fine, items)):
                    raise BadInput(
                        f"page {number} has detail too fine for KDP to print; use a larger --paper"
                    )
                yield Sheet(design.width, design.height, items, title)
            return
        width, _ = sheet_size(self.book, design)
        for pair in imposed(len(self.pages)):
            places = zip(pair, (width / 2 - design.width, width / 2), strict=True)
            items = [item for n, left in places for item in design.draw(self.pages[n - 1], n, title, left)]
            yield Sheet(width, design.height, items, title)


def sheet_size(book: Book, design: Design) -> tuple[float, float]:
    if book.profile != "fold":
        return design.width, design.height
    # Two A5 pages are a millimetre short of the A4 that they are printed on.
    return PAPERS["a4"][1] if book.paper == "a5" else 2 * design.width, design.height


def _too_fine(item: Item) -> bool:
    if isinstance(item, Text):
        return item.size < 7 * _POINT
    return isinstance(item, Path) and bool(item.stroke and item.data) and item.width < 0.75 * _POINT


def imposed(pages: int) -> list[tuple[int, int]]:
    """The left and right page on each side of each sheet, from the outside of a folded stack inwards."""
    return [(pages - n, n + 1) if n % 2 == 0 else (n + 1, pages - n) for n in range(pages // 2)]


def bind(book: Book, font: Font | None, parts: Sequence[Part], lessons: Mapping[str, Lesson]) -> Bound:
    design = Design.of(book, font)
    pages = _pages(design, book, parts, lessons)
    # A thicker book needs a wider gutter, which may in turn make it thicker.
    while (wider := Design.of(book, font, len(pages))).inner > design.inner:
        design, pages = wider, _pages(wider, book, parts, lessons)
    padding = _padding(book, len(pages))
    pages += [grid_paper(design)] * padding if padding else []
    if book.profile == "kdp" and len(pages) not in KDP_PAGES:
        raise BadInput(
            f"the book has {len(pages):,} pages, and KDP binds at most {KDP_PAGES[-1]}; "
            "use fewer puzzles, or more to a page"
        )
    for number, page in enumerate(pages, 1):
        design.page_of.update({place: number for row in page.rows for place in row.places})
    return Bound(book, design, pages, padding)


def _pages(design: Design, book: Book, parts: Sequence[Part], lessons: Mapping[str, Lesson]) -> list[Page]:
    entries = [entry for part in parts for entry in part.entries]
    if book.answers == "only":
        hints = hint_pages(design, entries, book.title) if book.hints else []
        return hints + answer_pages(design, entries, book.title)
    pages, listings = _body(design, book, parts, lessons)
    if book.hints:
        pages += hint_pages(design, entries)
        listings.append(Listing("Hints", "Hints"))
    if book.answers == "back":
        pages += answer_pages(design, entries)
        listings.append(Listing("Answers", "Answers"))
    if book.front_matter:
        blank = [] if book.profile == "screen" else [Page([])]  # so that the contents are on the right
        notice = [copyright_page(design, book.copyright)] if book.copyright else blank
        pages = [title_page(design, book, entries), *notice, *contents(design, listings), *pages]
    return pages


def _body(
    design: Design, book: Book, parts: Sequence[Part], lessons: Mapping[str, Lesson]
) -> tuple[list[Page], list[Listing]]:
    """The chapters, with each kind's lesson before the first that needs it."""
    puzzles = [entry.puzzle for part in parts for entry in part.entries]
    taught = shared_rules([*puzzles, *(lesson.example for lesson in lessons.values() if lesson.example)])
    varying = {p.kind.name for p in puzzles if own_rules(p, taught[p.kind.name])}
    chapters, untaught = Chapters(design, book, taught), dict(lessons)
    pages: list[Page] = []
    listings: list[Listing] = []
    for number, part in enumerate(parts, 1):
        for name in [entry.puzzle.kind.name for entry in part.entries]:
            if lesson := untaught.pop(name, None):
                pages += lesson_pages(design, lesson, taught[name], name in varying)
                listings.append(Listing(f"How to play {lesson.kind.title}", f"Lesson {name}"))
        pages += chapters.pages(number if len(parts) > 1 else 0, part)
        first, last = part.entries[0], part.entries[-1]
        numbers = first.name if first is last else f"Puzzles {first.number} to {last.number}"
        span = span_of(part.entries)
        detail = numbers if span in part.title.lower() else f"{numbers} · {span}"
        listings.append(Listing(part.title, first.name, detail))
    return pages, listings


def _padding(book: Book, pages: int) -> int:
    if book.profile == "kdp":
        return max(KDP_PAGES[0] - pages, pages % 2)
    return -pages % 4 if book.profile == "fold" else 0
