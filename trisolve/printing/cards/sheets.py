"""Equal cards in the middle of each sheet, so that fronts and backs meet when printed on both sides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from trisolve.api.puzzle import Puzzle
from trisolve.api.rendering import answer_of
from trisolve.base.errors import BadInput
from trisolve.draw.layout import SceneLayout, compose, legible_edge, storyboard
from trisolve.draw.lettering import Lettering
from trisolve.draw.sheet import GRIDS, Box, Item, Path, Sheet, Text, polyline, rounded
from trisolve.draw.themes import WHITE
from trisolve.model.moves import Moves
from trisolve.model.problems import form_of
from trisolve.model.results import LEVELS
from trisolve.model.scene import DARK, MUTED, OUTSIDE_LABEL, Figure, Label, Mark, Paint, Scene, cells_of

_USUAL = (4, 2, 1)
_MARGIN = 10.0  # round the cards, for the cut marks
_BORDER = 3.5  # inside a card, for a printer whose two sides don't quite meet
_PAD = 2.5
_LEAST_FRAME = 5.0  # the shortest edge in the picture of a move
_COLOURS = dict(zip(LEVELS, ("#23874b", "#0d7fa8", "#b86e00", "#c9352b", "#6b35b0"), strict=True))


class Challenge(NamedTuple):
    number: int
    puzzle: Puzzle
    level: str | None
    moves: Moves


def card_sheets(
    cards: Sequence[Challenge],
    size: tuple[float, float],
    letters: Lettering,
    per_page: int | None = None,
    backs: bool = True,
) -> list[Sheet]:
    """Each sheet of puzzles is followed by its answers, mirrored from left to right.

    Without `per_page`, a sheet has four cards, or as many as leave every puzzle large enough.
    """
    scenes = [_wordless(card.puzzle) for card in cards]
    count = min(_most(card.puzzle, s, size, letters, per_page) for card, s in zip(cards, scenes, strict=True))
    boxes = _boxes(size, count)
    sheets = []
    for start in range(0, len(cards), count):
        placed = list(zip(cards[start : start + count], scenes[start : start + count], boxes, strict=False))
        fronts = [item for card, scene, box in placed for item in _front(card, scene, box, letters)]
        sheets.append(Sheet(*size, [*fronts, _cut_marks(boxes, letters)]))
        if backs:
            behind = [(card, box._replace(x=size[0] - box.right)) for card, _, box in placed]
            answers = [item for card, box in behind for item in _back(card, box, letters)]
            sheets.append(Sheet(*size, [*answers, _cut_marks(boxes, letters)]))
    return sheets


def check_card_room(
    puzzle: Puzzle, size: tuple[float, float], letters: Lettering, per_page: int | None
) -> None:
    """Refuse a puzzle that would be too small on its card."""
    _most(puzzle, _wordless(puzzle), size, letters, per_page)


def _most(
    puzzle: Puzzle, scene: Scene, size: tuple[float, float], letters: Lettering, per_page: int | None
) -> int:
    position = SceneLayout(scene, letters.theme)
    for count in [per_page] if per_page else _USUAL:
        if position.fits(_room(_boxes(size, count)[0], letters), strict=True):
            return count
    remedy = "a smaller --per-page or a larger --paper" if count > 1 else "a larger --paper"
    raise BadInput(f"{puzzle.source}: at {count} to a sheet it is too small for a card; use {remedy}")


def _wordless(puzzle: Puzzle) -> Scene:
    """Without what only hints refer to. Where the moves have an order, its labels are part of the puzzle."""
    scene = replace(puzzle.scene(), scratch=())
    if form_of(puzzle.problem).ordered:
        return scene
    trays = [tray._replace(label="", figures=list(map(unnamed, tray.figures))) for tray in scene.trays]
    return replace(scene, board=_unnumbered(scene.board), trays=trays)


def unnamed(piece: Figure) -> Figure:
    """A single tile's caption is only its name. Any other may say how often to use the piece."""
    return piece._replace(caption="") if piece.copies == len(cells_of(piece)) == 1 else piece


