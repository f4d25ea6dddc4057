"""Figures at true scale: packed in rows with their cut lines, or spread over several sheets."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from trisolve.base.errors import BadInput
from trisolve.base.messages import msg
from trisolve.draw.blocks import Block, stack
from trisolve.draw.layout import measure
from trisolve.draw.lettering import LEADING, Lettering
from trisolve.draw.pen import Pen, draw
from trisolve.draw.sheet import HAIRLINE, Box, Clipped, Item, Path, circle, polyline
from trisolve.geometry.grid import XY, is_up, outlines, position
from trisolve.model.scene import MUTED, Figure, Ground, Spot, cells_of

MAX_SHEETS = 100  # for one figure
_GAP = 3.0
_DASH = 1.2
_BLEED = 1.0  # room for a board's outline


class Cutout(NamedTuple):
    """A figure, in cell edges. It is cut along `loops`, or round `disc`."""

    figure: Figure
    extent: Box
    loops: Sequence[Sequence[XY]] = ()
    disc: Spot | None = None
    points_up: bool | None = None  # for a single triangle


def cutout(figure: Figure, cut: bool) -> Cutout:
    extent = measure(figure).extent
    if not cut:
        return Cutout(figure, extent)
    cells = cells_of(figure)
    if cells and _holds(measure(Figure([Ground(cells)])).extent, extent):
        loops = [[position(point) for point in loop] for loop in outlines(cells)]
        return Cutout(figure, extent, loops, points_up=is_up(min(cells)) if len(cells) == 1 else None)
    first = next(iter(figure.marks), None)
    if isinstance(first, Spot) and _holds(measure(Figure([first])).extent, extent):
        disc = first._replace(radius=first.radius + 0.03)
        return Cutout(figure, measure(Figure([disc])).extent, disc=disc)
    extent = extent.inset(*[-0.1] * 4)
    return Cutout(figure, extent, [extent.corners])


def _holds(outer: Box, inner: Box) -> bool:
    return inner.width <= outer.width + 0.02 and inner.height <= outer.height + 0.02


def packed(cutouts: Sequence[Cutout], width: float, edge: float, letters: Lettering) -> Iterator[Block]:
    """Rows of figures. Triangles that point opposite ways share an edge, so that one cut does for both."""
    row: list[tuple[float, Cutout]] = []
    for piece in cutouts:
        x = 0.0
        if row:
            left, last = row[-1]
            nests = {last.points_up, piece.points_up} == {True, False}
            x = left + (edge / 2 if nests else last.extent.width * edge + _GAP)
        if row and x + piece.extent.width * edge > width + 1e-6:
            yield _row(row, edge, letters)
            row, x = [], 0.0
        row.append((x, piece))
    if row:
        yield _row(row, edge, letters)


def _row(placed: Sequence[tuple[float, Cutout]], edge: float, letters: Lettering) -> Block:
    width = placed[-1][0] + placed[-1][1].extent.width * edge

    def fill(box: Box) -> Iterator[Item]:
        left = box.x + ((box.width - width) / 2 if len(placed) == 1 and width > box.width / 3 else 0)
        pens = [(piece, _pen(piece, left + x, box.y, edge, letters)) for x, piece in placed]
        for piece, pen in pens:
            yield from draw(piece.figure, pen)
        yield _cut_lines(pens, letters)

    return Block(width, max(piece.extent.height for _, piece in placed) * edge, fill)


def _pen(piece: Cutout, left: float, top: float, edge: float, letters: Lettering) -> Pen:
    return Pen(left - piece.extent.x * edge, top - piece.extent.y * edge, edge, letters.theme)


def _cut_lines(pens: Sequence[tuple[Cutout, Pen]], letters: Lettering) -> Path:
    # A shared edge is drawn once, or its two sets of dashes would fill each other in.
    edges = {
        tuple(round(a + b, 1) for a, b in zip(*ends, strict=True)): polyline(ends)
        for piece, pen in pens
        for loop in piece.loops
        for ends in pairwise(map(pen.at, [*loop, loop[0]]))
    }
    discs = [circle(pen.at(p.disc.at), p.disc.radius * pen.edge) for p, pen in pens if p.disc]
    return Path("".join([*edges.values(), *discs]), None, letters.colour(MUTED), HAIRLINE, _DASH)


def spread(piece: Cutout, room: Box, edge: float, letters: Lettering) -> Iterator[Block]:
    """A large figure in equal parts of a sheet each, to trim and tape edge to edge."""
    label = LEADING * letters.size(3.2)
    width, height = piece.extent.width * edge + 2 * _BLEED, piece.extent.height * edge + 2 * _BLEED
    across, down = ceil(width / room.width), ceil(height / (room.height - label - 2))
    if across * down > MAX_SHEETS:
        raise BadInput(
            f"the board would take {across * down:,} sheets; give a smaller --edge or a larger --paper"
        )
    size = Box(0, 0, width / across, height / down)

    def part(row: int, col: int) -> Block:
        def fill(box: Box) -> Iterator[Item]:
            window = size._replace(x=box.middle - size.width / 2, y=box.y + 2)
            left, top = window.x + _BLEED - col * size.width, window.y + _BLEED - row * size.height
            pen = _pen(piece, left, top, edge, letters)
            yield Clipped(window, [*draw(piece.figure, pen), _cut_lines([(piece, pen)], letters)])
            yield Path(polyline(window.corners, closed=True), None, letters.colour(MUTED), HAIRLINE, _DASH)

        words = msg(
            "Part {part} of {parts}: row {row}, column {column}",
            part=row * across + col + 1,
            parts=across * down,
            row=row + 1,
            column=col + 1,
        )
        caption = letters.paragraph(words, room.width, 3.2, MUTED, "middle", bold=True)
        return stack(caption, Block(size.width, size.height + 2, fill))

    return (part(row, col) for row in range(down) for col in range(across))
