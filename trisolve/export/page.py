"""One puzzle, or its solution, on a sheet of its own."""

from collections.abc import Sequence
from typing import NamedTuple

from trisolve.export.fonts import fit_text, text_width, wrap
from trisolve.export.layout import RULE, compose, storyboard
from trisolve.export.pen import themed
from trisolve.export.sheet import PAPERS, SMALL_TEXT, Box, Item, Path, Sheet, Text, polyline
from trisolve.grid import ROW_HEIGHT
from trisolve.results import LEVELS
from trisolve.scene import ACCENT, DARK, MUTED, Figure, Scene
from trisolve.words import printable


class Heading(NamedTuple):
    """The words round the picture."""

    title: str
    level: str | None = None
    text: str = ""
    footer: str = ""


def puzzle_page(heading: Heading, scene: Scene, paper: str = "a4", theme: str = "colour") -> Sheet:
    items, box = _frame(heading, paper, theme)
    return Sheet(*PAPERS[paper], items + compose(scene, box, theme).items, heading.title)


def frames_page(
    heading: Heading, frames: Sequence[Figure], paper: str = "a4", theme: str = "colour"
) -> Sheet:
    items, box = _frame(heading, paper, theme)
    return Sheet(*PAPERS[paper], items + storyboard(frames, box, theme).items, heading.title)


def level_badge(
    level: str, right: float, baseline: float, size: float, theme: str
) -> tuple[list[Item], float]:
    """The level's name and five triangles, filled up to it, ending at `right`. Also gives its width."""
    accent, side = themed(ACCENT, theme), 0.92 * size
    left = right - side * (1.25 * len(LEVELS) - 0.25)
    name = level.capitalize()
    items: list[Item] = [Text(left - 0.55 * size, baseline, name, size, themed(DARK, theme), "end", True)]
    for rank in range(len(LEVELS)):
        x = left + rank * 1.25 * side
        tips = [(x, baseline), (x + side / 2, baseline - side * ROW_HEIGHT), (x + side, baseline)]
        items.append(
            Path(polyline(tips, closed=True), accent if rank <= LEVELS.index(level) else None, accent)
        )
    return items, right - left + 0.55 * size + text_width(name, size, bold=True)


def _frame(heading: Heading, paper: str, theme: str) -> tuple[list[Item], Box]:
    """The heading and the footer, and the room that is left between them."""
    width, height = PAPERS[paper]
    margin, scale = width / 14, (width / 210) ** 0.6
    box = Box(0, 0, width, height).inset(margin, margin, margin, margin)
    dark, muted = themed(DARK, theme), themed(MUTED, theme)
    y = box.y + 6.5 * scale
    items, taken = (
        level_badge(heading.level, box.right, y, 4.2 * scale, theme) if heading.level else ([], 0.0)
    )
    lines, size = fit_text(printable(heading.title), box.width - taken - 5, 8.5 * scale, 4.6 * scale, 3, True)
    items += [Text(box.x, y + 1.25 * size * n, line, size, dark, bold=True) for n, line in enumerate(lines)]
    y += 1.25 * size * (len(lines) - 1) + 3.6 * scale
    items.append(Path(polyline([(box.x, y), (box.right, y)]), None, themed(RULE, theme), 0.4))
    size = 3.3 * scale
    y += 0.4 * size
    for line in wrap(heading.text, box.width, size) if heading.text else ():
        y += 1.42 * size
        items.append(Text(box.x, y, line, size, dark))
    foot = box.bottom + 2
    items += [Text(box.x, foot, heading.footer, SMALL_TEXT, muted)] if heading.footer else []
    items.append(Text(box.right, foot, "Made with Trisolve", SMALL_TEXT, muted, "end"))
    return items, box.inset(top=y - box.y + 6 * scale, bottom=5)