def _unnumbered(board: Figure) -> Figure:
    def is_row_label(mark: Mark) -> bool:
        return isinstance(mark, Label) and (mark.paint, mark.max_size) == (MUTED, OUTSIDE_LABEL)

    return board._replace(marks=[mark for mark in board.marks if not is_row_label(mark)])


def _boxes(size: tuple[float, float], count: int) -> list[Box]:
    across, down = GRIDS[count] if size[0] <= size[1] else GRIDS[count][::-1]
    width, height = (size[0] - 2 * _MARGIN) / across, (size[1] - 2 * _MARGIN) / down
    return [
        Box(_MARGIN + n % across * width, _MARGIN + n // across * height, width, height) for n in range(count)
    ]


def _cut_marks(boxes: Sequence[Box], letters: Lettering) -> Path:
    """Ticks in the margin, in line with every cut."""
    xs = sorted({round(x, 2) for box in boxes for x in (box.x, box.right)})
    ys = sorted({round(y, 2) for box in boxes for y in (box.y, box.bottom)})
    ticks = [[(x, y + 1.2 * way), (x, y + 5.5 * way)] for x in xs for y, way in ((ys[0], -1), (ys[-1], 1))]
    ticks += [[(x + 1.2 * way, y), (x + 5.5 * way, y)] for y in ys for x, way in ((xs[0], -1), (xs[-1], 1))]
    # The first cuts take the margin away, so each corner between cards has a small cross too.
    crosses = [[(x - dx, y - dy), (x + dx, y + dy)] for x in xs for y in ys for dx, dy in ((1, 0), (0, 1))]
    return Path("".join(map(polyline, [*ticks, *crosses])), None, letters.colour(DARK))


def _band(letters: Lettering) -> float:
    return 1.7 * letters.size(5.6)


def _room(card: Box, letters: Lettering) -> Box:
    return card.inset(*[_BORDER + _PAD] * 4).inset(top=_band(letters))


def _front(card: Challenge, scene: Scene, box: Box, letters: Lettering) -> Iterator[Item]:
    yield from _frame(card, box, letters, is_answer=False)
    yield from compose(scene, _room(box, letters), letters.theme).items


def _back(card: Challenge, box: Box, letters: Lettering) -> Iterator[Item]:
    """The board with every piece laid, or else the moves in turn where they can be large enough."""
    yield from _frame(card, box, letters, is_answer=True)
    room, theme = _room(box, letters), letters.theme
    if not form_of(card.puzzle.problem).ordered:
        laid = _unnumbered(card.puzzle.scene(card.moves).board)
        yield from storyboard([Figure(laid.marks)], room, theme).items
        return
    answer = answer_of(card.puzzle, card.moves)
    panel = storyboard(answer.frames, room, theme, first=answer.first)
    if panel.edge < max(_LEAST_FRAME, legible_edge(answer.frames, theme) / answer.first):
        panel = storyboard(answer.briefly, room, theme)
    yield from panel.items


def _frame(card: Challenge, box: Box, letters: Lettering, is_answer: bool) -> Iterator[Item]:
    """A border in the level's colour, and a band with the number and the level, or a tick on the back."""
    colour = letters.colour(Paint(_COLOURS.get(card.level or "", DARK.colour), DARK.ink))
    border, high, size = box.inset(*[_BORDER] * 4), _band(letters), letters.size(5.6)
    band = border._replace(height=high)
    fill, ink = (WHITE, colour) if is_answer else (colour, WHITE)
    yield Path(rounded(band, 3), fill)
    yield Path(
        polyline(band.inset(top=high / 2).corners, closed=True), fill, colour if not is_answer else None
    )
    yield Path(rounded(border, 3) + polyline(band.corners[2:]), None, colour, 0.6)
    foot, right = band.y + high / 2 + 0.36 * size, band.right - 4
    yield Text(band.x + 4, foot, str(card.number), size, ink, bold=True)
    if is_answer:
        tick = [(right - size, foot - 0.4 * size), (right - 0.65 * size, foot), (right, foot - 0.75 * size)]
        yield Path(polyline(tick), None, ink, 0.17 * size)
    elif card.level:
        yield from letters.level_marks(card.level, 0.8 * size, ink).fill(Box(0, 0, right, foot))
