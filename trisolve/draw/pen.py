"""Drawing a figure's marks at a scale and in a theme."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from math import cos, hypot, radians, sin
from typing import NamedTuple

from trisolve.base.messages import translate
from trisolve.draw.fonts import CAP_HEIGHT, text_width
from trisolve.draw.patterns import FACE, motif, triangle
from trisolve.draw.sheet import HAIRLINE, Box, Image, Item, Path, Picture, Text, circle, polyline
from trisolve.draw.themes import BLACK, WHITE, Theme, blend, is_dark
from trisolve.geometry.grid import (
    ROW_HEIGHT,
    XY,
    Cell,
    Point,
    centre,
    corners,
    is_up,
    neighbours,
    outlines,
    position,
    towards,
)
from trisolve.model.scene import DARK, Figure, Ground, Label, Line, Mark, Paint, Polygon, Solid, Spot, Tiles

INK_GRID = "#5c5c5c"  # a paler hairline is lost in a photocopier


class Pen(NamedTuple):
    """Where a figure's origin lies on the sheet, and how long a cell's edge is, in millimetres."""

    x: float
    y: float
    edge: float
    theme: Theme

    def at(self, xy: XY) -> XY:
        return self.x + xy[0] * self.edge, self.y + xy[1] * self.edge

    def trace(self, points: Iterable[XY], closed: bool = False, origin: XY = (0, 0)) -> str:
        left, top = self.at(origin)
        edge = self.edge
        return polyline([(left + x * edge, top + y * edge) for x, y in points], closed)

    def width(self, share: float) -> float:
        """A line's width: never under a hairline, unless that would drown so small a cell."""
        return max(share * self.edge, min(HAIRLINE, self.edge * 0.09))

    def colour(self, paint: Paint | None) -> str | None:
        return None if paint is None else self.theme.colour(paint)

    def rim(self, fill: str) -> str:
        return BLACK if self.theme.is_ink else blend(fill, BLACK, 0.42)


def rings(cells: Collection[Cell]) -> Sequence[Sequence[XY]]:
    """The closed loops round the cells."""
    return _rings(frozenset(cells))


@lru_cache(maxsize=1024)  # the same pieces and boards are drawn again and again
def _rings(cells: frozenset[Cell]) -> Sequence[Sequence[XY]]:
    return tuple(tuple(map(position, loop)) for loop in outlines(cells))


def draw(figure: Figure, pen: Pen) -> list[Item]:
    """The figure's marks, without its caption."""
    return [item for mark in figure.marks for item in _mark(mark, pen)]


def _mark(mark: Mark, pen: Pen) -> Iterable[Item]:
    match mark:
        case Ground():
            return _ground(mark, pen)
        case Tiles():
            return _tiles(mark, pen)
        case Solid():
            return _solid(mark, pen)
        case Label() if 0 < mark.symbol <= len(pen.theme.symbols):
            return _own_symbol(mark, pen.theme.symbols[mark.symbol - 1], pen)
        case Polygon() if 0 < mark.symbol <= len(pen.theme.symbols):
            return []
        case Label():
            return _label(mark, pen)
        case Line():
            width = pen.width(mark.width)
            dash = 2.5 * width if mark.dashed else 0
            return [Path(pen.trace(mark.points, mark.closed), None, pen.colour(mark.paint), width, dash)]
        case Polygon():
            data = pen.trace(mark.points, closed=True)
        case Spot():
            data = circle(pen.at(mark.at), mark.radius * pen.edge)
    return [Path(data, pen.colour(mark.fill), pen.colour(mark.stroke), pen.width(mark.width))]


def _ground(mark: Ground, pen: Pen) -> Iterator[Item]:
    fill = pen.theme.colour(mark.paint)
    border = "".join(pen.trace(loop, closed=True) for loop in rings(mark.cells))
    lines = INK_GRID if pen.theme.is_ink else WHITE if is_dark(fill) else blend(fill, DARK.colour, 0.3)
    yield Path(border, fill)
    yield Path("".join(map(pen.trace, _inner_lines(frozenset(mark.cells)))), None, lines, pen.width(0.018))
    if mark.outline:
        yield Path(border, None, pen.colour(DARK), pen.width(0.05))
    else:
        yield Path(border, None, lines, pen.width(0.018))


@lru_cache(maxsize=64)
def _inner_lines(cells: frozenset[Cell]) -> Sequence[Sequence[XY]]:
    """The edges between the cells, joined into long lines."""
    runs: tuple[dict[Point, Point], ...] = ({}, {}, {})  # for each direction, from a run's end to its start
    for cell in sorted(filter(is_up, cells)):
        top, right, left = corners(cell)
        sides = ((top, left), (top, right), (left, right))
        for run, other, (start, end) in zip(runs, neighbours(cell), sides, strict=True):
            if other in cells:
                run[end] = run.pop(start, start)
    return [(position(start), position(end)) for run in runs for end, start in run.items()]


