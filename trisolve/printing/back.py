"""The pages after the puzzles: first hints, and answers."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from trisolve.export.blocks import Block, abreast, stack
from trisolve.export.fonts import text_width
from trisolve.export.layout import Measured, Style, gallery, largest, largest_picture, legible_edge, measure
from trisolve.export.sheet import Box, Item, Link
from trisolve.printing.entries import Entry
from trisolve.printing.pages import Design, Page, Row
from trisolve.scene import MUTED

_GAP = 7.0
_ANSWER_WIDTH = 36.0  # of a frame on A4, unless that would make its cells too large or too small
_ANSWER_EDGES = 4.4, 8.0
_GROWTH = 1.4  # by which an answer may swell to fill its column
_MOST_ACROSS = 4


class _Answer(NamedTuple):
    """An answer, or as many of its frames as one page holds."""

    entry: Entry
    frames: Sequence[Measured]
    style: Style
    first: bool


def hint_pages(design: Design, entries: Sequence[Entry]) -> list[Page]:
    letters = design.letters
    indent = text_width(f"Puzzle {'0' * len(str(len(entries)))}", letters.size(3.4), True) + 4

    def hint(entry: Entry) -> Block:
        words = letters.paragraph(
            entry.found.hint or "This one has no hint.", design.body.width - indent, 3.4
        )

        def fill(box: Box) -> Iterator[Item]:
            yield letters.text(box.x, box.y + letters.size(3.4), entry.name, 3.4, bold=True)
            yield Link(box._replace(width=indent), design.page_of[entry.name])
            yield from words.fill(box.inset(left=indent))

        return words._replace(fill=fill)

    rows = [Row(stack(design.heading("", "Hints"), letters.space(3)), 0, ["Hints"])]
    rows += [Row(hint(entry), 3 * letters.scale, [f"Hint {entry.number}"]) for entry in entries]
    return design.pour("Hints", rows)


def answer_pages(design: Design, entries: Sequence[Entry], kicker: str = "") -> list[Page]:
    """Answers in reading order, as many abreast as fit."""
    gap, heading = _GAP * design.letters.scale, design.heading(kicker, "Answers")
    room = design.body.inset(top=heading.height + gap + _label_height(design))
    lines: list[list[_Answer]] = []
    for answer in (answer for entry in entries for answer in _answers(design, entry, room)):
        if lines and len(lines[-1]) < _across([*lines[-1], answer], room.width, gap):
            lines[-1].append(answer)
        else:
            lines.append([answer])
    rows = [Row(heading, 0, ["Answers"])]
    for line in lines:
        across = len(line)
        if line is lines[-1]:  # it may leave columns empty, to match the line above
            above = len(lines[-2]) if len(lines) > 1 else _MOST_ACROSS
            across = max(across, min(above, _across(line, room.width, gap)))
        blocks = [
            _block(design, answer, room._replace(width=(room.width + gap) / across - gap)) for answer in line
        ]
        places = [f"Answer {answer.entry.number}" for answer in line if answer.first]
        rows.append(Row(abreast(blocks, across, gap), gap, places))
    return design.pour("Answers", rows)


def _answers(design: Design, entry: Entry, room: Box) -> Iterator[_Answer]:
    figures = entry.puzzle.storyboard(entry.found.moves)
    frames, theme = [measure(figure) for figure in figures], design.letters.theme
    if not frames:
        yield _Answer(entry, frames, Style(1, theme), True)
        return
    size = max(max(frame.extent.width, frame.extent.height, 1) for frame in frames)
    least = max(_ANSWER_EDGES[0], legible_edge(figures))
    edge = max(least, min(_ANSWER_EDGES[1], _ANSWER_WIDTH * design.letters.scale / size))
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


def _across(answers: Sequence[_Answer], width: float, gap: float) -> int:
    """How many columns there is room for, if each answer is to be one line of frames."""
    widest = max(gallery(answer.frames, 1e6, answer.style).width for answer in answers)
    return max(1, min(_MOST_ACROSS, int((width + gap) / (max(widest, 32) + gap))))


def _label_height(design: Design) -> float:
    return design.letters.size(3.6) + 4 * design.letters.scale


def _block(design: Design, answer: _Answer, room: Box) -> Block:
    letters, entry = design.letters, answer.entry

    def label(box: Box) -> Iterator[Item]:
        y = box.y + 0.8 * letters.size(3.6)
        yield letters.text(box.x, y, entry.name + ("" if answer.first else ", continued"), 3.6, bold=True)
        if answer.first and (page := design.page_of.get(entry.name)):
            yield letters.text(box.right, y, f"page {page}", 2.8, MUTED, "end")
            yield Link(box, page)
        yield from letters.rule().fill(box._replace(y=y + 1.6 * letters.scale))

    def frames(edge: float) -> Block:
        return gallery(answer.frames, room.width, Style(edge, letters.theme))

    least = answer.style.edge
    room = room._replace(height=min(room.height, _GROWTH * frames(least).height))
    edge = largest(frames, room, least, max(least, min(_GROWTH * least, _ANSWER_EDGES[1])))
    return stack(Block(0, _label_height(design), label), frames(edge))
