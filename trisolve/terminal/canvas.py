r"""Figures as characters. Each point of the grid is one character, and a cell is `zoom` lines tall.

   ·
  ╱1╲
 ╱3 2╲
·─────·
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import dist
from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual.color import Color

from trisolve.base.messages import translate
from trisolve.base.text import printable
from trisolve.draw.themes import blend
from trisolve.geometry.grid import (
    ROW_HEIGHT,
    XY,
    Cell,
    Point,
    around,
    cell_at,
    centre,
    corners,
    is_up,
    neighbours,
    position,
)
from trisolve.model.scene import (
    WHITE,
    Figure,
    Ground,
    Label,
    Line,
    Paint,
    Polygon,
    Solid,
    Spot,
    Tiles,
    cells_of,
)

Place = tuple[int, int]  # a line and a column of characters

GRID, RIM, INK, CHALK = "#46536a", "#9fb0c8", "#141a24", "#f4f7fb"
_THICK = 0.08  # a line this wide gets characters of its own, so that it shows without colour


class Glyph(NamedTuple):
    character: str
    colour: str = CHALK
    ground: str | None = None
    bold: bool = False


class Window(NamedTuple):
    top: int
    left: int
    height: int
    width: int


class Canvas:
    def __init__(self, zoom: int, glyphs: dict[Place, Glyph] | None = None) -> None:
        self.zoom = zoom
        self.glyphs = dict(glyphs or {})

    def window(self) -> Window:
        """The smallest that shows everything."""
        ys, xs = zip(*(self.glyphs or [(0, 0)]), strict=True)
        return Window(min(ys), min(xs), max(ys) - min(ys) + 1, max(xs) - min(xs) + 1)

    def text(self, window: Window) -> Text:
        text = Text(no_wrap=True, overflow="crop", end="")
        for y in range(window.top, window.top + window.height):
            for x in range(window.left, window.left + window.width):
                glyph = self.glyphs.get((y, x))
                text.append(*((glyph.character, _style(*glyph[1:])) if glyph else (" ",)))
            text.append("\n")
        return text[:-1]

    def write(self, place: Place, words: str, colour: str = CHALK, bold: bool = False) -> None:
        for step, character in enumerate(printable(words)):
            self.glyphs[place[0], place[1] + step] = Glyph(character, colour, None, bold)

    def stamp(self, place: Place, words: str, colour: str = CHALK, ground: str | None = None) -> None:
        """Centred words, which keep the ground beneath them unless given their own."""
        for step, character in enumerate(printable(words), -((len(words) - 1) // 2)):
            at = place[0], place[1] + step
            under = ground or (self.glyphs[at].ground if at in self.glyphs else None)
            self.glyphs[at] = Glyph(character, colour, under, True)

    def place(self, at: XY) -> Place:
        return round(at[1] / ROW_HEIGHT * self.zoom), round(at[0] * 2 * self.zoom)

    def point(self, point: Point) -> Place:
        return point[0] * self.zoom, point[1] * self.zoom

    def middle(self, cell: Cell) -> Place:
        return self._within(cell, 2 * self.zoom // 3, 0)

    def corner(self, cell: Cell, index: int) -> Place:
        """The smallest cells have no room inside, so their corners are written on the points."""
        if self.zoom == 2:
            return self.point(corners(cell)[index])
        side = corners(cell)[index][1] - cell[1]
        return self._within(cell, self.zoom - 1 if side else 1, side * (self.zoom - 2))

    def _within(self, cell: Cell, depth: int, across: int) -> Place:
        """So many lines from the cell's tip."""
        y = cell[0] * self.zoom + (depth if is_up(cell) else self.zoom - depth)
        return y, cell[1] * self.zoom + across

    def fill(self, cell: Cell, colour: str | None) -> None:
        for depth in range(1, self.zoom):
            for across in range(1 - depth, depth):
                self.glyphs[self._within(cell, depth, across)] = Glyph(" ", ground=colour)

    def edge(self, a: Point, b: Point, glyph: Glyph, strokes: str = "─╲╱") -> None:
        """The characters between two points. A glyph with no character takes the edge's own."""
        (y, x), (end_y, end_x) = sorted((self.point(a), self.point(b)))
        down, right = int(end_y > y), 1 if end_x > x else -1
        stroke = glyph.character or strokes[0 if not down else 1 if right > 0 else 2]
        for step in range(1, abs(end_x - x)):
            self.glyphs[y + down * step, x + right * step] = glyph._replace(character=stroke)

    def outline(self, cells: Collection[Cell], colour: str, dot: str = "·") -> None:
        for cell in cells:
            for other, a, b in _sides(cell):
                if other not in cells:
                    self.edge(a, b, Glyph("", colour, bold=True))
                    self.glyphs |= {self.point(p): Glyph(dot, colour, bold=True) for p in (a, b) if dot}

    def draw(self, figure: Figure) -> "Canvas":
        areas = [mark for mark in figure.marks if isinstance(mark, Ground | Tiles | Solid)]
        ground = cells_of(figure)
        for cell in ground:
            for other, a, b in _sides(cell):
                self.edge(a, b, Glyph("", GRID if other in ground else RIM))
                self.glyphs[self.point(a)] = self.glyphs[self.point(b)] = Glyph("·", RIM)
        self.paint([area for area in areas if not isinstance(area, Ground) or area.paint.letter])
        for mark in figure.marks:
            if isinstance(mark, Line):
                self._line(mark)
            elif isinstance(mark, Spot):
                self._spot(mark)
        for label, tint in tinted_labels(figure):
            self._label(label, tint, ground)
        return self

    def paint(self, areas: Sequence[Ground | Tiles | Solid], strength: float = 0.24) -> None:
        """Bright lines round a faint wash. A strong one would show the square shape of the characters."""
        owner = {cell: area for area in areas for cell in area.cells}
        for cell, area in owner.items():
            bright = _bright(area.paint.colour)
            wash = blend(INK, bright, strength * min(1, 0.6 / _lightness(bright)))
            self.fill(cell, wash)
            for other, a, b in _sides(cell):
                beside = owner.get(other)
                if beside is area and isinstance(area, Solid):
                    self.edge(a, b, Glyph(" ", ground=wash))
                elif beside and beside.paint == area.paint and not isinstance(area, Solid):
                    self.edge(a, b, Glyph("", bright, wash))
                else:
                    self.edge(a, b, Glyph("", CHALK if beside else bright, bold=True))
            for point in corners(cell):
                within = all(other in owner and owner[other].paint == area.paint for other in around(point))
                self.glyphs[self.point(point)] = Glyph("·", bright, wash if within else None, True)
            if area.paint.letter:
                self.stamp(self.middle(cell), area.paint.letter, bright)

    def _line(self, line: Line) -> None:
        """Only what runs along the grid can be shown."""
        points = [_point_at(xy) for xy in (*line.points, *line.points[: line.closed])]
        for a, b in pairwise(points):
            if a and b and abs(dist(position(a), position(b)) - 1) < 0.01:
                strokes = "━▚▞" if line.width >= _THICK else "─╲╱"
                self.edge(a, b, Glyph("", _bright(line.paint.colour), bold=True), strokes)

    def _spot(self, spot: Spot) -> None:
        place, hollow = self.place(spot.at), spot.fill in (None, WHITE)
        colour = RIM if hollow or not spot.fill else _bright(spot.fill.colour)
        if _point_at(spot.at) or (spot.radius >= 0.1 and place not in self.glyphs):
            self.glyphs[place] = Glyph("○" if hollow else "●", colour)

    def _label(self, label: Label, tint: Paint | None, ground: Collection[Cell]) -> None:
        cell = cell_at(label.at)
        off_centre, place = dist(centre(cell), label.at), self.place(label.at)
        if off_centre < 0.15:
            place = self.middle(cell)
        elif cell in ground and label.size < 0.3 and off_centre < 0.4:
            index = min(range(3), key=lambda n: dist(position(corners(cell)[n]), label.at))
            place = self.corner(cell, index)
            if not label.text.isalnum() and self.glyphs[place].character.isalnum():
                return  # a wild corner must not hide the value on a shared point
            if tint and tint.letter:
                self.glyphs[self.point(corners(cell)[index])] = Glyph(tint.letter, tint.colour)
        self.stamp(place, translate(label.text), _bright(tint.colour) if tint else CHALK)


