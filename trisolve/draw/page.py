"""One puzzle, or its solution, on a sheet of its own."""

from collections.abc import Sequence
from typing import NamedTuple

from trisolve.base.messages import msg
from trisolve.draw.blocks import stack
from trisolve.draw.fonts import Font
from trisolve.draw.layout import compose, storyboard
from trisolve.draw.lettering import Lettering
from trisolve.draw.sheet import SMALL_TEXT, Box, Item, Sheet, paper_size
from trisolve.draw.themes import Theme, theme_named
from trisolve.model.scene import MUTED, Figure, Scene


class Heading(NamedTuple):
    """The words round the picture."""

    title: str
    level: str | None = None
    text: str = ""
    footer: str = ""


def puzzle_page(
    heading: Heading, scene: Scene, paper: str = "a4", theme: str | Theme = "colour", font: Font | None = None
) -> Sheet:
    items, box = _frame(heading, paper, theme, font)
    return Sheet(*paper_size(paper), items + compose(scene, box, theme_named(theme)).items, heading.title)


def step_page(heading: Heading, scene: Scene, paper: str, theme: Theme) -> Sheet:
    """The reason and the board are what matter, so the text is larger and the trays are smaller."""
    items, box = _frame(heading, paper, theme, None, 4.6)
    return Sheet(
        *paper_size(paper), items + compose(scene, box, theme, small_trays=True).items, heading.title
    )


def frames_page(
    heading: Heading,
    frames: Sequence[Figure],
    paper: str = "a4",
    theme: str | Theme = "colour",
    font: Font | None = None,
    first: float = 1,
) -> Sheet:
    items, box = _frame(heading, paper, theme, font)
    return Sheet(
        *paper_size(paper),
        items + storyboard(frames, box, theme_named(theme), first=first).items,
        heading.title,
    )


def _frame(
    heading: Heading, paper: str, theme: str | Theme, font: Font | None, text_size: float = 3.6
) -> tuple[list[Item], Box]:
    """The heading and the footer, and the room that is left between them."""
    width, height = paper_size(paper)
    margin, letters = max(9, min(width, height) / 14), Lettering.on(min(width, height), theme, font)
    box = Box(0, 0, width, height).inset(margin - 2, margin, margin, margin)
    badge = letters.badge(heading.level, 4.2)
    title = letters.title(heading.title, box.width - badge.width - 5, (8.5, 4.6), 3)
    words = letters.paragraph(heading.text, box.width, text_size)
    head = stack(title, letters.space(1.5), letters.rule(weight=0.4), letters.space(2), words)
    items = [*head.fill(box), *badge.fill(box._replace(height=min(0.8 * title.height, letters.size(8.5))))]
    foot = box.bottom + 2
    items += [letters.text(box.x, foot, heading.footer, SMALL_TEXT, MUTED)] if heading.footer else []
    items.append(letters.text(box.right, foot, msg("Made with Trisolve"), SMALL_TEXT, MUTED, "end"))
    return items, box.inset(top=head.height + 5 * letters.scale, bottom=5)
