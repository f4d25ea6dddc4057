"""Sheets as SVG."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from html import escape

from trisolve.base.messages import current_catalogue, translate
from trisolve.base.text import printable
from trisolve.draw.fonts import FONT_FAMILY, is_right_to_left
from trisolve.draw.sheet import Box, Image, Item, Path, Sheet, Text, Window

# Without ligatures, a title shows as it was typed.
_STYLE = (
    f'font-family="{FONT_FAMILY}" style="font-variant-ligatures:none" '
    'fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round"'
)


def to_svg(sheet: Sheet) -> str:
    """One user unit is one millimetre, so the page prints at true size."""
    writer = _Writer()
    body = "".join(writer.elements(sheet.items))
    width, height = f"{sheet.width:g}", f"{sheet.height:g}"
    language = escape(current_catalogue().locale.replace("_", "-"))
    title = f"<title>{_content(sheet.title)}</title>" if sheet.title else ""
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" '
        f'lang="{language}" xml:lang="{language}">{title}<defs>{"".join(writer.definitions.values())}</defs>'
        f'<rect width="{width}" height="{height}" fill="#ffffff"/><g {_STYLE}>{body}</g></svg>\n'
    )


class _Writer:
    """An id depends only on what it defines, so several SVGs can share a web page."""

    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}

    def elements(self, items: Iterable[Item]) -> Iterator[str]:
        for item in items:
            if isinstance(item, Path) and item.data:
                yield _path(item)
            elif isinstance(item, Text):
                yield _text(item)
            elif isinstance(item, Image):
                yield self._image(item)
            elif isinstance(item, Window):
                yield from self._window(item)

    def _window(self, window: Window) -> Iterator[str]:
        name = "window-" + "-".join(f"{length:.2f}" for length in window.box)
        self.definitions[name] = f'<clipPath id="{name}"><rect {_place(window.box)}/></clipPath>'
        yield f'<g clip-path="url(#{name})">'
        yield from self.elements(window.items)
        yield "</g>"

    def _image(self, image: Image) -> str:
        box, picture = image.box, image.picture
        name = f"picture-{sha256(picture.data).hexdigest()[:12]}"
        if name not in self.definitions:
            address = f"data:image/{picture.format};base64,{b64encode(picture.data).decode()}"
            place = _place(Box(-picture.width / 2, -picture.height / 2, picture.width, picture.height))
            self.definitions[name] = f'<image id="{name}" {place} xlink:href="{address}"/>'
        middle = f"{box.middle:.2f} {box.y + box.height / 2:.2f}"
        transform = f"translate({middle}) rotate({image.angle:g}) scale({image.scale:.6g})"
        return f'<use xlink:href="#{name}" transform="{transform}"/>'


def _place(box: Box) -> str:
    return f'x="{box.x:.2f}" y="{box.y:.2f}" width="{box.width:.2f}" height="{box.height:.2f}"'


def _path(path: Path) -> str:
    stroke = f' stroke="{escape(path.stroke)}" stroke-width="{path.width:.2f}"' if path.stroke else ""
    dash = f' stroke-dasharray="{path.dash:.2f}"' if path.dash else ""
    return f'<path d="{path.data}" fill="{escape(path.fill or "none")}"{stroke}{dash}/>'


def _content(text: str) -> str:
    return escape(printable(translate(text)), quote=False)


def _text(text: Text) -> str:
    attributes = f'x="{text.x:.2f}" y="{text.y:.2f}" font-size="{text.size:.2f}" fill="{escape(text.colour)}"'
    if text.anchor != "start":
        attributes += f' text-anchor="{text.anchor}"'
    if text.bold:
        attributes += ' font-weight="bold"'
    if text.family:
        family = escape(re.sub(r"""['"\\]""", "", text.family))
        attributes += f" font-family=\"'{family}', {FONT_FAMILY}\""
    if text.angle:
        attributes += f' transform="rotate({text.angle:g} {text.x:.2f} {text.y:.2f})"'
    content = _content(text.text)
    if is_right_to_left(translate(text.text)):
        content = f"\u202b{content}\u202c"  # not every viewer knows the `direction` attribute
    return f"<text {attributes}>{content}</text>"
