"""Putting a book's pages in order, and on sheets of paper."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from trisolve.base.messages import msg
from trisolve.base.text import plural
from trisolve.draw.sheet import PAPERS, Sheet
from trisolve.printing.books import kdp
from trisolve.printing.books.answers import answer_pages
from trisolve.printing.books.chapters import ChapterPages
from trisolve.printing.books.design import Design
from trisolve.printing.books.entries import Part, entries_in, levels_of, with_levels
from trisolve.printing.books.examples import Lesson
from trisolve.printing.books.front import (
    ContentsLine,
    contents,
    copyright_page,
    grid_paper,
    own_pages,
    title_page,
)
from trisolve.printing.books.hints import hint_pages
from trisolve.printing.books.lessons import lesson_pages, lesson_title
from trisolve.printing.books.pages import Page
from trisolve.printing.books.rules import own_rules, shared_rules


class Bound(NamedTuple):
    """A book whose pages are all planned and numbered, and none drawn yet."""

    design: Design
    pages: Sequence[Page]
    warnings: Sequence[str]

    @property
    def sides(self) -> int:
        """The number of pages in the file."""
        return len(self.pages) // 2 if self.design.book.profile == "fold" else len(self.pages)

    def sheets(self) -> Iterator[Sheet]:
        design, book = self.design, self.design.book
        if book.profile != "fold":
            for number, page in enumerate(self.pages, 1):
                items = list(design.draw(page, number))
                design.check_detail(items, number)
                yield Sheet(design.width, design.height, items, book.title)
            return
        width, _ = sheet_size(design)
        for pair in imposed(len(self.pages)):
            items = []
            for number, left in zip(pair, (width / 2 - design.width, width / 2), strict=True):
                items += design.draw(self.pages[number - 1], number, left)
                design.check_detail(items, number)
            yield Sheet(width, design.height, items, book.title)


def sheet_size(design: Design) -> tuple[float, float]:
    if design.book.profile != "fold":
        return design.size
    # Two A5 pages are a millimetre short of the A4 that they are printed on.
    return PAPERS["a4"][1] if design.book.paper == "a5" else 2 * design.width, design.height


def imposed(pages: int) -> list[tuple[int, int]]:
    """The left and right page on each side of each sheet, from the outside of a folded stack inwards."""
    return [(pages - n, n + 1) if n % 2 == 0 else (n + 1, pages - n) for n in range(pages // 2)]


def bind(design: Design, parts: Sequence[Part], lessons: Mapping[str, Lesson]) -> Bound:
    book = design.book
    pages, warnings = _pages(design, parts, lessons)
    # A thicker book needs a wider gutter, which may in turn make it thicker.
    while (wider := design.for_pages(len(pages))).inner > design.inner:
        design, (pages, warnings) = wider, _pages(wider, parts, lessons)
    padding = -len(pages) % 4 if book.profile == "fold" else 0
    if book.profile == "kdp":
        padding = max(kdp.FEWEST_PAGES - len(pages), len(pages) % 2)
        kdp.check_thickness(len(pages) + padding, design.size, book.stock)
        if len(pages) < kdp.FEWEST_PAGES - 1:
            filling = f"{plural(padding, 'page')} of grid paper"
            warnings.append(f"KDP needs {kdp.FEWEST_PAGES} pages, so the book ends with {filling}")
    pages += [grid_paper(design)] * padding if padding else []
    for number, page in enumerate(pages, 1):
        design.page_of.update({place: number for row in page.rows for place in row.places})
    return Bound(design, pages, warnings)


def _pages(
    design: Design, parts: Sequence[Part], lessons: Mapping[str, Lesson]
) -> tuple[list[Page], list[str]]:
    """The pages in order, and any warnings about them."""
    book, entries = design.book, entries_in(parts)
    if book.answers == "only":
        hints = hint_pages(design, entries, book.title) if book.hints else []
        return hints + answer_pages(design, entries, book.title), []
    body = _PageList(design)
    body.add_own("front", titled=True)
    body.add_chapters(parts, lessons)
    if book.hints:
        body.add(hint_pages(design, entries), ContentsLine(msg("Hints"), ("section", "hints")))
    if book.answers == "back":
        key = answer_pages(design, entries, book.title if book.even else "")
        body.add(key, ContentsLine(msg("Answers"), ("section", "answers")))
    body.add_own("back", titled=True)
    body.add_own("back", titled=False)
    front = _PageList(design)
    if book.front_matter:
        front.pages += [title_page(design, entries), *([copyright_page(design)] if book.copyright else [])]
        front.turn_to_right()
    front.add_own("front", titled=False)
    if book.front_matter:
        front.turn_to_right()
        front.pages += contents(design, body.lines, bool(levels_of(entries)))
    for page in body.pages:
        if page.on_left and len(front.pages) % 2 == 0 and book.profile != "screen":
            front.pages.append(grid_paper(design))
        front.pages.append(page)
    return front.pages, body.warnings


class _PageList:
    """Pages that follow each other, and their lines in the contents."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self.pages: list[Page] = []
        self.lines: list[ContentsLine] = []
        self.warnings: list[str] = []

    def add(self, pages: Sequence[Page], line: ContentsLine) -> None:
        self.pages += pages
        self.lines += [line] if line.title else []

    def turn_to_right(self) -> None:
        if self.design.book.profile != "screen" and len(self.pages) % 2:
            self.pages.append(Page([]))

    def add_own(self, place: str, titled: bool) -> None:
        for number, page in enumerate(self.design.book.pages):
            if page.place == place and bool(page.title) == titled:
                self.add(own_pages(self.design, page, number), ContentsLine(page.title, ("own", number)))

    def add_chapters(self, parts: Sequence[Part], lessons: Mapping[str, Lesson]) -> None:
        """With each kind's lesson before the first that needs it."""
        puzzles = [entry.puzzle for entry in entries_in(parts)]
        examples = [example.puzzle for lesson in lessons.values() for example in lesson.examples]
        taught, untaught, sheets = shared_rules([*puzzles, *examples]), dict(lessons), 0
        varying = {puzzle.kind.name for puzzle in puzzles if own_rules(puzzle, taught[puzzle.kind.name])}
        for number, part in enumerate(parts, 1):
            for name in [entry.puzzle.kind.name for entry in part.entries]:
                if lesson := untaught.pop(name, None):
                    pages = lesson_pages(self.design, lesson, taught[name], name in varying)
                    self.add(pages, ContentsLine(lesson_title(lesson), ("lesson", name)))
            chapter = ChapterPages(self.design, part, taught)
            if self.design.book.even:
                pages = chapter.class_sheets(sheets + 1)
                sheets += -(-len(part.entries) // chapter.per_page)
            else:
                pages = chapter.pages(number if len(parts) > 1 else 0)
            self.add(pages, _chapter_line(part))
            self.warnings += chapter.warnings


def _chapter_line(part: Part) -> ContentsLine:
    first, last = part.entries[0], part.entries[-1]
    detail = first.name
    if first is not last:
        detail = msg("Puzzles {first} to {last}", first=first.number, last=last.number)
    if part.chapter.title or len(levels_of(part.entries)) > 1:  # or else the title gives the level
        detail = with_levels(detail, part.entries)
    return ContentsLine(part.title, ("puzzle", first.number), detail)
