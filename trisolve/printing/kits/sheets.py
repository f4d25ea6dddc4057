"""A kit's parts on sheets of paper, each with a ruler."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf

from trisolve.base.messages import msg, paragraph, translate
from trisolve.draw.blocks import Block, stack
from trisolve.draw.fonts import text_width
from trisolve.draw.lettering import Lettering
from trisolve.draw.sheet import INCH, Box, Item, Path, Sheet, polyline
from trisolve.model.kits import Chart, Cutouts, Kit
from trisolve.model.scene import DARK, MUTED, PAPER
from trisolve.printing.books.pages import Row, poured, stacked
from trisolve.printing.kits.cutting import cutout, packed, spread

_MARGIN = 10.0  # which a home printer can reach
_HEAD, _FOOT = 10.0, 19.0
_RULER = 100


def kit_sheets(title: str, things: Kit, size: tuple[float, float], letters: Lettering) -> list[Sheet]:
    frame = Box(0, 0, *size).inset(*[_MARGIN] * 4)
    body = frame.inset(top=_HEAD, bottom=_FOOT)
    rows = [row for part in things.parts for row in _rows(part, body, things.edge, letters)]
    pages = poured(rows, body.height)

    def sheet(number: int, rows: Sequence[Row]) -> Iterator[Item]:
        parts = dict.fromkeys(part for row in rows for _, part in row.places if isinstance(part, str))
        words = " · ".join(map(translate, [title, *parts]))
        yield from letters.title(words, frame.width - 35, (3.6, 3), 1, MUTED).fill(frame)
        count = msg("Sheet {number} of {sheets}", number=number, sheets=len(pages))
        yield from letters.paragraph(count, frame.width, 3.2, MUTED, "end").fill(frame)
        yield from letters.rule().fill(frame.inset(top=5.5))
        yield from stacked(rows).fill(body)
        yield from _ruler(frame, things.edge, letters)

    return [Sheet(*size, list(sheet(n, rows)), title) for n, rows in enumerate(pages, 1)]


def _rows(part: Cutouts | Chart, body: Box, edge: float, letters: Lettering) -> list[Row]:
    def heading(note: str) -> Block:
        title = letters.paragraph(part.title, body.width, 5, bold=True)
        return stack(title, letters.paragraph(note, body.width, 3.1), letters.space(4))

    joining = paragraph(part.note, msg("Trim the parts along the dashed lines, and tape them edge to edge."))
    head, blocks = heading(part.note), []
    if isinstance(part, Chart):
        blocks += _chart(part, body.inset(top=head.height), letters)
    else:
        room = body.inset(top=head.height)
        cutouts = [cutout(figure, part.cut) for figure in part.figures]

        def fits(width: float, height: float) -> bool:
            return width * edge <= room.width and height * edge <= room.height

        for small, run in groupby(cutouts, lambda piece: fits(piece.extent.width, piece.extent.height)):
            if small:
                blocks += packed(list(run), body.width, edge, letters)
            else:
                head = head if blocks else heading(joining)
                blocks += [
                    b for piece in run for b in spread(piece, body.inset(top=head.height), edge, letters)
                ]
    rows = [Row(stack(head, *blocks[:1])), *(Row(block, 2) for block in blocks[1:])]
    if stacked(rows).height <= body.height:
        return [Row(stacked(rows), 8, [("section", part.title)])]
    # A part of several sheets starts on a fresh one.
    return [row._replace(gap=row.gap or inf, places=[("section", part.title)]) for row in rows]


def _chart(chart: Chart, room: Box, letters: Lettering) -> list[Block]:
    """The table, in as many parts as it needs sheets."""
    size, pad, line = 3.3, 2.0, letters.colour(MUTED)
    blank = [[""] * len(chart.columns)] * (int(room.height / 9) - 1)
    table = [chart.columns, *(chart.rows or blank)]
    needs = [
        min(80, max(text_width(cell, letters.size(size), True) for cell in column)) + 2 * pad + 1
        for column in zip(*table, strict=True)
    ]
    widths = [room.width * need / sum(needs) for need in needs]

    def row(cells: Sequence[str], top: bool) -> Block:
        words = [
            letters.paragraph(c, w - 2 * pad, size, bold=top) for c, w in zip(cells, widths, strict=True)
        ]
        height = max(0 if chart.rows else 9, 2.6 + max(block.height for block in words))

        def fill(box: Box) -> Iterator[Item]:
            for block, width in zip(words, widths, strict=True):
                box = box._replace(width=width)
                yield Path(polyline(box.corners, closed=True), letters.colour(PAPER) if top else None, line)
                yield from block.fill(box.inset((height - block.height) / 2, pad, 0, pad))
                box = box._replace(x=box.right)

        return Block(room.width, height, fill)

    rows = [Row(row(cells, not number)) for number, cells in enumerate(table)]
    return [stacked(part) for part in poured(rows, room.height)]


def _ruler(frame: Box, edge: float, letters: Lettering) -> Iterator[Item]:
    """Millimetres above one line and inches below it."""
    x, y, length = frame.x, frame.bottom - 9.5, _RULER if frame.width > _RULER + 8 else _RULER // 2
    ticks = [(mm, -(3 if mm % 10 == 0 else 2 if mm % 5 == 0 else 1.2)) for mm in range(length + 1)]
    quarters = [(n * INCH / 4, 1.2 if n % 4 else 2.6) for n in range(int(4 * length / INCH) + 1)]
    marks = "".join(polyline([(x + at, y), (x + at, y + tall)]) for at, tall in ticks + quarters)
    yield Path(polyline([(x, y), (x + length, y)]) + marks, None, letters.colour(DARK), 0.15)
    for mm in range(0, length + 1, 10):
        yield letters.text(x + mm, y - 3.8, str(mm // 10), 2.5, anchor="middle")
    for inches in range(1, int(length / INCH) + 1):
        yield letters.text(x + inches * INCH + 0.8, y + 3.9, f"{inches} in", 2.5)
    yield letters.text(x + length + 2.5, y - 3.8, "cm", 2.5)
    note = msg(
        "Print at actual size: this ruler is {length} mm long, and a triangle's edge is {edge} mm.",
        length=length,
        edge=round(edge, 2),
    )
    yield from letters.paragraph(note, frame.width, 2.8, MUTED).fill(frame._replace(y=y + 5.3))
