"""The pages that hold no puzzle: the title page, the contents, the user's own pages, and grid paper."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trisolve.base.errors import BadInput
from trisolve.base.messages import msg, nmsg, paragraph, translate
from trisolve.base.rng import Rng
from trisolve.base.text import printable
from trisolve.draw.blocks import Block, flow, space, stack
from trisolve.draw.fonts import wrap
from trisolve.draw.layout import storyboard
from trisolve.draw.lettering import Lettering
from trisolve.draw.sheet import Box, Item, Link
from trisolve.geometry.grid import ROW_HEIGHT, SYMMETRIES, Cell
from trisolve.model.results import LEVELS
from trisolve.model.scene import ACCENT, MUTED, WHITE, Figure, Ground, Paint, Tiles
from trisolve.printing.books.book import OwnPage
from trisolve.printing.books.design import NOTE, TEXT, Design
from trisolve.printing.books.entries import Entry, with_levels
from trisolve.printing.books.pages import Page, Place, Row, stacked

_GLASS = (
    Paint("#1f4e8c", pattern="rings"),
    Paint(ACCENT.colour, "#8a8a8a"),
    Paint("#f2c14e", pattern="dots"),
    Paint("#2a9d8f", pattern="stripes"),
    Paint("#bcd6ee", "#d9d9d9"),
)
_DISPLAY = ((17, 2), (15, 3), (13, 3), (11, 4), (9, 5), (7.5, 7))  # a title's sizes, and its lines at each
_GRID_EDGE = 9.0


class ContentsLine(NamedTuple):
    title: str
    place: Place
    detail: str = ""


def tagline(entries: Sequence[Entry]) -> str:
    return with_levels(nmsg("{n} puzzle", "{n} puzzles", len(entries)), entries)


def title_page(design: Design, entries: Sequence[Entry]) -> Page:
    book, letters, width = design.book, design.letters, design.body.width
    head = stack(
        letters.space(14),
        _display(letters, book.title, width),
        letters.space(4),
        letters.title(book.subtitle, width, (6, 4.5), 12, MUTED, "middle", bold=False),
    )
    foot = stack(
        letters.title(book.author, width, (6.5, 4.5), 12, anchor="middle"),
        letters.space(3),
        letters.paragraph(tagline(entries), width, TEXT, MUTED, "middle"),
        letters.space(6),
        design.logo_block(18 * letters.scale, "middle"),
    )
    if head.height + foot.height > design.body.height:
        raise BadInput("the title, subtitle and author are too long for the title page; shorten them")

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
        return wrap(printable(translate(title)), width, letters.size(size), True, letters.font)

    def suits(size: float, width: float, most: int) -> bool:
        wrapped = lines(size, width)
        broken = " ".join(wrapped) != " ".join(printable(translate(title)).split())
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


def copyright_page(design: Design) -> Page:
    words = stacked(design.prose(design.book.copyright, 0, NOTE))
    if words.height > design.body.height:
        raise BadInput("the copyright notice is too long for one page; give it fewer lines")
    return design.whole_page(lambda box: words.fill(box.inset(top=box.height - words.height)))


def own_pages(design: Design, page: OwnPage, number: int) -> list[Page]:
    if page.title:
        heading = Row(design.heading("", page.title), 0, [("own", number)])
        return design.pour(page.title, [heading, *design.prose(page.text, 6 * design.letters.scale)])
    rows = design.prose(page.text, 0, anchor="middle")
    above = max(0.0, (design.body.height - stacked(rows).height) / 3)
    return design.pour("", [Row(space(above)), *rows])


def contents(design: Design, lines: Sequence[ContentsLine], has_levels: bool = True) -> list[Page]:
    """The key to the levels takes the last lines with it, so that it is never alone on a page."""
    scale, title = design.letters.scale, msg("Contents")
    rows = [
        Row(_line(design, line), (3 if number else 8) * scale, with_next=number >= len(lines) - 3)
        for number, line in enumerate(lines)
    ]
    key = Row(_key(design, has_levels), 10 * scale)
    return design.pour(title, [Row(design.heading("", title)), *rows, key])


def _line(design: Design, line: ContentsLine) -> Block:
    letters, width = design.letters, design.body.width
    title = letters.title(line.title, width - 3.5 * letters.size(4.4), (4.4, 4.4), 12, bold=bool(line.detail))
    detail = letters.paragraph(line.detail, width, NOTE, MUTED)

    def fill(box: Box) -> Iterator[Item]:
        page = design.page_of[line.place]
        yield from title.fill(box)
        yield letters.text(box.right, box.y + letters.size(4.4), str(page), 4.4, ACCENT, "end", True)
        yield Link(box, page)

    return stack(title._replace(fill=fill), detail, letters.space(2.5), letters.rule())


def _key(design: Design, has_levels: bool) -> Block:
    """What the triangles and the codes beside the puzzles mean."""
    letters, width = design.letters, design.body.width
    levels = msg("The triangles beside a puzzle give its level. It is an estimate, so one may surprise you.")
    codes = msg("Scan the square code to play a puzzle on a screen, with hints.") if design.book.url else ""
    if not has_levels:
        return letters.paragraph(codes, width, NOTE, MUTED)

    def centred(badge: Block) -> Block:
        return badge._replace(fill=lambda box: badge.fill(box.inset(right=(box.width - badge.width) / 2)))

    badges = flow([centred(letters.badge(level, NOTE)) for level in LEVELS], width, 4 * letters.scale)
    return stack(letters.paragraph(paragraph(levels, codes), width, NOTE, MUTED), letters.space(4), badges)


def grid_paper(design: Design) -> Page:
    """Triangles to work in, for pages that a binding needs and that would otherwise be blank."""
    box = design.body
    rows, cols = int(box.height / (_GRID_EDGE * ROW_HEIGHT)), int(2 * box.width / _GRID_EDGE) - 1
    grid = Figure([Ground([(row, col) for row in range(rows) for col in range(cols)], WHITE)])
    theme = design.letters.theme
    return design.whole_page(lambda box: storyboard([grid], box, theme).items, msg("Room to work"))
