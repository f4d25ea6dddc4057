"""Sheets as SVG."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import sha256
from html import escape

from trisolve.base.messages import current_catalogue, translate
from trisolve.draw.fonts import FONT_FAMILY, Font, advances, bundled_file, is_right_to_left, shown, text_width
from trisolve.draw.glyphs import EM, has_outlines, outline, subset
from trisolve.draw.sheet import Box, Clipped, Image, Item, Path, Sheet, Text, Turned

# Without ligatures, a title shows as it was typed.
_STYLE = (
    'style="font-variant-ligatures:none" '
    'fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round" pointer-events="all"'
)
_colour = lru_cache(maxsize=256)(escape)  # a page repeats a few colours thousands of times


def to_svg(sheet: Sheet, font: Font | None = None, searchable: bool = True) -> str:
    """An SVG that needs no font to be installed. One user unit is one millimetre.

    Letters are drawn as outlines. If it is `searchable`, the same words lie over them as unpainted text.
    """
    return _OutlineWriter(font, searchable).document(sheet, FONT_FAMILY)


def plain_svg(sheet: Sheet, families: str = FONT_FAMILY) -> str:
    """An SVG that leaves the setting of its text to the viewer."""
    return _Writer().document(sheet, families)


class _Writer:
    """An id depends only on what it defines, so several SVGs can share a web page."""

    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}

    def document(self, sheet: Sheet, families: str) -> str:
        body = "".join(self.elements(sheet.items))
        width, height = f"{sheet.width:.7g}", f"{sheet.height:.7g}"
        size = f'width="{sheet.width * sheet.zoom:.7g}mm" height="{sheet.height * sheet.zoom:.7g}mm"'
        language = escape(current_catalogue().locale.replace("_", "-"))
        title = f"<title>{escape(shown(sheet.title))}</title>" if sheet.title else ""
        return (
            '<?xml version="1.0" encoding="utf-8"?>\n'
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'{size} viewBox="0 0 {width} {height}" '
            f'lang="{language}" xml:lang="{language}">{title}<defs>{self.defined()}</defs>'
            f'<rect width="{width}" height="{height}" fill="#ffffff"/>'
            f'<g font-family="{families}" {_STYLE}>{body}</g></svg>\n'
        )

    def defined(self) -> str:
        return "".join(self.definitions.values())

    def text(self, text: Text) -> str:
        return _text(text)

    def elements(self, items: Iterable[Item]) -> Iterator[str]:
        for item in items:
            if isinstance(item, Path) and item.data:
                yield _path(item)
            elif isinstance(item, Text):
                yield self.text(item)
            elif isinstance(item, Image):
                yield self._image(item)
            elif isinstance(item, Clipped):
                yield from self._window(item)
            elif isinstance(item, Turned):
                yield f'<g transform="{_turn(item.angle, *item.about)}">'
                yield from (*self.elements(item.items), "</g>")

    def _window(self, window: Clipped) -> Iterator[str]:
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


class _OutlineWriter(_Writer):
    """A line that cannot be set in outlines stays text, and the SVG holds as much of its font as it needs."""

    def __init__(self, font: Font | None, searchable: bool) -> None:
        super().__init__()
        self.font, self.searchable = font, searchable
        self.kept = ""

    def text(self, text: Text) -> str:
        line = shown(text.text)
        if text.family or not has_outlines(line, text.bold):
            self.kept += line
            return _text(text._replace(family=self.font.family) if self.font else text)
        letters, widths, x = [], advances(text.bold), 0.0
        for character in line:
            if shape := outline(character, text.bold):
                name = f"{'bold' if text.bold else 'g'}{ord(character):x}"
                self.definitions[name] = f'<path id="{name}" d="{shape}"/>'
                letters.append(f'<use xlink:href="#{name}" x="{x * EM:.0f}"/>')
            x += widths[character]
        shift = {"start": 0, "middle": 0.5, "end": 1}[text.anchor] * text_width(line, text.size, text.bold)
        turn = f"{_turn(text.angle, text.x, text.y)} " if text.angle else ""
        place = f"{turn}translate({text.x - shift:.2f} {text.y:.2f}) scale({text.size / EM:.4g})"
        drawn = (
            f'fill="{_colour(text.colour)}" fill-rule="nonzero" transform="{place}">{"".join(letters)}</g>'
        )
        if self.searchable:
            return f"<g {drawn}{_text(text._replace(colour='none'))}"
        return f'<g role="img" aria-label="{escape(line)}" {drawn}'

    def defined(self) -> str:
        if not (self.font and self.kept):
            return super().defined()
        rules = ""
        faces = [("Inter", "400", bundled_file(False)), ("Inter", "700", bundled_file(True))]
        for family, weights, path in [*faces, (_family(self.font.family), "1 999", self.font.path)]:
            address = f"data:font/woff;base64,{b64encode(subset(path, self.kept)).decode()}"
            rules += f"@font-face{{font-family:'{family}';font-weight:{weights};src:url({address})}}"
        return f"<style>{rules}</style>{super().defined()}"


def _place(box: Box) -> str:
    return f'x="{box.x:.2f}" y="{box.y:.2f}" width="{box.width:.2f}" height="{box.height:.2f}"'


def _path(path: Path) -> str:
    stroke = f' stroke="{_colour(path.stroke)}" stroke-width="{path.width:.2f}"' if path.stroke else ""
    dash = f' stroke-dasharray="{path.dash:.2f}"' if path.dash else ""
    return f'<path d="{path.data}" fill="{_colour(path.fill or "none")}"{stroke}{dash}/>'


def _family(name: str) -> str:
    """A font's name, with nothing that could end a quotation in CSS or XML."""
    return re.sub(r"[^\w .+-]", "", name)


def _turn(angle: float, x: float, y: float) -> str:
    return f"rotate({angle:g} {x:.2f} {y:.2f})"


def _text(text: Text) -> str:
    attributes = (
        f'x="{text.x:.2f}" y="{text.y:.2f}" font-size="{text.size:.2f}" fill="{_colour(text.colour)}"'
    )
    if text.anchor != "start":
        attributes += f' text-anchor="{text.anchor}"'
    if text.bold:
        attributes += ' font-weight="bold"'
    if text.family:
        attributes += f" font-family=\"'{_family(text.family)}', {FONT_FAMILY}\""
    if text.angle:
        attributes += f' transform="{_turn(text.angle, text.x, text.y)}"'
    return f"<text {attributes}>{_content(translate(text.text))}</text>"


@lru_cache(maxsize=1024)
def _content(text: str) -> str:
    line = shown(text)
    if is_right_to_left(line):
        line = f"\u202b{line}\u202c"  # not every viewer knows the `direction` attribute
    return escape(line, quote=False)
