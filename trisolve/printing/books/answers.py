"""The pages after the puzzles: first hints, and answers."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import ceil
from typing import NamedTuple

from trisolve.draw.blocks import Block, abreast, stack
from trisolve.draw.layout import (
    Measured,
    Style,
    gallery,
    largest,
    largest_picture,
    legible_edge,
    measure,
    picture,
)
from trisolve.draw.sheet import Box, Item, Link
from trisolve.model.scene import MUTED
from trisolve.printing.books.entries import Entry
from trisolve.printing.books.moves import explained, last_move, reason_for
from trisolve.printing.books.pages import Design, Page, Row, stacked

_GAP = 7.0
_ANSWER_WIDTH = 36.0  # of a frame on A4, unless that would make its cells too large or too small
_ANSWER_EDGES = 4.0, 8.0
_GROWTHS = 1.4, 1.25, 1.1  # by which answers swell to fill their columns, as far as their page allows
_MOST_ACROSS = 4
_MOST_ZOOM = 2.0  # for answers that have a page to spread over
_HINT_WIDTH = 44.0


class _Answer(NamedTuple):
    """An answer, or as many of its frames as one page holds."""

    entry: Entry
    frames: Sequence[Measured]
    style: Style
    first: bool


def hint_pages(design: Design, entries: Sequence[Entry], kicker: str = "") -> list[Page]:
    """Each hint has a picture of its move, since words alone may not pin it down."""
    gap, heading = _GAP * design.letters.scale, design.heading(kicker, "Hints")
    room = design.body.inset(top=heading.height + gap + _label_height(design))
    rows = [Row(_hint(design, entry, room), 0.7 * gap, [f"Hint {entry.number}"]) for entry in entries]
    return design.pour("Hints", [Row(heading, 0, ["Hints"]), *rows])


def _hint(design: Design, entry: Entry, room: Box) -> Block:
    letters, found = design.letters, entry.found
    reason = reason_for(found.level, found.hint) or "This one has no hint."
    label = _label(design, entry, True)
    if not found.hinted:
        return stack(label, letters.paragraph(reason, room.width, 3.4))
    figure = last_move(entry.puzzle, (found.hinted,))
    frame = measure(figure)
    edge = _edge([frame], _HINT_WIDTH * letters.scale)
    edge = largest_picture(frame, room.inset(bottom=room.height / 4), letters.theme, edge)
    drawn = picture(frame, Style(edge, letters.theme))
    return stack(label, explained(letters, drawn, room.width, "", reason))


def answer_pages(design: Design, entries: Sequence[Entry], kicker: str = "") -> list[Page]:
    """Answers in reading order, as many abreast as fit. A few on one page are enlarged to fill it."""
    gap, heading = _GAP * design.letters.scale, design.heading(kicker, "Answers")
    room = design.body.inset(top=heading.height + gap + _label_height(design))
    lines: list[list[_Answer]] = []
    for answer in (answer for entry in entries for answer in _answers(design, entry, room)):
        if lines and len(lines[-1]) < _across([*lines[-1], answer], room.width, gap):
            lines[-1].append(answer)
        else:
            lines.append([answer])
    columns: list[int] = []
    for line in lines:  # a short one leaves columns empty, to match the line above
        above = columns[-1] if columns else _MOST_ACROSS
        columns.append(max(len(line), min(above, _across(line, room.width, gap))))
    top = Row(heading, 0, ["Answers"])
    makers: list[Callable[[float], Row]] = [lambda growth: top]
    makers += [partial(_line, design, *line, room) for line in zip(lines, columns, strict=True)]
    # The pages are shared out at the least size, so that no answer's growth pushes the next one overleaf.
    pages, each = design.pour("Answers", [make(1) for make in makers]), iter(makers)
    answers = [answer for line in lines for answer in line]
    if len(pages) == 1 and (larger := _spread(design, answers, design.body.inset(top=heading.height))):
        return design.pour("Answers", [top, *larger])
    return [_grown(design, page, list(islice(each, len(page.rows)))) for page in pages]


def _line(design: Design, answers: Sequence[_Answer], across: int, room: Box, growth: float) -> Row:
    gap = _GAP * design.letters.scale
    room = room._replace(width=(room.width + gap) / across - gap)
    places = [f"Answer {answer.entry.number}" for answer in answers if answer.first]
    return Row(abreast([_block(design, a, room, growth) for a in answers], across, gap), gap, places)


def _grown(design: Design, page: Page, makers: Sequence[Callable[[float], Row]]) -> Page:
    trials = (design.pour(page.section, [make(growth) for make in makers]) for growth in _GROWTHS)
    return next((pages[0] for pages in trials if len(pages) == 1), page)


def _spread(design: Design, answers: Sequence[_Answer], room: Box) -> list[Row]:
    """The answers in the columns that let them be largest, or nothing if they would hardly grow."""
    gap = _GAP * design.letters.scale

    def rows(across: int, zoom: float) -> list[Row]:
        width = (room.width + gap) / across - gap
        blocks = [
            stack(
                _label(design, entry, first), gallery(frames, width, style._replace(edge=zoom * style.edge))
            )
            for entry, frames, style, first in answers
        ]
        places = [f"Answer {answer.entry.number}" for answer in answers]
        return [
            Row(abreast(blocks[n : n + across], across, gap), gap, places[n : n + across])
            for n in range(0, len(blocks), across)
        ]

    def best_zoom(across: int) -> float:
        return largest(lambda zoom: stacked(rows(across, zoom)), room, 1, _MOST_ZOOM)

    zooms = {across: best_zoom(across) for across in range(1, _MOST_ACROSS + 1)}
    # Among equals, the best leaves the fewest places empty in its last row.
    across = max(zooms, key=lambda across: (zooms[across], -(-len(answers) % across)))
    return rows(across, zooms[across]) if zooms[across] > 1.15 else []


def _answers(design: Design, entry: Entry, room: Box) -> Iterator[_Answer]:
    frames = [measure(figure) for figure in entry.puzzle.storyboard(entry.found.moves)]
    theme = design.letters.theme
    if not frames:
        yield _Answer(entry, frames, Style(1, theme), True)
        return
    edge = _edge(frames, _ANSWER_WIDTH * design.letters.scale)
    edge = min(largest_picture(frame, room, theme, edge) for frame in frames)
    style, pages = Style(edge, theme), 1
    while True:
        each = ceil(len(frames) / pages)
        shares = [frames[start : start + each] for start in range(0, len(frames), each)]
        if each == 1 or all(gallery(share, room.width, style).fits(room) for share in shares):
            break
        pages += 1
    for share in shares:
        yield _Answer(entry, share, style, share is shares[0])


def _edge(frames: Sequence[Measured], width: float) -> float:
    """The cell edge that makes the frames about this wide, and leaves them legible."""
    size = max(max(frame.extent.width, frame.extent.height, 1) for frame in frames)
    least = max(_ANSWER_EDGES[0], legible_edge(frame.figure for frame in frames))
    return max(least, min(_ANSWER_EDGES[1], width / size))


def _across(answers: Sequence[_Answer], width: float, gap: float) -> int:
    """How many columns there is room for, if each answer is to be one line of frames."""
    widest = max(gallery(answer.frames, 1e6, answer.style).width for answer in answers)
    return max(1, min(_MOST_ACROSS, int((width + gap) / (max(widest, 32) + gap))))


def _label_height(design: Design) -> float:
    return design.letters.size(3.6) + 4.8 * design.letters.scale


def _label(design: Design, entry: Entry, first: bool) -> Block:
    letters = design.letters

    def fill(box: Box) -> Iterator[Item]:
        y = box.y + 0.8 * letters.size(3.6)
        yield letters.text(box.x, y, entry.name + ("" if first else ", continued"), 3.6, bold=True)
        if first and (page := design.page_of.get(entry.name)):
            yield letters.text(box.right, y, f"page {page}", 2.8, MUTED, "end")
            yield Link(box, page)
        yield from letters.rule().fill(box._replace(y=y + 1.6 * letters.scale))

    return Block(0, _label_height(design), fill)


def _block(design: Design, answer: _Answer, room: Box, growth: float) -> Block:
    def frames(edge: float) -> Block:
        return gallery(answer.frames, room.width, Style(edge, design.letters.theme))

    edge = answer.style.edge
    most = min(growth * edge, max(_ANSWER_EDGES[1], _GROWTHS[1] * edge))  # cells with numbers start larger
    if most > edge:
        edge = largest(
            frames, room._replace(height=min(room.height, growth * frames(edge).height)), edge, most
        )
    return stack(_label(design, answer.entry, answer.first), frames(edge))
