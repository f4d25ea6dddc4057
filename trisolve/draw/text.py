"""Figures as line drawings for the terminal, in plain ASCII with optional colour."""

from collections.abc import Collection, Iterable
from itertools import zip_longest
from math import dist, floor

from trisolve.base.messages import translate
from trisolve.base.text import printable
from trisolve.geometry.grid import ROW_HEIGHT, XY, Cell, Point, centre, corners, is_up, neighbours, position
from trisolve.model.scene import OUTSIDE_LABEL, WHITE, Figure, Ground, Label, Line, Scene, Solid, Spot, Tiles

_Character = tuple[str, str | None]  # a character and its colour
Rows = list[list[_Character]]
_BLANK: _Character = (" ", None)


class _Canvas:
    """A cell is `zoom` lines tall and twice that many characters wide."""

    def __init__(self, zoom: int) -> None:
        self.zoom = zoom
        self.glyphs: dict[tuple[int, int], _Character] = {}

    def edges(self, cells: Collection[Cell], inner: bool) -> None:
        """Draw round the cells, and draw or rub out the edges between them."""
        present = set(cells)
        for cell in cells:
            a, b, c = corners(cell)
            sides = ((a, c), (a, b), (c, b)) if is_up(cell) else ((a, c), (b, c), (a, b))
            for other, side in zip(neighbours(cell), sides, strict=True):
                stroke, places = self._along(*side)
                for place in places:
                    now = self.glyphs.get(place, _BLANK)[0]
                    if other in present and not inner:
                        if now == stroke:
                            del self.glyphs[place]
                    elif now in " _":
                        self.glyphs[place] = stroke, None

    def heavy_line(self, line: Line) -> None:
        """Only a line along one edge of the grid can be shown."""
        ends = sorted((round(y / ROW_HEIGHT), round(2 * x)) for x, y in line.points)
        on_grid = all(min(dist(xy, position(end)) for end in ends) < 1e-6 for xy in line.points)
        if len(ends) == 2 and on_grid and abs(dist(*line.points) - 1) < 1e-6:
            self.glyphs.update(dict.fromkeys(self._along(*ends)[1], ("#", None)))

    def _along(self, start: Point, end: Point) -> tuple[str, list[tuple[int, int]]]:
        """The character and the places of an edge, given from its top or its left."""
        y, x, zoom = start[0] * self.zoom, start[1] * self.zoom, self.zoom
        if start[0] == end[0]:
            return "_", [(y - 1, x + step) for step in range(2 * zoom)]
        if end[1] > start[1]:
            return "\\", [(y + step, x + step) for step in range(zoom)]
        return "/", [(y + step, x - 1 - step) for step in range(zoom)]

    def write(self, at: XY, text: str, colour: str | None = None) -> None:
        y, x = (
            floor(at[1] / ROW_HEIGHT * self.zoom - 1e-6),
            round(at[0] * 2 * self.zoom - len(text) / 2 - 0.01),
        )
        for step, character in enumerate(text):
            self.glyphs[y, x + step] = character, colour

    def rows(self) -> Rows:
        if not self.glyphs:
            return []
        ys, xs = zip(*self.glyphs, strict=True)
        columns = range(min(xs), max(xs) + 1)
        return [[self.glyphs.get((y, x), _BLANK) for x in columns] for y in range(min(ys), max(ys) + 1)]


def scene_text(scene: Scene, width: int = 80, colour: bool = False) -> str:
    """The board, then each tray."""
    blocks = [figures_text([scene.board], width, colour)]
    for tray in scene.trays:
        if tray.figures:
            blocks.append(f"{printable(translate(tray.label))}\n{figures_text(tray.figures, width, colour)}")
    return "\n\n".join(blocks)


def figures_text(figures: Iterable[Figure], width: int = 80, colour: bool = False) -> str:
    """Figures side by side, in as many bands as the width calls for."""
    bands: list[list[Rows]] = []
    used = width
    for block in filter(None, map(_block, figures)):
        if used + len(block[0]) > width:
            bands.append([])
            used = 0
        bands[-1].append(block)
        used += len(block[0]) + 3
    return "\n\n".join(_band(band, colour) for band in bands)


def _band(blocks: list[Rows], colour: bool) -> str:
    lines = []
    for rows in zip_longest(*map(reversed, blocks)):
        parts = [row or [_BLANK] * len(block[0]) for row, block in zip(rows, blocks, strict=True)]
        lines.append("   ".join("".join(_tinted(glyph, colour) for glyph in part) for part in parts).rstrip())
    return "\n".join(reversed(lines))


def _tinted(glyph: _Character, colour: bool) -> str:
    character, tint = glyph
    if not colour or tint is None:
        return character
    red, green, blue = (round(int(tint[i : i + 2], 16) / 51) for i in (1, 3, 5))
    return f"\x1b[1;38;5;{16 + 36 * red + 6 * green + blue}m{character}\x1b[0m"


def _block(figure: Figure) -> Rows:
    """The figure and its caption, as rows of one length."""
    marks = figure.marks
    labels = [mark for mark in marks if isinstance(mark, Label)]
    areas = [mark for mark in marks if isinstance(mark, Ground | Tiles | Solid)]
    inside = [label for label in labels if label.max_size < OUTSIDE_LABEL]  # row numbers need no room
    canvas = _Canvas(5 if any(label.size < 0.3 for label in inside) else 3 if inside else 2)
    for area in areas:
        canvas.edges(area.cells, inner=not isinstance(area, Solid))
    for area in areas:
        if letter := area.paint.letter:
            for cell in area.cells:
                canvas.write(centre(cell), letter * 2, area.paint.colour if letter.isalpha() else None)
    for line in marks:
        if isinstance(line, Line):
            canvas.heavy_line(line)
    for spot in marks:
        if isinstance(spot, Spot) and spot.fill not in (None, WHITE):
            canvas.write(spot.at, "*")
    for label in labels:
        canvas.write(label.at, printable(translate(label.text)))
    caption = translate(figure.caption).splitlines()
    rows = canvas.rows() + [[(c, None) for c in printable(line)] for line in caption]
    width = max(map(len, rows), default=0)
    return [row + [_BLANK] * (width - len(row)) for row in rows]