def _tiles(mark: Tiles, pen: Pen) -> Iterator[Item]:
    fill = pen.theme.colour(mark.paint)
    faces, lines, dots = [], [], []
    for cell in sorted(mark.cells):
        x, y = middle = centre(cell)
        pattern = motif(mark.paint.pattern, is_up(cell), pen.edge < 9)
        faces.append(pen.trace(triangle(is_up(cell), 1 if mark.flush else FACE), True, middle))
        lines += [pen.trace(line, origin=middle) for line in pattern.lines]
        dots += [
            circle(pen.at((x + dx, y + dy)), max(0.045 * pen.edge, pen.width(0))) for dx, dy in pattern.dots
        ]
    rim, width = (blend(fill, BLACK, 0.55), 0.022) if mark.flush else (pen.rim(fill), 0.03)
    yield Path("".join(faces), fill, rim, pen.width(width))
    if lines or dots:
        detail = blend(fill, WHITE, 0.8) if is_dark(fill) else pen.rim(fill)
        yield Path("".join(lines), None, detail, pen.width(0.026))
        yield Path("".join(dots), detail)


def _solid(mark: Solid, pen: Pen) -> Iterator[Item]:
    fill = pen.theme.colour(mark.paint)
    loops = rings(mark.cells)
    gap = min(0.09, max(0.045, 1.2 * HAIRLINE / pen.edge))  # so that small pieces still stand apart
    body = "".join(pen.trace(_shrunk(loop, gap), closed=True) for loop in loops)
    yield Path("".join(pen.trace(loop, closed=True) for loop in loops), WHITE)
    yield Path(body, fill)
    if mark.grid:
        lines = INK_GRID if pen.theme.is_ink else blend(fill, WHITE, 0.7)
        yield Path("".join(map(pen.trace, _short_edges(mark.cells, gap))), None, lines, pen.width(0.018))
    yield Path(body, None, pen.rim(fill), pen.width(0.028))


def _short_edges(cells: Collection[Cell], gap: float) -> Iterator[list[XY]]:
    """The edges between the cells, each stopped where it meets their outline moved inwards by `gap`."""
    present, border = set(cells), {xy for loop in rings(cells) for xy in loop}
    for cell in sorted(filter(is_up, present)):
        for other in neighbours(cell):
            if other in present:
                a, b = (position(point) for point in corners(cell) if point in corners(other))
                yield [
                    towards(end, far, gap / ROW_HEIGHT if end in border else 0)
                    for end, far in ((a, b), (b, a))
                ]


def _shrunk(loop: Sequence[XY], gap: float) -> Iterator[XY]:
    """A loop of unit edges, moved inwards by `gap`."""
    for before, (x, y), after in zip([loop[-1], *loop[:-1]], loop, [*loop[1:], loop[0]], strict=True):
        (ax, ay), (bx, by) = (before[1] - y, x - before[0]), (y - after[1], after[0] - x)
        reach = gap / (1 + ax * bx + ay * by)
        yield x + (ax + bx) * reach, y + (ay + by) * reach


def _own_symbol(mark: Label, symbol: str | Picture, pen: Pen) -> Iterator[Item]:
    """A user's word or picture, on a white disc a little larger than the label."""
    (x, y), radius = pen.at(mark.at), 1.17 * mark.size * pen.edge
    yield Path(circle((x, y), radius), WHITE, pen.colour(DARK), pen.width(0.008))
    if isinstance(symbol, str):
        size = 1.9 * radius / hypot(text_width(symbol, 1, bold=True), 1) / pen.edge
        yield from _label(Label(mark.at, symbol, size, bold=True, angle=mark.angle), pen)
    else:
        share = 0.96 * radius / hypot(symbol.width, symbol.height)
        across, down = share * symbol.width, share * symbol.height
        yield Image(Box(x - across, y - down, 2 * across, 2 * down), symbol, mark.angle)


def _label(mark: Label, pen: Pen) -> Iterator[Item]:
    size = max(mark.size * pen.edge, min(mark.max_size * pen.edge, pen.theme.min_text))
    text, colour = translate(mark.text), pen.theme.colour(mark.paint)
    x, y = pen.at(mark.at)
    along, down = cos(radians(mark.angle)), sin(radians(mark.angle))

    def offset(right: float, below: float) -> XY:
        return x + right * along - below * down, y + right * down + below * along

    yield Text(*offset(0, CAP_HEIGHT * size / 2), text, size, colour, "middle", mark.bold, mark.angle)
    if mark.underline:
        half = 0.4 * text_width(text, size, mark.bold)
        bar = polyline([offset(-half, 0.52 * size), offset(half, 0.52 * size)])
        yield Path(bar, None, colour, pen.width(0.09 * mark.size))
