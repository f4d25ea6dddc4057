"""The answers, or a class set's compact key."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial

from trisolve.api.puzzle import Puzzle
from trisolve.api.rendering import answer_of
from trisolve.base.messages import msg
from trisolve.draw.blocks import Block, abreast, grid, row, stack
from trisolve.draw.layout import Measured, Style, measure, picture
from trisolve.draw.sheet import Box, Item
from trisolve.model.moves import Moves
from trisolve.printing.books.design import MOST_KEPT, Design, page_number
from trisolve.printing.books.entries import Entry
from trisolve.printing.books.figures import readable_edge
from trisolve.printing.books.pages import Page, Row

_GAP = 6.0
_MOST_ACROSS = 5
_LOWEST = 22.0  # of a line of pictures
# On A4, unless the cells would be too large or too small.
_MAIN_WIDTH, _FRAME_WIDTH, _KEY_WIDTH = 50.0, 30.0, 22.0
_ZOOMS = 1.15, 1.3, 1.5, 1.75, 2.0
_FEW_PAGES = 3
_TOGETHER = 0.44  # the share of a page up to which an answer is never split: with its name, a half

Frames = list[tuple[Measured, float]]  # each with the cell edge that suits it


def answer_pages(design: Design, entries: Sequence[Entry], kicker: str = "") -> list[Page]:
    """Answers in reading order, as many abreast as fit. A few are enlarged to fill their pages."""
    title = msg("Answers")
    heading = Row(design.heading(kicker, title), 0, [("section", "answers")], with_next=True)

    @lru_cache(MOST_KEPT)
    def frames_of(index: int) -> Frames:
        return answer_frames(design, entries[index].puzzle, entries[index].found.moves)

    answers = [(entry, partial(frames_of, index)) for index, entry in enumerate(entries)]
    pages = design.pour(title, [heading, *_rows(design, answers, 1)])
    for zoom in _ZOOMS if len(pages) <= _FEW_PAGES else ():
        rows = [heading, *_rows(design, answers, zoom)]
        if len(larger := design.pour(title, rows)) > len(pages) or not all(
            r.block.fits(design.body) for r in rows
        ):
            break
        pages = larger
    return pages


def most_answers(design: Design) -> int:
    """More than any page can hold."""
    across = min(_MOST_ACROSS, int(design.body.width / _narrowest(design)))
    return max(1, across * int(design.body.height / (_LOWEST + 2 * _GAP * design.letters.scale)))


def answer_frames(design: Design, puzzle: Puzzle, moves: Moves) -> Frames:
    (figures, first), is_key = answer_of(puzzle, moves), design.book.even
    sums_up = len(figures) == 1 or first > 1  # the first frame is the whole answer
    if sums_up and is_key:
        figures = [figures[0]._replace(caption="")]
    room, frames = design.body.inset(top=design.body.height / 5), []
    for number, frame in enumerate(map(measure, figures)):
        width = _MAIN_WIDTH if sums_up and number == 0 else _FRAME_WIDTH
        frames.append((frame, readable_edge(design, frame, _KEY_WIDTH if is_key else width, room)))
    return frames


def frame_blocks(design: Design, frames: Callable[[], Frames], zoom: float = 1) -> list[Block]:
    """They ask for the frames again when they are drawn, so that a thick book need not keep them all."""

    def block(number: int) -> Block:
        frame, edge = frames()[number]
        return picture(frame, Style(zoom * edge, design.reading_theme))

    def fill(number: int, box: Box) -> Iterable[Item]:
        return block(number).fill(box)

    return [block(number)._replace(fill=partial(fill, number)) for number in range(len(frames()))]


def _narrowest(design: Design) -> float:
    """The width of a column that has room for a puzzle's name and, except in a key, its page."""
    return design.letters.size(4) * (6 if design.book.even else 9.5)


def _rows(
    design: Design, answers: Sequence[tuple[Entry, Callable[[], Frames]]], zoom: float
) -> Iterator[Row]:
    gap, width = _GAP * design.letters.scale, design.body.width
    lines: list[list[tuple[Entry, list[Block]]]] = []
    columns: list[int] = []  # for which each line has room
    for entry, frames in answers:
        pictures = frame_blocks(design, frames, zoom)
        needed = max(_narrowest(design), sum(block.width + gap / 2 for block in pictures) - gap / 2)
        across = min(_MOST_ACROSS, int((width + gap) / (needed + gap)))
        if lines and len(lines[-1]) < min(columns[-1], across):
            lines[-1].append((entry, pictures))
            columns[-1] = min(columns[-1], across)
        else:
            lines.append([(entry, pictures)])
            columns.append(across)
    above = _MOST_ACROSS
    for line, across in zip(lines, columns, strict=True):
        if not across:
            [(entry, pictures)] = line
            yield Row(_head(design, entry, width), gap, [("answer", entry.number)], with_next=True)
            reminder = design.reminder(entry.name)
            yield from (line._replace(reminder=reminder) for line in frame_rows(design, pictures))
            continue
        # A short line leaves columns empty, to match the one above.
        above = max(len(line), min(above, across))
        share = (width + gap) / above - gap
        blocks = [
            stack(_head(design, entry, share), _side_by_side(pictures, gap / 2)) for entry, pictures in line
        ]
        yield Row(abreast(blocks, above, gap), gap, [("answer", entry.number) for entry, _ in line])


def frame_rows(design: Design, pictures: Sequence[Block]) -> Iterator[Row]:
    """Frames on several lines, which stay on one page unless that could leave half of another empty."""
    gap, width = _GAP * design.letters.scale / 2, design.body.width
    first, *rest = pictures or [stack()]
    wide = max((block.width for block in rest), default=0) + gap
    high = max((block.height for block in rest), default=0) + gap
    # Small frames start in the room beside a large first one.
    across, down = int((width - first.width) / wide), max(1, int((first.height + gap) / high + 0.35))
    beside, rest = rest[: across * down], rest[across * down :]
    lines = [
        _side_by_side([first, grid(beside, across * wide - gap + 0.01, gap)] if beside else [first], gap)
    ]
    across = max(1, int((width + gap) / wide))
    lines += [abreast(rest[n : n + across], across, gap) for n in range(0, len(rest), across)]
    together = sum(line.height + gap for line in lines) <= _TOGETHER * design.body.height
    for line in lines:
        yield Row(line, 0 if line is lines[0] else gap, with_next=together and line is not lines[-1])


def _side_by_side(pictures: Sequence[Block], gap: float) -> Block:
    block = row(pictures, gap) if pictures else stack()
    return block._replace(height=max(_LOWEST, block.height))


def _head(design: Design, entry: Entry, width: float) -> Block:
    if entry.is_sheet:
        return design.entry_head(entry.name, width)
    return design.entry_head(
        entry.name, width, design.reference(page_number, ("puzzle", entry.number), "end")
    )
