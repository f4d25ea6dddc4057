"""Pictures as plain data. Lengths are in cell edges; the host chooses the scale, the theme and the page."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from math import cos, radians, sin
from typing import Literal, NamedTuple

from trisolve.base.messages import translate
from trisolve.geometry.grid import ROW_HEIGHT, XY, Cell, position

OUTSIDE_LABEL = 0.55  # the `max_size` of a label beside the board

Pattern = Literal["plain", "rings", "stripes", "hatch", "dots"]


class Paint(NamedTuple):
    """One look in every medium: a `colour`, the grey for the `ink` theme, a pattern, a terminal letter."""

    colour: str
    ink: str = "#ffffff"
    pattern: Pattern = "plain"
    letter: str = ""


DARK = Paint("#1e2733", "#000000")
MUTED = Paint("#5d6b7c", "#444444")
ACCENT = Paint("#c2410c", "#000000")
WHITE = Paint("#ffffff")
PAPER = Paint("#f5f7fa")
SLATE = Paint("#76849a")

_PALETTE = (
    *("#5b9bd5", "#f2a541", "#6cbf84", "#e5707e", "#a98ad6", "#f0d45c"),
    *("#55c2c3", "#d98fc0", "#a9c75f", "#e88b5d", "#8497e0", "#c2a583"),
)
_GREYS = ("#d1d1d1", "#bdbdbd", "#e3e3e3", "#a9a9a9")


def palette(index: int, letter: str = "") -> Paint:
    """One of a dozen paints that sit well together and take dark text. They repeat after that."""
    return Paint(_PALETTE[index % len(_PALETTE)], _GREYS[index % len(_GREYS)], letter=letter)


class Ground(NamedTuple):
    """A board: cells with fine grid lines and a firm outline."""

    cells: Collection[Cell]
    paint: Paint = PAPER
    outline: bool = True
    """Without one, it shades a part of the board under it."""


class Tiles(NamedTuple):
    """Cells that are each a tile of their own, with the paint's pattern.

    `flush` tiles fill their cells and share a quiet rim, which suits a small or crowded picture.
    """

    cells: Collection[Cell]
    paint: Paint
    flush: bool = False


class Solid(NamedTuple):
    """One piece, with a gap round it. With `grid`, its cells show faintly."""

    cells: Collection[Cell]
    paint: Paint
    grid: bool = False


class Label(NamedTuple):
    """Text centred on `at`, `size` high and turned clockwise by `angle` degrees."""

    at: XY
    text: str
    size: float = 0.3
    paint: Paint = DARK
    bold: bool = False
    angle: float = 0
    underline: bool = False
    max_size: float = 0
    """The size that it has room to grow to where it would be too small to read, as in large print."""
    symbol: int = 0
    """The number of the symbol that it shows, from 1, if a user's word or picture may replace it."""


class Line(NamedTuple):
    points: Sequence[XY]
    paint: Paint = DARK
    width: float = 0.04
    dashed: bool = False
    closed: bool = False


class Polygon(NamedTuple):
    points: Sequence[XY]
    fill: Paint | None = None
    stroke: Paint | None = DARK
    width: float = 0.02
    symbol: int = 0
    """The number of the symbol that it is part of. It is left out where the user has replaced that."""


class Spot(NamedTuple):
    at: XY
    radius: float
    fill: Paint | None = WHITE
    stroke: Paint | None = DARK
    width: float = 0.02


Mark = Ground | Tiles | Solid | Label | Line | Polygon | Spot


class Figure(NamedTuple):
    """Marks drawn in order, with a caption beneath. A caption may have several lines."""

    marks: Sequence[Mark]
    caption: str = ""
    copies: int = 1
    """How many pieces it stands for in a tray. A kit prints that many."""


class Tray(NamedTuple):
    """Pieces shown together."""

    label: str
    figures: Sequence[Figure]

    @property
    def scale(self) -> float:
        """Its share of the board's scale. It is not a field, since plugins unpack a tray as a pair."""
        return 1


@dataclass(frozen=True)
class Scene:
    """A position as it appears on a page."""

    board: Figure
    trays: Sequence[Tray] = ()
    scratch: Sequence[Figure] = ()
    """Small boards to work in."""
    min_edge: float = 5.0
    """The smallest cell edge, in mm, that a person can still solve it at."""


def cells_of(figure: Figure) -> set[Cell]:
    return {cell for mark in figure.marks if isinstance(mark, Ground | Tiles | Solid) for cell in mark.cells}


def bounds(figure: Figure) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of the marks."""
    xs, ys = zip(*([xy for mark in figure.marks for xy in _extremes(mark)] or [(0.0, 0.0)]), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _extremes(mark: Mark) -> Iterator[XY]:
    if isinstance(mark, Line | Polygon):
        yield from mark.points
    elif isinstance(mark, Spot):
        yield from _box(mark.at, mark.radius, mark.radius)
    elif isinstance(mark, Label):
        size = max(mark.size, mark.max_size)
        along, across = 0.31 * size * len(translate(mark.text)), 0.5 * size
        flat, steep = abs(cos(radians(mark.angle))), abs(sin(radians(mark.angle)))
        yield from _box(mark.at, along * flat + across * steep, along * steep + across * flat)
    elif mark.cells:
        rows, columns = zip(*mark.cells, strict=True)
        yield position((min(rows), min(columns) - 1))
        yield position((max(rows) + 1, max(columns) + 1))


def _box(at: XY, half_width: float, half_height: float) -> tuple[XY, XY]:
    return (at[0] - half_width, at[1] - half_height), (at[0] + half_width, at[1] + half_height)


def row_labels(cells: Collection[Cell], size: float = 0.26, gap: float = 0) -> list[Label]:
    """Each row's number, from 1 at the top, left of the row by a further `gap`. Hints name cells by these."""
    starts = dict(sorted(cells, reverse=True))  # the last column of a row to be seen is its first
    return [
        Label(
            (starts[row] / 2 - 0.4 - size - gap, (row + 0.5) * ROW_HEIGHT),
            str(number),
            size,
            MUTED,
            max_size=OUTSIDE_LABEL,
        )
        for number, row in enumerate(sorted(starts), 1)
    ]
