"""The pages before the puzzles, and the grid paper that fills up a binding."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trisolve.base.errors import BadInput
from trisolve.base.rng import Rng
from trisolve.base.text import plural, printable
from trisolve.draw.blocks import Block, stack
from trisolve.draw.fonts import wrap
from trisolve.draw.layout import storyboard
from trisolve.draw.lettering import Lettering
from trisolve.draw.sheet import Box, Item, Link
from trisolve.geometry.grid import ROW_HEIGHT, SYMMETRIES, Cell
from trisolve.model.results import LEVELS
from trisolve.model.scene import ACCENT, MUTED, WHITE, Figure, Ground, Paint, Tiles
from trisolve.printing.books.book import Book
from trisolve.printing.books.entries import Entry, span_of
from trisolve.printing.books.pages import Design, Page, Row

_GLASS = (
    Paint("#1f4e8c", pattern="rings"),
    Paint("#e8743b", "#8a8a8a"),
    Paint("#f2c14e", pattern="dots"),
    Paint("#2a9d8f", pattern="stripes"),
    Paint("#bcd6ee", "#d9d9d9"),
)
_DISPLAY = ((17, 2), (15, 3), (13, 3), (11, 4), (9, 5), (7.5, 7))  # a title's sizes, and its lines at each
_GRID_EDGE = 9.0


class Listing(NamedTuple):
    """A line of the contents."""

    title: str
    place: str
    detail: str = ""


def title_page(design: Design, book: Book, entries: Sequence[Entry]) -> Page:
    letters, width = design.letters, design.body.width
    span = span_of(entries)
    head = stack(
        letters.space(14),
        _display(letters, book.title, width),
        letters.space(4),
        letters.title(book.subtitle, width, (6, 4.5), 6, MUTED, "middle", bold=False),
    )
    foot = stack(
        letters.title(book.author, width, (6.5, 4.5), 6, anchor="middle"),
        letters.space(3),
        letters.paragraph(
            plural(len(entries), "puzzle") + (f" · {span}" if span else ""), width, 4, MUTED, "middle"
        ),
        letters.space(6),
    )

    def fill(box: Box) -> Iterator[Item]:
        yield from head.fill(box)
        side, gap = 0.14 * box.width, 12 * letters.scale
        room = box.inset(head.height + gap, side, foot.height + gap, side)
        if room.height > 25:
            yield from storyboard([_rosette(book.title)], room, letters.theme).items
        yield from foot.fill(box.inset(top=box.height - foot.height))

    return design.whole_page(fill)


def _display(letters: Lettering, title: str, width: float) -> Block:
    """The title at the largest size that breaks no word and takes few lines, with the lines evened out."""

    def lines(size: float, width: float) -> list[str]:
        return wrap(printable(title), width, letters.size(size), True, letters.font)

    def suits(size: float, width: float, most: int) -> bool:
        wrapped = lines(size, width)
        broken = " ".join(wrapped) != " ".join(printable(title).split())
        return len(wrapped) <= most and not (broken and size > 10)  # some scripts have no spaces to break at

    size = next((size for size, most in _DISPLAY if suits(size, width, most)), 6)
    count, narrower = len(lines(size, width)), [share * width for share in (0.6, 0.7, 0.8, 0.9)]
    width = next((trial for trial in narrower if suits(size, trial, count)), width)
    return letters.title(title, width, (size, size), 14, anchor="middle")


def _rosette(title: str) -> Figure:
    """A kaleidoscope of tiles, which differs from title to title."""
    rng = Rng("rosette", title.encode(errors="replace").hex())
    paints: dict[Cell, Paint] = {}
    glass = [paint for _ in range(2) for paint in rng.shuffled(_GLASS)]
    wedge = [(row, col) for row in range(4) for col in range(row + 1)]
    for cell, paint in zip(wedge, glass, strict=True):
        paints |= {symmetry.cell(cell): paint for symmetry in SYMMETRIES}
    return Figure([Tiles([cell for cell in paints if paints[cell] == paint], paint) for paint in _GLASS])


def copyright_page(design: Design, notice: str) -> Page:
    letters, width = design.letters, design.body.width
    lines = [
        letters.title(line, width, (3.1, 3.1), 200, bold=False) if line.strip() else letters.space(2.5)
        for line in notice.splitlines()
    ]
    words = stack(*(block for line in lines for block in (line, letters.space(0.8))))
    if words.height > design.body.height:
        raise BadInput("the copyright notice is too long for one page; give it fewer lines")
    return design.whole_page(lambda box: words.fill(box.inset(top=box.height - words.height)))


def contents(design: Design, listings: Sequence[Listing]) -> list[Page]:
    letters = design.letters
    rows = [Row(design.heading("", "Contents"))]
    rows += [
        Row(_listing(design, listing), (4 if number else 9) * letters.scale)
        for number, listing in enumerate(listings)
    ]
    return design.pour("Contents", [*rows, Row(_level_key(design), 14 * letters.scale)])


def _listing(design: Design, listing: Listing) -> Block:
    letters, width = design.letters, design.body.width
    title = letters.title(listing.title, width - 14, (4.3, 4), 6, bold=bool(listing.detail))
    detail = letters.paragraph(listing.detail, width, 3.2, MUTED)

    def fill(box: Box) -> Iterator[Item]:
        page = design.page_of[listing.place]
        yield from title.fill(box)
        yield letters.text(box.right, box.y + letters.size(4.3), str(page), 4.3, ACCENT, "end", True)
        yield Link(box, page)

    return stack(title._replace(fill=fill), detail, letters.space(3), letters.rule())


def _level_key(design: Design) -> Block:
    letters = design.letters
    note = letters.paragraph(
        "The triangles beside a puzzle give its level. It is an estimate, so one may surprise you.",
        design.body.width,
        3.1,
        MUTED,
    )
    badges = [letters.badge(level, 2.8) for level in LEVELS]

    def fill(box: Box) -> Iterator[Item]:
        gap, x = (box.width - sum(badge.width for badge in badges)) / (len(badges) - 1), box.x
        for badge in badges:
            yield from badge.fill(box._replace(x=x, width=badge.width))
            x += badge.width + gap

    return stack(note, letters.space(4), Block(0, badges[0].height, fill))


def grid_paper(design: Design) -> Page:
    """Triangles to work in, for pages that a binding needs and that would otherwise be blank."""
    box = design.body
    rows, cols = int(box.height / (_GRID_EDGE * ROW_HEIGHT)), int(2 * box.width / _GRID_EDGE) - 1
    grid = Figure([Ground([(row, col) for row in range(rows) for col in range(cols)], WHITE)])
    return design.whole_page(lambda box: storyboard([grid], box, design.letters.theme).items, "Room to work")
