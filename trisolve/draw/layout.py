"""Fitting a scene, or the frames of a solution, into a box at the largest scale."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from trisolve.base.messages import translate
from trisolve.draw.blocks import Block, column, flow, grid, row
from trisolve.draw.fonts import text_width
from trisolve.draw.pen import Pen, draw
from trisolve.draw.sheet import Box, Item, Path, Text, rounded
from trisolve.draw.themes import COLOUR, Theme
from trisolve.model.scene import DARK, MUTED, PAPER, Figure, Label, Paint, Scene, bounds

MAX_EDGE = 34.0
RULE = Paint("#cbd3dd", "#6b6b6b")
_SCRATCH_SHARES = 0.46, 0.7  # the least and the most of the board's scale that a scratch board gets
_SCRATCH_FLOOR = 0.72  # of the smallest edge that the puzzle can be solved at
_EASE = 1.2  # scratch boards give way before the puzzle comes nearer than this to that edge
_GAIN = 1.08
_SMALL_TRAY = 0.55  # of the board's scale
_LEADING = 1.35


class Panel(NamedTuple):
    """What was drawn, and the length that a cell's edge came to."""

    items: list[Item]
    edge: float


class Measured(NamedTuple):
    figure: Figure
    extent: Box  # in cell edges
    caption: Sequence[str] = ()  # its lines
    caption_width: float = 0  # in ems


class Style(NamedTuple):
    edge: float
    theme: Theme

    @property
    def gap(self) -> float:
        return min(7.0, 0.42 * self.edge)

    @property
    def text(self) -> float:
        # Captions shrink with the very smallest cells, or a huge tray could never fit.
        return max(self.theme.min_text * min(1, self.edge / 2), min(0.36 * self.edge, 3.2))


class SceneLayout:
    """A scene's board with its trays below or beside it, each at its own scale or else `small`."""

    def __init__(self, scene: Scene, theme: Theme) -> None:
        self.scene, self.theme = scene, theme
        self.board = measure(scene.board)
        self.trays = [
            (tray, [measure(figure) for figure in tray.figures], legible_edge(tray.figures, theme))
            for tray in scene.trays
            if tray.figures
        ]
        self.min_edge = scene.min_edge
        board_edge = legible_edge([scene.board], theme)
        self.legible_edge = max(scene.min_edge, board_edge, *(legible for _, _, legible in self.trays))
        self.sides = (False, True) if self.trays else (False,)

    def block(self, width: float, beside: bool, edge: float, small: bool = False) -> Block:
        style = Style(edge, self.theme)
        board = picture(self.board, style)
        if not self.trays:
            return board
        width -= board.width + style.gap if beside else 0
        trays, gap = [], 0.0
        for tray, figures, legible in self.trays:
            scale = min(tray.scale, _SMALL_TRAY) if small else tray.scale
            own = Style(min(edge, max(scale * edge, legible)), self.theme)
            trays.append(_tray(tray.label, figures, width, own))
            gap = max(gap, own.gap)
        shelves = flow(trays, width, 0.6 * gap, stretch=True)
        if beside:
            return row([column([board], 0), shelves], style.gap, stretch=True)
        return column([board, shelves], style.gap)

    def fits(self, box: Box, strict: bool) -> bool:
        """Whether it goes in the box large enough to solve and, if `strict`, with no label too small."""
        return self.fits_at(box, self.legible_edge if strict else self.min_edge, small=True)

    def fits_at(self, box: Box, edge: float, small: bool) -> bool:
        return any(self.block(box.width, beside, edge, small).fits(box) for beside in self.sides)


def compose(
    scene: Scene | SceneLayout, box: Box, theme: Theme, max_edge: float = MAX_EDGE, small_trays: bool = False
) -> Panel:
    """The position, and as many of the scratch boards as leave it large enough.

    The trays are small if that is asked for, or if the board needs the room.
    """
    position = scene if isinstance(scene, SceneLayout) else SceneLayout(scene, theme)
    least, extent = position.legible_edge, position.board.extent
    widest = max(least, min(max_edge, box.width / (extent.width or 1), box.height / (extent.height or 1)))
    small_trays = small_trays or not any(position.fits_at(box, edge, small=False) for edge in (least, widest))
    scratch = [measure(figure) for figure in position.scene.scratch]
    # If some are left out, captions such as "Move 1" would tell of too few moves.
    bare = [Measured(board.figure, board.extent) for board in scratch]

    def with_scratch(count: int, beside: bool, edge: float, small: float = 0) -> Block:
        main, style = position.block(box.width, beside, edge, small_trays), Style(edge, theme)
        small = max(small, edge * _SCRATCH_SHARES[0], least * _SCRATCH_FLOOR)
        boards = [gallery(scratch if count == len(scratch) else bare[:count], box.width, Style(small, theme))]
        return column([main, *(boards if count else ())], style.gap)

    def best_edge(count: int, beside: bool, floor: float = 0) -> float:
        """0 if it cannot reach the `floor`, or if its scratch boards leave it too small."""
        build = partial(with_scratch, count, beside)
        if not count and build(widest).fits(box):  # rows of pieces may pack better at a larger scale
            return widest
        if build(low := max(floor, _EASE * least if count else least)).fits(box):
            return largest(build, box, low, max(low, widest))
        return 0 if count or floor else largest(build, box, 0, least)

    for count in range(len(scratch), -1, -1):
        below = best_edge(count, False)
        # Trays go beside the board only if that makes it plainly larger, or just large enough.
        floor = _GAIN * below if below >= least else 0
        aside = best_edge(count, True, floor) if position.trays and floor <= widest else 0
        beside = aside >= _GAIN * below or aside >= least > below
        if edge := aside if beside else below:
            break
    build = partial(with_scratch, count, beside, edge)
    small = largest(build, box, *(edge * share for share in _SCRATCH_SHARES)) if count else 0
    return Panel(list(build(small).fill(box)), edge)


