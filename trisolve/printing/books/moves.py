"""One move on the page, for a hint or a step of a worked example."""

from collections.abc import Iterator

from trisolve.api.puzzle import Puzzle
from trisolve.draw.blocks import Block, stack
from trisolve.draw.lettering import Lettering
from trisolve.draw.sheet import Box, Item
from trisolve.geometry.grid import outlines, position
from trisolve.model.cover import Cover
from trisolve.model.moves import Moves
from trisolve.model.results import LEVELS
from trisolve.model.scene import ACCENT, DARK, WHITE, Figure, Line

NARROWEST = 36.0  # for the words that go with a picture
_GAP = 5.0


def position_after(puzzle: Puzzle, moves: Moves) -> Figure:
    frames = puzzle.storyboard(moves)
    return (frames[-1] if frames else puzzle.scene(moves).board)._replace(caption="")


def last_move(puzzle: Puzzle, moves: Moves) -> Figure:
    """The position with the last move ringed. Where tiles clear, the kind's own frame shows the move."""
    figure = position_after(puzzle, moves)
    loops = outlines(moves[-1].cells) if isinstance(puzzle.problem, Cover) else ()
    rings = [
        Line([position(point) for point in loop], paint, width, closed=True)
        for loop in loops
        for paint, width in ((WHITE, 0.14), (DARK, 0.085))
    ]
    return figure._replace(marks=[*figure.marks, *rings])


def reason_for(level: str | None, reason: str) -> str:
    """The words beside that picture. A child is spared the argument from symmetry."""
    too_hard = level == LEVELS[0] and "by symmetry" in reason
    return "There is more than one good move here. The picture shows one." if too_hard else reason


def explained(letters: Lettering, picture: Block, width: float, title: str, reason: str) -> Block:
    """A picture with its words on the right or, if that would squeeze them, beneath."""
    indent = max(picture.width, width / 4) + _GAP
    beside = width - indent >= NARROWEST
    room = width - indent if beside else width
    words = stack(
        letters.paragraph(title, room, 3.4, ACCENT, bold=True), letters.paragraph(reason, room, 3.3)
    )

    def fill(box: Box) -> Iterator[Item]:
        yield from picture.fill(box._replace(width=indent - _GAP, height=picture.height))
        yield from words.fill(box.inset(top=(box.height - words.height) / 2, left=indent))

    if beside:
        return Block(width, max(picture.height, words.height), fill)
    return stack(picture, letters.space(2), words)
