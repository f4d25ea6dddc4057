"""Paragraphs, titles, rules and level badges, in one theme and at the size that suits a paper."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from trisolve.base.messages import translate
from trisolve.draw.blocks import Block, space
from trisolve.draw.fonts import Font, fit_text, shown, text_width, wrap
from trisolve.draw.glyphs import has_outlines
from trisolve.draw.layout import RULE
from trisolve.draw.sheet import HAIRLINE, Box, Item, Path, Text, polyline
from trisolve.draw.themes import Theme, theme_named
from trisolve.geometry.grid import ROW_HEIGHT
from trisolve.model.results import LEVEL_NAMES, LEVELS
from trisolve.model.scene import ACCENT, DARK, Paint

Anchor = Literal["start", "middle", "end"]
BODY = 3.5
LEADING = 1.42


class Lettering(NamedTuple):
    """Sizes are given as they are on A4, in millimetres."""

    theme: Theme
    scale: float = 1.0
    font: Font | None = None

    @classmethod
    def on(
        cls,
        page_width: float,
        theme: str | Theme,
        font: Font | None = None,
        *,
        accent: str | None = None,
        min_text: float | None = None,
    ) -> "Lettering":
        look = theme_named(theme)
        look = look._replace(accent=accent or look.accent, min_text=min_text or look.min_text)
        return cls(look, (page_width / 210) ** 0.6, font)

    def size(self, on_a4: float) -> float:
        return max(self.theme.min_text, on_a4 * self.scale)

    def space(self, on_a4: float) -> Block:
        return space(on_a4 * self.scale)

    def colour(self, paint: Paint) -> str:
        return self.theme.colour(paint)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = BODY,
        paint: Paint = DARK,
        anchor: Anchor = "start",
        bold: bool = False,
    ) -> Text:
        return Text(x, y, translate(text), self.size(size), self.colour(paint), anchor, bold)

    def paragraph(
        self,
        text: str,
        width: float,
        size: float = BODY,
        paint: Paint = DARK,
        anchor: Anchor = "start",
        bold: bool = False,
    ) -> Block:
        font = None if has_outlines(shown(text), bold) else self.font
        lines = wrap(text, width, self.size(size), bold, font) if text.strip() else []
        return _lines(lines, Text(0, 0, "", self.size(size), self.colour(paint), anchor, bold), LEADING)

    def title(
        self,
        text: str,
        width: float,
        sizes: tuple[float, float],
        lines: int = 1,
        paint: Paint = DARK,
        anchor: Anchor = "start",
        bold: bool = True,
    ) -> Block:
        """A user's own words, in their font if they gave one, shrunk as far as the second size to fit."""
        if not text.strip():
            return space()
        large, small = (self.size(size) for size in sizes)
        fitted, size = fit_text(text, width, large, small, lines, bold, self.font)
        family = self.font.family if self.font else ""
        return _lines(fitted, Text(0, 0, "", size, self.colour(paint), anchor, bold, family=family), 1.25)

    def rule(self, paint: Paint = RULE, weight: float = HAIRLINE) -> Block:
        def fill(box: Box) -> Iterator[Item]:
            yield Path(polyline([(box.x, box.y), (box.right, box.y)]), None, self.colour(paint), weight)

        return Block(0, weight, fill)

    def badge(self, level: str | None, size: float) -> Block:
        """The level's name and five triangles, filled up to it, standing on the box's bottom right."""
        if level is None:
            return space()
        name, high = LEVEL_NAMES[level], self.size(size)
        marks = self.level_marks(level, 0.92 * high, self.colour(ACCENT))

        def fill(box: Box) -> Iterator[Item]:
            yield self.text(
                box.right - marks.width - 0.55 * high, box.bottom, name, size, anchor="end", bold=True
            )
            yield from marks.fill(box)

        return Block(marks.width + 0.55 * high + text_width(name, high, bold=True), high, fill)

    def level_marks(self, level: str, side: float, colour: str) -> Block:
        width = side * (1.25 * len(LEVELS) - 0.25)

        def fill(box: Box) -> Iterator[Item]:
            for rank in range(len(LEVELS)):
                x, y = box.right - width + rank * 1.25 * side, box.bottom
                tips = [(x, y), (x + side / 2, y - side * ROW_HEIGHT), (x + side, y)]
                yield Path(
                    polyline(tips, closed=True), colour if rank <= LEVELS.index(level) else None, colour
                )

        return Block(width, side * ROW_HEIGHT, fill)


def _lines(lines: Sequence[str], model: Text, leading: float) -> Block:
    def fill(box: Box) -> Iterator[Item]:
        x = {"start": box.x, "middle": box.middle, "end": box.right}[model.anchor]
        for number, line in enumerate(lines):
            yield model._replace(x=x, y=box.y + model.size * (1 + leading * number), text=line)

    return Block(0, model.size * leading * len(lines), fill)