def storyboard(
    frames: Sequence[Figure], box: Box, theme: Theme, max_edge: float = MAX_EDGE, first: float = 1
) -> Panel:
    """Figures in reading order, in a grid. The first may be above the others, and `first` times as large."""
    build = partial(_story, [measure(frame) for frame in frames], first, theme, box.width)
    edge = largest(build, box, 0, max_edge / first)
    return Panel(list(build(edge).fill(box)), edge)


def _story(frames: Sequence[Measured], first: float, theme: Theme, width: float, edge: float) -> Block:
    style = Style(edge, theme)
    if first == 1:
        return gallery(frames, width, style)
    return column(
        [picture(frames[0], Style(first * edge, theme)), gallery(frames[1:], width, style)], style.gap
    )


def legible_edge(figures: Iterable[Figure], theme: Theme = COLOUR) -> float:
    """The smallest cell edge at which every label is large enough to print."""
    labels = [
        mark for figure in figures for mark in figure.marks if isinstance(mark, Label) and mark.size > 0
    ]
    return max((theme.min_text / max(label.size, label.max_size) for label in labels), default=0)


def largest(build: Callable[[float], Block], box: Box, low: float, high: float) -> float:
    """The largest scale at which the block fits, found by halving."""
    trial = high
    for _ in range(40):
        if build(trial).fits(box):
            low = trial
        else:
            high = trial
        if high - low <= 0.02 * low:
            break
        trial = (low + high) / 2
    return low or trial


def largest_picture(measured: Measured, box: Box, theme: Theme, max_edge: float) -> float:
    return largest(lambda edge: picture(measured, Style(edge, theme)), box, 0, max_edge)


def measure(figure: Figure) -> Measured:
    left, top, right, bottom = bounds(figure)
    lines = translate(figure.caption).splitlines()
    widths = [text_width(line, 1, bold=not n) for n, line in enumerate(lines)]
    return Measured(figure, Box(left, top, right - left, bottom - top), lines, max(widths, default=0))


def picture(measured: Measured, style: Style) -> Block:
    """A figure in the middle of its box, and its caption at the foot, level with its neighbours'."""
    figure, extent, lines, caption_width = measured
    caption_height = style.text * (_LEADING * len(lines) + 0.4) if lines else 0
    width, height = extent.width * style.edge, extent.height * style.edge

    def fill(box: Box) -> Iterator[Item]:
        top = box.y + (box.height - caption_height - height) / 2
        origin = box.middle - width / 2 - extent.x * style.edge, top - extent.y * style.edge
        yield from draw(figure, Pen(*origin, style.edge, style.theme))
        for number, line in enumerate(lines):
            y = box.bottom - caption_height + style.text * (_LEADING * (number + 1) + 0.15)
            leads = number == 0 and len(lines) > 1
            colour = style.theme.colour(DARK if leads else MUTED)
            yield Text(box.middle, y, line, style.text, colour, "middle", leads)

    return Block(max(width, caption_width * style.text), height + caption_height, fill)


def gallery(figures: Sequence[Measured], width: float, style: Style) -> Block:
    return grid([picture(figure, style) for figure in figures], width, 1.2 * style.gap)


def _tray(label: str, figures: Sequence[Measured], width: float, style: Style) -> Block:
    pad = 0.55 * style.gap
    heading = style.text * 1.5 if label else 0
    pictures = [picture(figure, style) for figure in figures]
    if len({round(block.width, 3) for block in pictures}) == 1:
        captioned = any(measured.figure.caption for measured in figures)
        inside = grid(pictures, width - 2 * pad, (0.4 if captioned else 0.3) * style.gap)
    else:
        inside = flow(pictures, width - 2 * pad, 0.6 * style.gap)

    def fill(box: Box) -> Iterator[Item]:
        yield Path(rounded(box, 0.4 * style.gap), style.theme.colour(PAPER), style.theme.colour(RULE))
        if label:
            at = box.x + pad, box.y + pad + 0.75 * style.text
            yield Text(*at, label, style.text, style.theme.colour(MUTED), bold=True)
        yield from inside.fill(box.inset(pad + heading, pad, pad, pad))

    needed = max(inside.width, text_width(label, style.text, bold=True))
    return Block(needed + 2 * pad, inside.height + heading + 2 * pad, fill)
