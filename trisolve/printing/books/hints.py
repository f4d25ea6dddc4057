"""Hints in two stages, on different pages: where to look, and then the step."""

from collections.abc import Iterator, Sequence
from functools import partial

from trisolve.base.messages import msg
from trisolve.model.deductions import Deduction
from trisolve.printing.books.design import NOTE, Design, page_number
from trisolve.printing.books.entries import Entry
from trisolve.printing.books.figures import step_rows
from trisolve.printing.books.pages import Page, Row

_GAP = 6.0


def hint_pages(design: Design, entries: Sequence[Entry], kicker: str = "") -> list[Page]:
    section, first, second = msg("Hints"), msg("Hints: where to look"), msg("Hints: the steps")
    note = msg("Read these first. If you are still stuck, turn to the step.")
    looks = [
        Row(design.heading(kicker, first, section), 0, [("section", "hints")]),
        *design.prose(note, 3 * design.letters.scale, NOTE),
        *(row for entry in entries for row in _looks(design, entry)),
    ]
    steps = [row for entry in entries for row in _steps(design, entry)]
    heading = Row(design.heading(kicker, second), with_next=True)
    return design.pour(section, looks) + (design.pour(section, [heading, *steps]) if steps else [])


def most_hints(design: Design) -> int:
    """More puzzles than any page can hold the hints of. Each has two names, two lines and a picture."""
    return max(1, int(design.body.height / (10 * design.letters.size(NOTE))))


def _stages(entry: Entry) -> list[Sequence[Deduction]]:
    """The steps up to the first, and up to the hardest if that is another."""
    steps = entry.found.steps()
    return [steps[:count] for count in sorted({1, len(steps)})] if steps else []


def _looks(design: Design, entry: Entry) -> Iterator[Row]:
    link = design.reference(lambda page: msg("Step on page {page}", page=page), ("step", entry.number), "end")
    head = design.entry_head(entry.name, design.body.width, link)
    lines = [
        msg("To start: {look}", look=steps[-1].look)
        if len(steps) == 1
        else msg("Later on: {look}", look=steps[-1].look)
        for steps in _stages(entry)
        if steps[-1].look
    ]
    *rows, last = [
        Row(head, 0.7 * _GAP * design.letters.scale, [("look", entry.number)]),
        *(row for line in lines or [msg("There is no one place to look.")] for row in design.prose(line, 0)),
    ]
    yield from (row._replace(with_next=True) for row in rows)
    yield last


def _steps(design: Design, entry: Entry) -> Iterator[Row]:
    gap = _GAP * design.letters.scale
    reminder = design.reminder(entry.name)

    def first_steps(count: int) -> Sequence[Deduction]:
        return entry.found.steps()[:count]

    for count in map(len, _stages(entry)):
        steps = partial(first_steps, count)
        if count == 1:
            link = design.reference(page_number, ("puzzle", entry.number), "end")
            head = design.entry_head(entry.name, design.body.width, link)
            yield Row(head, gap, [("step", entry.number)], with_next=True)
            rows = step_rows(design, entry.puzzle, steps, msg("To start"), 0)
        else:
            rows = step_rows(design, entry.puzzle, steps, msg("Later on"), 0.7 * gap)
        yield from (row._replace(reminder=reminder) for row in rows)
