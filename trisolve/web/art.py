"""A scene's marks as SVG for the page, drawn by the pen that draws the printed one."""

from collections.abc import Collection, Iterator, Sequence
from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache
from html import escape
from typing import Any

from trisolve.base.text import printable
from trisolve.draw.pen import Pen, draw
from trisolve.draw.sheet import Path, Text
from trisolve.draw.themes import COLOUR, WHITE, rgb
from trisolve.geometry.grid import XY, Cell, cell_at, middle_of
from trisolve.model.scene import Figure, Ground, Label, Mark, Solid, Spot, Tiles, bounds
from trisolve.web.bundle import asset

UNIT = 20  # SVG units to a cell's edge, as in script/grid.js
_HOLE = "#05070a"  # in the dark theme, for ground that is dark on paper


def markup(
    marks: Sequence[Mark], origin: XY = (0, 0), among: Sequence[Mark] = (), dimmed: bool = False
) -> str:
    """The marks, with `origin` at (0, 0). They are part of the picture `among`, if that is given.

    What lies on the ground gets a second colour for the dark theme. Tiles and pieces keep their own,
    unless they are `dimmed`.
    """
    pen = Pen(-origin[0] * UNIT, -origin[1] * UNIT, UNIT, COLOUR)
    tiled = {cell for mark in among or marks if isinstance(mark, Tiles | Solid) for cell in mark.cells}
    return "".join(
        element for mark in marks for element in _elements(mark, pen, dimmed or _is_on_ground(mark, tiled))
    )


def picture(marks: Sequence[Mark]) -> str:
    """An SVG file of the marks alone, which follows the reader's theme."""
    box = " ".join(f"{length:g}" for length in view_box(marks))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="art" viewBox="{box}">'
        f"<style>{asset('art.css')}</style>{markup(marks)}</svg>\n"
    )


def sprite(marks: Sequence[Mark], cells: Collection[Cell]) -> dict[str, Any]:
    """A piece's art round its middle. Labels are kept apart, to stay upright when the script turns it."""
    x, y = middle = middle_of(cells)
    labels = [
        [round(mark.at[0] - x, 3), round(mark.at[1] - y, 3), markup([mark], mark.at, marks)]
        for mark in marks
        if isinstance(mark, Label)
    ]
    return {"body": markup([mark for mark in marks if not isinstance(mark, Label)], middle), "labels": labels}


def spot_of(mark: Mark) -> XY:
    """The middle of a mark."""
    if isinstance(mark, Label | Spot):
        return mark.at
    left, top, right, bottom = bounds(Figure([mark]))
    return (left + right) / 2, (top + bottom) / 2


def cell_under(mark: Mark) -> Cell:
    return cell_at(spot_of(mark))


def is_large(mark: Mark) -> bool:
    """Whether a mark is too large to belong to one cell."""
    if isinstance(mark, Label):
        return False
    left, top, right, bottom = bounds(Figure([mark]))
    return max(right - left, bottom - top) > 1.01


def view_box(marks: Sequence[Mark], margin: float = 0.12) -> list[float]:
    """The left, top, width and height of the marks, in SVG units."""
    left, top, right, bottom = bounds(Figure(marks))
    box = left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin
    return [round(length * UNIT, 1) for length in box]


def _is_on_ground(mark: Mark, tiled: Collection[Cell]) -> bool:
    if isinstance(mark, Ground | Tiles | Solid):
        return isinstance(mark, Ground)
    return not tiled or cell_under(mark) not in tiled or is_large(mark)


def _elements(mark: Mark, pen: Pen, themed: bool) -> Iterator[str]:
    for item in draw(Figure([mark]), pen):
        if isinstance(item, Text):
            yield _text(item, f' style="--fill:{_at_night(item.colour)}"' if themed else "")
        elif isinstance(item, Path) and item.data:
            fill = item.fill and _at_night(item.fill)
            if isinstance(mark, Ground) and item.fill and _lightness(item.fill) < 0.35:
                fill = _HOLE
            night = {"fill": fill, "stroke": item.stroke and _at_night(item.stroke)}
            style = ";".join(f"--{name}:{colour}" for name, colour in night.items() if colour)
            is_gap = isinstance(mark, Solid) and item.fill == WHITE
            yield _path(item, f' style="{style}"' if themed or is_gap else "")


def _path(path: Path, style: str) -> str:
    stroke = f' stroke="{escape(path.stroke)}" stroke-width="{path.width:.2f}"' if path.stroke else ""
    dash = f' stroke-dasharray="{path.dash:.2f}"' if path.dash else ""
    return f'<path d="{path.data}" fill="{escape(path.fill or "none")}"{stroke}{dash}{style}/>'


def _text(text: Text, style: str) -> str:
    x, y = f"{text.x:.2f}", f"{text.y:.2f}"
    bold = ' font-weight="700"' if text.bold else ""
    turn = f' transform="rotate({text.angle:g} {x} {y})"' if text.angle else ""
    look = f'font-size="{text.size:.2f}" text-anchor="{text.anchor}" fill="{escape(text.colour)}"'
    return f'<text x="{x}" y="{y}" {look}{bold}{turn}{style}>{escape(printable(text.text))}</text>'


def _hls(colour: str) -> tuple[float, float, float]:
    return rgb_to_hls(*(part / 255 for part in rgb(colour)))


def _lightness(colour: str) -> float:
    return _hls(colour)[1]


@lru_cache(maxsize=256)
def _at_night(colour: str) -> str:
    """The same hue, with light and dark exchanged."""
    hue, lightness, saturation = _hls(colour if colour != WHITE else "#fafbfc")
    parts = hls_to_rgb(hue, min(0.92, 0.2 + 0.62 * (1 - lightness) ** 1.15 / 0.75), 0.8 * saturation)
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)
