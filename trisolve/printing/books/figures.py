"""The pictures in lessons, hints and answers: their size, and a step's picture with its words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from trisolve.api.puzzle import Puzzle
from trisolve.api.rendering import step_picture
from trisolve.draw.blocks import Block, space, stack
from trisolve.draw.layout import Measured, Style, largest_picture, legible_edge, measure, picture
from trisolve.draw.sheet import Box, Item
from trisolve.model.deductions import Deduction
from trisolve.model.scene import ACCENT
from trisolve.printing.books.design import TEXT, Design
from trisolve.printing.books.pages import Row

_EDGES = 4.0, 10.0  # the least and the most for a cell, unless its labels need more
_GROWTH = 1.25  # the most by which a picture grows just to make its labels easy to read
_LARGE_PRINT = 1.35  # for cells, on top of the scale of its type
_STEP_WIDTH = 52.0  # of a step's board on A4
_NARROWEST = 12  # the ems that words need beside a picture
_GAP = 5.0


def readable_edge(design: Design, frame: Measured, width: float, room: Box) -> float:
    """The cell edge that makes a figure about this wide on A4, and legible if room allows."""
    return largest_picture(frame, room, design.reading_theme, _wanted_edge(design, frame, width))


def _wanted_edge(design: Design, frame: Measured, width: float) -> float:
    size, (least, most) = max(frame.extent.width, frame.extent.height, 1), _EDGES
    edge = design.letters.scale * max(least, min(most, width / size))
    edge *= _LARGE_PRINT if design.book.large_print else 1
    easy, legible = (
        legible_edge([frame.figure], theme) for theme in (design.reading_theme, design.letters.theme)
    )
    return max(edge, legible, min(easy, _GROWTH * edge))


def step_rows(
    design: Design, puzzle: Puzzle, steps: Callable[[], Sequence[Deduction]], title: str, gap: float
) -> list[Row]:
    """The last of the steps, with its reason beside its picture or, if that would squeeze it, above."""
    letters, width, reason = design.letters, design.body.width, steps()[-1].reason
    drawn = _step_block(design, replace(puzzle) if design.is_thick else puzzle, steps())
    if design.is_thick:  # keep only its size: no steps, and nothing that the puzzle would cache
        drawn = drawn._replace(fill=lambda box: _step_block(design, replace(puzzle), steps()).fill(box))
    indent = max(drawn.width, width / 3) + _GAP
    beside = drawn.width and width - indent >= _NARROWEST * letters.size(TEXT)
    room = width - indent if beside else width
    words = stack(
        letters.paragraph(title, room, TEXT, ACCENT, bold=True), letters.paragraph(reason, room, TEXT)
    )
    if not beside:
        return [Row(words, gap, with_next=True), Row(drawn, 2 * letters.scale)]

    def fill(box: Box) -> Iterator[Item]:
        yield from drawn.fill(box._replace(width=indent - _GAP))
        yield from words.fill(box.inset(top=(box.height - words.height) / 2, left=indent))

    return [Row(Block(width, max(drawn.height, words.height), fill), gap)]


def _step_block(design: Design, puzzle: Puzzle, steps: Sequence[Deduction]) -> Block:
    """The small boards of its ways go beside the main one, or below it, or else are left out."""
    *earlier, step = steps
    theme, room = design.reading_theme, design.body.inset(top=design.body.height / 5)
    alone = measure(step_picture(puzzle, earlier, replace(step, ways=())))
    edge = readable_edge(design, alone, _STEP_WIDTH, room)
    for below in (False, True) if step.ways else ():
        frame = measure(step_picture(puzzle, earlier, step, below=below))
        least = legible_edge([frame.figure], design.letters.theme)
        if (fitted := largest_picture(frame, room, theme, max(edge, least))) >= max(least, 0.75 * edge):
            return picture(frame, Style(fitted, theme))
    if design.strict and edge < legible_edge([alone.figure], design.letters.theme):
        return _focus_block(design, puzzle, step, room)
    return picture(alone, Style(edge, theme))


def _focus_block(design: Design, puzzle: Puzzle, step: Deduction, room: Box) -> Block:
    """Where pencil marks would be too small to print, just the place. The words name it too."""
    focus = measure(step_picture(puzzle, (), step, focus_only=True))
    edge = readable_edge(design, focus, _STEP_WIDTH, room)
    if edge < legible_edge([focus.figure], design.letters.theme):
        return space()
    return picture(focus, Style(edge, design.reading_theme))
