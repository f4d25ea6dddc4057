"""How tiles look: ivory with numbers, or in the junior deck with a colour and a symbol at each corner."""

from collections.abc import Sequence
from math import atan2, cos, degrees, pi, sin, tau
from typing import NamedTuple

from trisolve.plugin import (
    DARK,
    WHITE,
    XY,
    Cell,
    Label,
    Mark,
    Paint,
    Polygon,
    Spot,
    Tiles,
    centre,
    corners,
    position,
    towards,
)
from trisolve_triominos.tiles import JOKER, Tile

IVORY = Paint("#fffaf0")
SAND = Paint("#f3d9a4", "#dcdcdc")  # for tiles that should stand out, such as a puzzle's givens
GOLD = Paint("#f7bd2e", "#8a8a8a")
_JOKER = Paint("#e3d7f7")


class _Size(NamedTuple):
    face: float  # the share of its cell that a junior tile's colours fill
    reach: float  # how far a value lies from the middle towards its corner
    number: float
    symbol: float


_INSET, _FLUSH = _Size(0.9, 0.36, 0.21, 0.14), _Size(0.92, 0.37, 0.255, 0.155)
_LARGE_NUMBER = 0.31  # the most that a flush tile has room for, in large print


def _curve(radii: Sequence[float], start: float = 0) -> list[XY]:
    """A loop through evenly spread directions, clockwise from the top."""
    angles = (start + tau * step / len(radii) for step in range(len(radii)))
    return [(radius * sin(angle), -radius * cos(angle)) for radius, angle in zip(radii, angles, strict=True)]


def _heart(t: float) -> XY:
    return sin(t) ** 3, -(13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t) + 3) / 16


class Symbol(NamedTuple):
    """What a junior value looks like. The outline fits a circle of radius about 1."""

    name: str
    paint: Paint
    outline: Sequence[XY]


_STAR = _curve([1.12, 0.58] * 5)
_ARMS = ((-0.4, -0.95), (0.4, -0.95), (0.4, -0.4), (0.95, -0.4), (0.95, 0.4), (0.4, 0.4))
SYMBOLS = {
    1: Symbol("circle", Paint("#4c9be8", "#ffffff", letter="●"), _curve([0.86] * 24)),
    2: Symbol(
        "heart", Paint("#f0616d", "#8f8f8f", letter="♥"), [_heart(tau * step / 28) for step in range(28)]
    ),
    3: Symbol("star", Paint("#ffd23f", "#707070", letter="★"), _STAR),
    4: Symbol("square", Paint("#4fbf7b", "#dedede", letter="■"), _curve([1.0] * 4, pi / 4)),
    5: Symbol("cross", Paint("#a57be0", "#bcbcbc", letter="✚"), [*_ARMS, *((-x, -y) for x, y in _ARMS)]),
}


def tile_marks(
    cell: Cell, tile: Tile, deck: str, paint: Paint = IVORY, radial: bool = False, flush: bool = False
) -> list[Mark]:
    """One tile lying on a cell. Its numbers are upright or, with `radial`, each points at its corner.

    A `flush` tile fills the cell, so its numbers can be read on a smaller page.
    """
    middle = centre(cell)
    if tile == JOKER:
        return _joker_marks(cell, flush)
    marks: list[Mark] = [Tiles([cell], paint, flush)]
    size = _FLUSH if flush else _INSET
    tips = [position(point) for point in corners(cell)]
    for index, (tip, value) in enumerate(zip(tips, tile, strict=True)):
        angle = round(degrees(atan2(tip[0] - middle[0], middle[1] - tip[1]))) if radial else 0
        if deck == "junior":
            kite = [tip, towards(tip, tips[index - 1], 0.5), middle, towards(tip, tips[index - 2], 0.5)]
            kite = [towards(middle, xy, size.face) for xy in kite]
            marks.append(Polygon(kite, SYMBOLS[value].paint, DARK, 0.008))
            marks += symbol_marks(towards(middle, tip, size.reach - 0.02), value, size.symbol, angle)
        else:
            number = number_mark(towards(middle, tip, size.reach), value, size.number, angle)
            marks.append(number._replace(max_size=_LARGE_NUMBER) if flush else number)
    return marks


def number_mark(at: XY, value: int, size: float, angle: float = 0, paint: Paint = DARK) -> Label:
    """A value. 6 and 9 stand on a bar, so that neither can be read as the other however it is turned."""
    return Label(at, str(value), size, paint, bold=True, angle=angle, underline=value in (6, 9))


def symbol_marks(at: XY, value: int, radius: float, angle: float = 0, paint: Paint = WHITE) -> list[Mark]:
    """A junior value's symbol, with its number inside."""
    shape = Polygon(
        _placed(SYMBOLS[value].outline, at, radius, angle), paint, DARK, radius * 0.08, symbol=value
    )
    return [
        shape,
        number_mark(at, value, radius * 0.96, angle)._replace(symbol=value, max_size=1.35 * radius),
    ]


def _joker_marks(cell: Cell, flush: bool) -> list[Mark]:
    """A grinning face, which is like none of the symbols and needs no reading."""
    x, y = middle = centre(cell)
    reach, size = (0.52, _FLUSH.number) if flush else (0.47, 0.16)
    grin = [(x + 0.1 * cos(pi * step / 10), y + 0.02 + 0.09 * sin(pi * step / 10)) for step in range(11)]
    return [
        Tiles([cell], _JOKER, flush),
        Spot(middle, 0.16, GOLD._replace(ink="#ffffff"), DARK, 0.015),
        *(Spot((x + side, y - 0.05), 0.024, DARK, None) for side in (-0.06, 0.06)),
        Polygon(grin, DARK, None),
        *(Label(towards(middle, position(point), reach), "?", size, bold=True) for point in corners(cell)),
    ]


def _placed(outline: Sequence[XY], at: XY, scale: float, angle: float) -> list[XY]:
    along, across = scale * cos(angle * pi / 180), scale * sin(angle * pi / 180)
    return [(at[0] + x * along - y * across, at[1] + x * across + y * along) for x, y in outline]
