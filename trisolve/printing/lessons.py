"""How to play each kind: its rules, and a worked example that is not one of the book's puzzles."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from trisolve.batch import generate_many
from trisolve.errors import BadInput, GaveUp
from trisolve.export.blocks import Block, abreast, stack
from trisolve.export.layout import Position, Style, compose, largest, legible_edge, measure, picture
from trisolve.export.sheet import Box
from trisolve.kinds import Kind
from trisolve.printing.entries import sentences
from trisolve.printing.pages import Design, Page, Row
from trisolve.problems import Moves
from trisolve.puzzle import Puzzle
from trisolve.results import LEVELS
from trisolve.scene import ACCENT, MUTED, Figure
from trisolve.solving import answer, explain
from trisolve.watch import OnProgress

_SEED = 1  # the example depends on no book's seed, so a saved book keeps it
_MOST_STEPS = 4
_GAP = 6.0


class Step(NamedTuple):
    title: str
    figure: Figure
    reason: str


class Lesson(NamedTuple):
    kind: Kind[Any]
    example: Puzzle | None
    steps: Sequence[Step] = ()


def lesson_for(puzzles: Sequence[Puzzle], progress: OnProgress | None) -> Lesson:
    """The lesson for puzzles of one kind, with an example from the lowest level that has one to spare."""
    kind = puzzles[0].kind
    for level in LEVELS:
        try:
            [example] = generate_many(
                kind.name, level, count=1, seed=_SEED, exclude=puzzles, progress=progress
            )
        except (GaveUp, BadInput):
            continue
        return Lesson(kind, example, list(_steps(example)))
    return Lesson(kind, None)


def _steps(example: Puzzle) -> Iterator[Step]:
    try:
        hints = [hint for hint in explain(example) if hint.move]
        moves, reasons = tuple(hint.move for hint in hints if hint.move), [hint.reason for hint in hints]
    except (GaveUp, BadInput):  # a kind with raw constraints has no reasons to give
        moves, reasons = answer(example), []

    def after(played: Moves) -> Figure:
        frames = example.storyboard(played)
        return (frames[-1] if frames else example.scene(played).board)._replace(caption="")

    shown = len(reasons) if len(reasons) <= _MOST_STEPS else _MOST_STEPS - 1
    for number, reason in enumerate(reasons[:shown], 1):
        yield Step(f"Step {number}", after(moves[:number]), reason)
    if shown < len(moves):
        yield Step("The solution", after(moves), "Carry on in the same way to the end." if shown else "")


def lesson_pages(design: Design, lesson: Lesson, rules: Collection[str], vary: bool) -> list[Page]:
    """`rules` are the sentences that hold for the whole book. If they `vary`, the puzzles say the rest."""
    letters, width, title = design.letters, design.body.width, f"How to play {lesson.kind.title}"
    words = " ".join(rules) or (lesson.example.rules if lesson.example and not vary else "")
    note = "Read the lines above each puzzle too: they give the rest of its rules." if vary else ""
    rows = [
        Row(design.heading("How to play", lesson.kind.title, title), 0, [f"Lesson {lesson.kind.name}"]),
        Row(letters.paragraph(words, width, 3.8), 5 * letters.scale),
        Row(letters.paragraph(note, width, 3.4, MUTED), 1.5 * letters.scale),
    ]
    if lesson.example:
        own = " ".join(line for line in sentences(lesson.example.rules) if line not in rules)
        head = stack(
            letters.paragraph("A worked example", width, 4.8, bold=True),
            letters.paragraph(own, width, 3.4),
            letters.space(3),
        )
        gap = _GAP * letters.scale
        spare = design.body.height - sum(row.gap + row.block.height for row in rows) - gap - head.height
        rows += _example_rows(design, lesson.example, lesson.steps, head, spare)
    return design.pour(title, rows)


def _example_rows(
    design: Design, example: Puzzle, steps: Sequence[Step], head: Block, spare: float
) -> list[Row]:
    """The puzzle and its steps, as large as the rest of the page allows, or else running on to the next."""
    theme, width, gap = design.letters.theme, design.body.width, _GAP * design.letters.scale
    scene = replace(example.scene(), scratch=())
    position = Position(scene, theme)

    def rows(edge: float) -> list[Block]:
        large = max(position.min_edge, 1.25 * edge)
        options = [position.block(width, beside, large) for beside in position.sides]
        height = min(min((o.height for o in options if o.width <= width), default=1e6), tallest)
        start = Block(0, height, lambda box: compose(scene, box, theme, large).items)
        lines = min((_step_lines(design, steps, edge, across) for across in (4, 3, 2, 1)), key=_height)
        return [start, *lines]

    def whole(edge: float) -> Block:
        blocks = rows(edge)
        return Block(0, sum(block.height + gap for block in blocks) - gap, lambda box: ())

    tallest = design.body.height - head.height
    least = max(4.0, legible_edge(step.figure for step in steps))
    start, *lines = rows(largest(whole, Box(0, 0, width, spare), least, max(least, 16)))
    return [Row(stack(head, start), gap), *(Row(line, gap) for line in lines)]


def _step_lines(design: Design, steps: Sequence[Step], edge: float, across: int) -> list[Block]:
    letters, gap = design.letters, _GAP * design.letters.scale
    across = max(1, min(across, len(steps)))
    width = (design.body.width + gap) / across - gap
    frames = [measure(step.figure) for step in steps]
    if across == 1:
        room = design.body.inset(top=design.body.height / 3)
        for frame in frames:
            edge = min(
                edge, room.width / max(frame.extent.width, 1), room.height / max(frame.extent.height, 1)
            )
    elif width < 36 or any(frame.extent.width * edge > width for frame in frames):
        return [Block(0, float("inf"), lambda box: ())]
    blocks = [
        stack(
            picture(frame, Style(edge, letters.theme)),
            letters.space(2),
            letters.paragraph(step.title, width, 3.4, ACCENT, "middle", bold=True),
            letters.paragraph(step.reason, width, 3.1, anchor="middle"),
        )
        for step, frame in zip(steps, frames, strict=True)
    ]
    lines = [blocks[start : start + across] for start in range(0, len(blocks), across)]
    return [abreast(line, across, gap) for line in lines]


def _height(blocks: Sequence[Block]) -> float:
    return sum(block.height for block in blocks)
