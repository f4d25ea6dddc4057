"""The how-to-play pages: a kind's rules, and its techniques at work in examples."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import inf

from trisolve.base.messages import msg, paragraph
from trisolve.draw.blocks import Block
from trisolve.draw.layout import SceneLayout, compose, largest
from trisolve.draw.sheet import Box
from trisolve.model.deductions import Technique
from trisolve.printing.books.answers import answer_frames, frame_blocks, frame_rows
from trisolve.printing.books.design import TEXT, Design
from trisolve.printing.books.entries import dotted
from trisolve.printing.books.examples import Example, Lesson
from trisolve.printing.books.figures import step_rows
from trisolve.printing.books.pages import Page, Row, stacked
from trisolve.printing.books.room import halves
from trisolve.printing.books.rules import own_rules

_GAP = 6.0
_MOST_EDGE = 13.0  # of an example's cells
_TALLEST = 0.5  # the share of a page for an example, unless it needs more


def lesson_title(lesson: Lesson) -> str:
    return msg("How to play {kind}", kind=lesson.kind.title)


def lesson_pages(design: Design, lesson: Lesson, rules: Sequence[str], vary: bool) -> list[Page]:
    """`rules` are the sentences that always hold. If others `vary`, the puzzles give them."""
    gap, title = _GAP * design.letters.scale, lesson_title(lesson)
    note = msg("Read the lines above each puzzle too: they give any further rules.") if vary else ""
    rows = [
        Row(design.heading(msg("How to play"), lesson.kind.title, title), 0, [("lesson", lesson.kind.name)]),
        *design.prose(paragraph(*rules), 0.7 * gap),
        *design.prose(note, gap / 3),
    ]
    for example in lesson.examples:
        name = msg("A worked example") if example is lesson.examples[0] else msg("Another example")
        own = own_rules(example.puzzle, rules)
        head = [_subheading(design, name, 5.2), *_kept(design.prose(own, 0))]
        used = stacked(design.pour(title, rows)[-1].rows).height
        rows += [*head, *_example_rows(design, example, stacked(head).height, design.body.height - used)]
        rows += _solution_rows(design, example) if example is lesson.examples[0] else ()
    for technique in lesson.others:
        rows += _technique_rows(design, technique)
    return design.pour(title, rows)


def _subheading(design: Design, words: str, size: float) -> Row:
    letters = design.letters
    return Row(
        letters.paragraph(words, design.body.width, size, bold=True), _GAP * letters.scale, with_next=True
    )


def _kept(rows: Sequence[Row]) -> list[Row]:
    return [row._replace(with_next=True) for row in rows]


def _technique_rows(design: Design, technique: Technique) -> list[Row]:
    return [_subheading(design, technique.title, 1.1 * TEXT), *design.prose(technique.lesson, 0)]


def _example_rows(design: Design, example: Example, head: float, spare: float) -> Iterator[Row]:
    """The puzzle, in the `spare` height of this page if it can be, and then its steps."""
    puzzle, gap, body = example.puzzle, _GAP * design.letters.scale, design.body
    layout = SceneLayout(replace(puzzle.scene(), scratch=()), design.letters.theme)
    whole = body.inset(top=head + gap / 2)
    for part in [layout] if layout.fits(whole, strict=True) or not layout.trays else halves(layout):
        yield Row(_scene_block(design, part, whole, spare - head - gap / 2), gap / 2)
    taught = set()
    for number, technique in example.shown.items():
        title = msg("Step {number}", number=number + 1)
        if technique.name in taught:
            title = dotted(title, technique.title)
        else:
            yield from _kept(_technique_rows(design, technique))
        taught.add(technique.name)
        yield from step_rows(design, puzzle, partial(example.up_to, number), title, 0.7 * gap)


def _solution_rows(design: Design, example: Example) -> Iterator[Row]:
    yield _subheading(design, msg("The solution"), 1.1 * TEXT)
    frames = answer_frames(design, example.puzzle, example.moves)
    yield from frame_rows(design, frame_blocks(design, lambda: frames))


def _scene_block(design: Design, layout: SceneLayout, whole: Box, spare: float) -> Block:
    theme = design.letters.theme

    def block(edge: float) -> Block:
        options = (layout.block(whole.width, beside, edge) for beside in layout.sides)
        height = min((option.height for option in options if option.width <= whole.width), default=inf)
        return Block(0, min(height, whole.height), lambda box: compose(layout, box, theme, edge).items)

    least, height = layout.legible_edge, _TALLEST * design.body.height
    room = whole._replace(height=min(height, spare) if block(least).height <= spare else height)
    return block(largest(block, room, least, max(least, _MOST_EDGE)))