def needs_room(figure: Figure) -> bool:
    """Whether it has words that the smallest cells cannot hold."""
    return any(isinstance(m, Label) and (m.size < 0.3 or len(m.text) > 1) for m in figure.marks)


def tinted_labels(figure: Figure) -> Iterator[tuple[Label, Paint | None]]:
    """Each label, with the paint of a polygon that was drawn beneath it just before."""
    patch: Polygon | None = None
    for mark in figure.marks:
        if isinstance(mark, Polygon) and mark.fill not in (None, WHITE):
            patch = mark
        elif isinstance(mark, Label):
            yield mark, patch.fill if patch and _surrounds(patch.points, mark.at) else None
            patch = None


def _surrounds(points: Iterable[XY], at: XY) -> bool:
    return all(
        min(span) < value < max(span) for span, value in zip(zip(*points, strict=True), at, strict=True)
    )


def _sides(cell: Cell) -> Iterator[tuple[Cell, Point, Point]]:
    """Each neighbour, with the ends of the edge between."""
    a, b, c = corners(cell)
    edges = ((a, c), (a, b), (c, b)) if is_up(cell) else ((a, c), (b, c), (a, b))
    return ((other, *ends) for other, ends in zip(neighbours(cell), edges, strict=True))


def _point_at(at: XY) -> Point | None:
    point = round(at[1] / ROW_HEIGHT), round(at[0] * 2)
    return point if sum(point) % 2 == 0 and dist(position(point), at) < 0.01 else None


@cache
def _bright(colour: str) -> str:
    """The colour, made light enough to see on the dark screen."""
    lightness = _lightness(colour)
    return blend(colour, "#ffffff", max(0.0, (0.58 - lightness) / (1.001 - lightness)))


@cache
def _lightness(colour: str) -> float:
    return Color.parse(colour).brightness


@cache
def _style(colour: str, ground: str | None, bold: bool) -> Style:
    return Style(color=colour, bgcolor=ground, bold=bold)
