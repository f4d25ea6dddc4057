"""What a cover shows of the puzzles inside."""

from collections.abc import Sequence
from itertools import zip_longest

from trisolve.api.puzzle import Puzzle
from trisolve.base.rng import Rng
from trisolve.draw.layout import Style, largest_picture, legible_edge, measure, picture
from trisolve.draw.sheet import Box, Clipped, Item, Path, Text, Turned, rounded
from trisolve.draw.themes import WHITE, Theme
from trisolve.geometry.grid import Shape, parts, shape_of
from trisolve.loader.validate import screen_of
from trisolve.model.moves import Moves
from trisolve.model.problems import form_of
from trisolve.model.scene import MUTED, Figure, Label, Solid, Tiles, cells_of

Solved = tuple[Puzzle, Moves]
_LARGEST_PIECE = 9  # in cells; a larger one would leave gaps in the mosaic
_PLAYED = 0.5  # the share of its answer that a sample shows


def chosen(puzzles: Sequence[Solved], count: int, rng: Rng) -> list[Solved]:
    """The kinds in turn, and of each the boards that best fill a square."""

    def fullness(solved: Solved) -> float:
        board = solved[0].scene().board
        extent = measure(board).extent
        return len(cells_of(board)) / max(extent.width, extent.height, 1) ** 2

    kinds: dict[str, list[Solved]] = {}
    for solved in puzzles:
        kinds.setdefault(solved[0].kind.name, []).append(solved)
    best = [sorted(rng.sample(kind, 3 * count), key=fullness, reverse=True) for kind in kinds.values()]
    return [solved for turn in zip_longest(*best) for solved in turn if solved][:count]


def shapes_of(puzzles: Sequence[Solved]) -> set[Shape]:
    laid = (move.cells for puzzle, moves in puzzles if form_of(puzzle.problem).pieces for move in moves)
    return {shape_of(cells) for cells in laid if len(cells) <= _LARGEST_PIECE and len(parts(cells)) == 1}


def half_solved(solved: Solved) -> Figure:
    """The board without its row numbers. One that moves would clear is shown at its start."""
    puzzle, moves = solved
    played = () if form_of(puzzle.problem).ordered else moves[: int(_PLAYED * len(moves))]
    marks = screen_of(puzzle.kind, puzzle.data, played).board.marks
    return Figure([mark for mark in marks if not (isinstance(mark, Label) and mark.paint == MUTED)])


def colours_in(figure: Figure) -> int:
    return len({mark.paint for mark in figure.marks if isinstance(mark, Tiles | Solid)})


def sample_card(figure: Figure, box: Box, angle: float, shadow: str, theme: Theme) -> Item:
    """The figure on a white card. Where its labels would be too small to print, the card shows a detail."""
    room, measured, radius = box.inset(*[0.07 * box.width] * 4), measure(figure), 0.05 * box.width
    edge = max(largest_picture(measured, room, theme, room.width), 1.001 * legible_edge([figure], theme))
    window = box.inset(*[radius / 2] * 4)
    drawn = picture(measured, Style(edge, theme)).fill(room)
    seen = [item for item in drawn if not isinstance(item, Text) or _is_inside(item, window)]
    under = box._replace(x=box.x + 0.012 * box.width, y=box.y + 0.02 * box.width)
    card = [Path(rounded(under, radius), shadow, shadow, 1.2), Path(rounded(box, radius), WHITE, shadow, 0.8)]
    return Turned((box.middle, box.y + box.height / 2), angle, [*card, Clipped(window, seen)])


def _is_inside(text: Text, box: Box) -> bool:
    return box.x < text.x < box.right and box.y + text.size < text.y < box.bottom
