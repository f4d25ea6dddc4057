"""Sheets as SVG. This is the only module that knows svgwrite."""

import re
from collections.abc import Iterable
from typing import Any

from trisolve.base.text import printable
from trisolve.draw.fonts import FONT_FAMILY
from trisolve.draw.sheet import Item, Path, Sheet, Text, Window

_QUOTING = r"""['"\\]"""


def to_svg(sheet: Sheet) -> str:
    """One user unit is one millimetre, so the page prints at true size."""
    from svgwrite import Drawing

    width, height = f"{sheet.width:g}", f"{sheet.height:g}"
    drawing = Drawing(size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False)
    if sheet.title:
        drawing.set_desc(title=printable(sheet.title))
    drawing.add(drawing.rect((0, 0), (width, height), fill="#ffffff"))
    style = {"stroke_linecap": "round", "stroke_linejoin": "round", "fill_rule": "evenodd"}
    style["style"] = "font-variant-ligatures:none"  # so that a title shows as it was typed
    _add(sheet.items, drawing.add(drawing.g(font_family=FONT_FAMILY, **style)), drawing)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{drawing.tostring()}\n'


def _add(items: Iterable[Item], group: Any, drawing: Any) -> None:
    for item in items:
        if isinstance(item, Text):
            group.add(drawing.text(printable(item.text), **_text_attributes(item)))
        elif isinstance(item, Path) and item.data:
            group.add(drawing.path(item.data, **_path_attributes(item)))
        elif isinstance(item, Window):
            name = f"window-{len(drawing.defs.elements)}"
            x, y, width, height = (f"{length:.2f}" for length in item.box)
            drawing.defs.add(drawing.clipPath(id=name)).add(drawing.rect((x, y), (width, height)))
            _add(item.items, group.add(drawing.g(clip_path=f"url(#{name})")), drawing)


def _path_attributes(path: Path) -> dict[str, Any]:
    attributes = {"fill": path.fill or "none"}
    if path.stroke:
        attributes |= {"stroke": path.stroke, "stroke_width": f"{path.width:.2f}"}
    if path.dash:
        attributes["stroke_dasharray"] = f"{path.dash:.2f}"
    return attributes


def _text_attributes(text: Text) -> dict[str, Any]:
    x, y = f"{text.x:.2f}", f"{text.y:.2f}"
    attributes = {"x": [x], "y": [y], "font_size": f"{text.size:.2f}", "fill": text.colour}
    if text.anchor != "start":
        attributes["text_anchor"] = text.anchor
    if text.bold:
        attributes["font_weight"] = "bold"
    if text.family:
        attributes["font_family"] = f"'{re.sub(_QUOTING, '', text.family)}', {FONT_FAMILY}"
    if text.angle:
        attributes["transform"] = f"rotate({text.angle:g} {x} {y})"
    return attributes
