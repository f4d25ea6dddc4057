"""How to play each kind: its rules, and a worked example that is not one of the book's puzzles."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any, NamedTuple

from trisolve.api.batch import generate_many
from trisolve.api.puzzle import Puzzle
from trisolve.api.solving import answer, explain
from trisolve.base.deadline import Deadline, OnProgress
from trisolve.base.errors import BadInput, GaveUp
from trisolve.base.text import sentences
from trisolve.draw.blocks import Block, abreast, space, stack
from trisolve.draw.layout import (
    Position,
    Style,
    compose,
    largest,
    largest_picture,
    legible_edge,
    measure,
    picture,
)
from trisolve.draw.lettering import LEADING
from trisolve.model.kinds import Kind
from trisolve.model.results import LEVELS
from trisolve.model.scene import ACCENT, MUTED, Figure
from trisolve.printing.books.entries import Entry
from trisolve.printing.books.moves import NARROWEST, explained, last_move, position_after, reason_for
from trisolve.printing.books.pages import Design, Page, Row, stacked
from trisolve.printing.books.rules import own_rules, shared_rules

# Fixed, so that a saved book keeps its example. A seed that people type, such as 1, would make the book's
# own puzzles again, one by one, before it reached a spare one.
_SEED = 7_204_913
_GAP = 6.0
_MOST_LINES = 4.5  # of words in a narrow column
_EDGES = 4.4, 18.0  # the least and the most for a step's picture


class Step(NamedTuple):
    title: str
    figure: Figure
    reason: str


class Lesson(NamedTuple):
    kind: Kind[Any]
    example: Puzzle | None
    steps: Sequence[Step] = ()
    solution: Figure = Figure(())


def lesson_for(entries: Sequence[Entry], progress: OnProgress | None) -> Lesson:
    """The lesson for entries of one kind, with an example from the gentlest level that has one to spare."""
    puzzles, deadline = [entry.puzzle for entry in entries], Deadline(progress=progress)
    kind, (kids, easy, *harder) = puzzles[0].kind, LEVELS

    def example(level: str, options: Mapping[str, object] | None = None) -> Puzzle:
        [made] = generate_many(
            kind.name,
            level,
            count=1,
            seed=_SEED,
            options=options,
            exclude=puzzles,
            progress=lambda _: deadline.tick(f"Making a worked example of {kind.title}"),
        )
        return made

    # Puzzles for kids may look unlike the rest, so they teach only in a book that is mostly theirs.
    for_kids = 2 * sum(entry.found.level == kids for entry in entries) >= len(entries)
    for level in [kids, easy, *harder] if for_kids else [easy, kids, *harder]:
        with suppress(GaveUp, BadInput):
            usual = example(level)
            # If every puzzle has another goal or rule, the example should show that one.
            differs = {*shared_rules(puzzles)[kind.name]} - {*sentences(usual.rules)}
            if differs and (options := _shared_options(puzzles)):
                with suppress(GaveUp, BadInput):
                    return _worked(example(level, options))
            return _worked(usual)
    return Lesson(kind, None)


def _shared_options(puzzles: Sequence[Puzzle]) -> dict[str, object]:
    """The options that all the puzzles were generated with."""
    records = [puzzle.generated.get("options") for puzzle in puzzles]
    first, *others = (record if isinstance(record, Mapping) else {} for record in records)
    return {name: value for name, value in first.items() if all(o.get(name) == value for o in others)}


def _worked(example: Puzzle) -> Lesson:
    try:
        hints = [hint for hint in explain(example) if hint.move]
        moves, reasons = tuple(hint.move for hint in hints if hint.move), [hint.reason for hint in hints]
    except (GaveUp, BadInput):  # the solution alone still makes an example
        moves, reasons = answer(example), []
    steps = [
        Step(f"Step {n}", last_move(example, moves[:n]), reason_for(example.level, reason))
        for n, reason in enumerate(reasons, 1)
    ]
    solution = Step("The solution", position_after(example, moves), "")
    return Lesson(example.kind, example, steps or [solution], solution.figure)


def _abridged(lesson: Lesson, most: int) -> Sequence[Step]:
    steps, ending = (
        lesson.steps,
        Step("The solution", lesson.solution, "Carry on in the same way to the end."),
    )
    return steps if len(steps) <= most else [*steps[: most - 1], ending]


def lesson_pages(design: Design, lesson: Lesson, rules: Sequence[str], vary: bool) -> list[Page]:
    """`rules` are the sentences that always hold. If others `vary`, the puzzles give them."""
    letters, width, title = design.letters, design.body.width, f"How to play {lesson.kind.title}"
    words = " ".join(rules)
    note = "Read the lines above each puzzle too: they give any further rules." if vary else ""
    rows = [
        Row(design.heading("How to play", lesson.kind.title, title), 0, [f"Lesson {lesson.kind.name}"]),
        Row(letters.paragraph(words, width, 3.8), 5 * letters.scale),
        Row(letters.paragraph(note, width, 3.4, MUTED), 1.5 * letters.scale),
    ]
    if lesson.example:
        own = own_rules(lesson.example, rules)
        head = stack(
            letters.paragraph("A worked example", width, 4.8, bold=True),
            letters.paragraph(own and f"In this example: {own}", width, 3.4),
            letters.space(4),
        )
        gap = _GAP * letters.scale
        spare = design.body.height - stacked(rows).height - gap - head.height
        rows += _example_rows(design, lesson.example, lesson, head, spare)
    return design.pour(title, rows)


def _example_rows(design: Design, example: Puzzle, lesson: Lesson, head: Block, spare: float) -> list[Row]:
    """The puzzle and its steps in the spare height or, if that is too tight, with the steps overleaf."""
    theme, body, gap = design.letters.theme, design.body, _GAP * design.letters.scale
    scene = replace(example.scene(), scratch=())
    position = Position(scene, theme)

    def start(height: float, edge: float) -> Row:
        return Row(stack(head, Block(0, height, lambda box: compose(scene, box, theme, edge).items)), gap)

    def start_height(edge: float) -> float:
        options = (position.block(body.width, beside, edge) for beside in position.sides)
        return min((option.height for option in options if option.width <= body.width), default=inf)

    def lines(count: int, edge: float) -> list[Row]:
        options = (
            _step_lines(design, _abridged(lesson, count), edge, across)
            for across in (4, 3, 2, 1)
            if count % across == 0
        )
        return min(options, key=lambda rows: stacked(rows).height)

    def enlarged(edge: float) -> float:
        return max(position.legible_edge, 1.25 * edge)

    def whole(count: int, edge: float) -> Block:
        return space(start_height(enlarged(edge)) + stacked(lines(count, edge)).height)

    least = max(_EDGES[0], legible_edge(step.figure for step in lesson.steps))
    most, room = max(least, _EDGES[1]), body._replace(height=spare)
    for count in (4, 3):
        if whole(count, least).fits(room):
            edge = largest(partial(whole, count), room, least, most)
            return [start(start_height(enlarged(edge)), enlarged(edge)), *lines(count, edge)]
    height = spare if start_height(position.legible_edge) <= spare else body.height - head.height
    count = next((count for count in (6, 4, 3) if stacked(lines(count, least)).fits(body)), 2)
    edge = largest(lambda edge: stacked(lines(count, edge)), body, least, most)
    return [start(height, enlarged(most)), *lines(count, edge)]


def _step_lines(design: Design, steps: Sequence[Step], edge: float, across: int) -> list[Row]:
    letters, gap = design.letters, _GAP * design.letters.scale
    across = max(1, min(across, len(steps)))
    width = (design.body.width + gap) / across - gap
    frames = [measure(step.figure) for step in steps]
    if across == 1:
        room = design.body.inset(top=design.body.height / 3)
        edge = min((largest_picture(frame, room, letters.theme, edge) for frame in frames), default=edge)
        pictures = [picture(frame, Style(edge, letters.theme)) for frame in frames]
        return [
            Row(explained(letters, drawn, width, step.title, step.reason), gap)
            for step, drawn in zip(steps, pictures, strict=True)
        ]
    if width < NARROWEST or any(frame.extent.width * edge > width for frame in frames):
        return [Row(space(inf))]
    reasons = [letters.paragraph(step.reason, width, 3.1, anchor="middle") for step in steps]
    if across > 2 and max(reason.height for reason in reasons) > _MOST_LINES * LEADING * letters.size(3.1):
        return [Row(space(inf))]
    tallest = max((frame.extent.height * edge for frame in frames), default=0)
    blocks = [
        stack(
            picture(frame, Style(edge, letters.theme))._replace(height=tallest),
            letters.space(2),
            letters.paragraph(step.title, width, 3.4, ACCENT, "middle", bold=True),
            reason,
        )
        for step, frame, reason in zip(steps, frames, reasons, strict=True)
    ]
    return [Row(abreast(blocks[n : n + across], across, gap), gap) for n in range(0, len(blocks), across)]
