"""Fitting a scene, or the frames of a solution, into a box at the largest scale."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from trisolve.export.fonts import text_width
from trisolve.export.pen import Pen, draw, themed
from trisolve.export.sheet import SMALL_TEXT, Box, Item, Path, Text, rounded
from trisolve.scene import DARK, MUTED, PAPER, Figure, Paint, Scene, bounds

MAX_EDGE = 26.0
RULE = Paint("#cbd3dd", "#8c8c8c")
_SCRATCH_SHARES = 0.46, 0.7  # the least and the most of the board's scale that a scratch board gets
_LEADING = 1.35


class Panel(NamedTuple):
    """What was drawn, and the length that a cell's edge came to."""

    items: list[Item]
    edge: float


class _Block(NamedTuple):
    """Something that needs this much room, and draws itself in any box that is as large."""

    width: float
    height: float
    fill: Callable[[Box], Iterator[Item]]


class _Measured(NamedTuple):
    figure: Figure
    extent: Box
    caption_width: float  # in ems


class _Style(NamedTuple):
    edge: float
    theme: str

    @property
    def gap(self) -> float:
        return min(7.0, 0.42 * self.edge)

    @property
    def text(self) -> float:
        # Captions shrink with the very smallest cells, or a huge tray could never fit.
        return min(max(SMALL_TEXT, 0.25 * self.edge), 3.3, 1.25 * self.edge)


def compose(scene: Scene, box: Box, theme: str, max_edge: float = MAX_EDGE) -> Panel:
    """The board with its trays below or beside it, at one scale, and scratch boards underneath."""
    board = _measure(scene.board)
    trays = [(tray.label, [_measure(f) for f in tray.figures]) for tray in scene.trays if tray.figures]
    scratch = [_measure(figure) for figure in scene.scratch]

    def position(beside: bool, style: _Style) -> _Block:
        main = _figure(board, style)
        if not trays:
            return main
        width = box.width - (main.width + style.gap if beside else 0)
        shelves = _flow([_tray(label, figures, width, style) for label, figures in trays], width, style, True)
        if beside:
            return _row([main, shelves], style.gap, stretch=True)
        return _column([main, shelves], style.gap)

    def page(beside: bool, edge: float, scratch_edge: float) -> _Block:
        style = _Style(edge, theme)
        boards = [_grid(scratch, box.width, _Style(scratch_edge, theme))] if scratch else []
        return _column([position(beside, style), *boards], style.gap)

    def best_edge(beside: bool) -> float:
        return _largest(lambda edge: page(beside, edge, edge * _SCRATCH_SHARES[0]), box, 0, max_edge)

    below, aside = best_edge(False), best_edge(True) if trays else 0
    beside, edge = (True, aside) if aside > 1.08 * below else (False, below)
    small = _largest(partial(page, beside, edge), box, *(edge * share for share in _SCRATCH_SHARES))
    return Panel(list(page(beside, edge, small).fill(box)), edge)


def storyboard(frames: Sequence[Figure], box: Box, theme: str, max_edge: float = MAX_EDGE) -> Panel:
    """Figures in reading order, in a grid."""
    measured = [_measure(frame) for frame in frames]
    edge = _largest(lambda edge: _grid(measured, box.width, _Style(edge, theme)), box, 0, max_edge)
    return Panel(list(_grid(measured, box.width, _Style(edge, theme)).fill(box)), edge)


def _largest(build: Callable[[float], _Block], box: Box, low: float, high: float) -> float:
    """The largest scale at which the block fits, found by halving."""
    trial = high
    for _ in range(11):
        block = build(trial)
        if block.width <= box.width and block.height <= box.height:
            low = trial
        else:
            high = trial
        if low == high:
            break
        trial = (low + high) / 2
    return low or trial


def _measure(figure: Figure) -> _Measured:
    left, top, right, bottom = bounds(figure)
    widths = [text_width(line, 1, bold=not n) for n, line in enumerate(figure.caption.splitlines())]
    return _Measured(figure, Box(left, top, right - left, bottom - top), max(widths, default=0))


def _figure(measured: _Measured, style: _Style) -> _Block:
    figure, extent, caption_width = measured
    lines = figure.caption.splitlines()
    caption_height = style.text * (_LEADING * len(lines) + 0.4) if lines else 0
    width, height = extent.width * style.edge, extent.height * style.edge

    def fill(box: Box) -> Iterator[Item]:
        middle, top = box.x + box.width / 2, box.y + (box.height - caption_height - height) / 2
        origin = middle - width / 2 - extent.x * style.edge, top - extent.y * style.edge
        yield from draw(figure, Pen(*origin, style.edge, style.theme))
        for number, line in enumerate(lines):
            y = top + height + style.text * (_LEADING * (number + 1) + 0.15)
            leads = number == 0 and len(lines) > 1
            yield Text(
                middle, y, line, style.text, themed(DARK if leads else MUTED, style.theme), "middle", leads
            )

    return _Block(max(width, caption_width * style.text), height + caption_height, fill)


def _tray(label: str, figures: Sequence[_Measured], width: float, style: _Style) -> _Block:
    pad = 0.55 * style.gap
    heading = style.text * 1.5 if label else 0
    inside = _flow([_figure(figure, style) for figure in figures], width - 2 * pad, style)

    def fill(box: Box) -> Iterator[Item]:
        yield Path(rounded(box, 0.4 * style.gap), themed(PAPER, style.theme), themed(RULE, style.theme))
        if label:
            at = box.x + pad, box.y + pad + 0.75 * style.text
            yield Text(*at, label, style.text, themed(MUTED, style.theme), bold=True)
        yield from inside.fill(box.inset(pad + heading, pad, pad, pad))

    needed = max(inside.width, text_width(label, style.text, bold=True))
    return _Block(needed + 2 * pad, inside.height + heading + 2 * pad, fill)


def _flow(blocks: Sequence[_Block], width: float, style: _Style, stretch: bool = False) -> _Block:
    """Blocks in rows no wider than `width`, evened out so that the last row isn't a straggler."""
    gap = 0.6 * style.gap

    def rows_of(room: float) -> list[list[_Block]]:
        rows: list[list[_Block]] = []
        used = float("inf")
        for block in blocks:
            if used + block.width > room:
                rows.append([])
                used = 0.0
            rows[-1].append(block)
            used += block.width + gap
        return rows

    rows = rows_of(width)
    for share in (0.6, 0.7, 0.8, 0.9) if len(rows) > 1 else ():
        if len(evened := rows_of(share * width)) == len(rows):
            rows = evened
            break
    return _column([_row(row, gap, stretch) for row in rows], gap)


def _grid(figures: Sequence[_Measured], width: float, style: _Style) -> _Block:
    """Figures in columns of one width, with a short last row centred."""
    blocks = [_figure(figure, style) for figure in figures]
    if not blocks:
        return _Block(0, 0, lambda box: iter(()))
    widest, gap = max(block.width for block in blocks), 1.2 * style.gap
    across = max(1, int((width + gap) / (widest + gap)))
    across = ceil(len(blocks) / ceil(len(blocks) / across))

    def row(cells: Sequence[_Block]) -> _Block:
        def fill(box: Box) -> Iterator[Item]:
            pitch = min((box.width + gap) / across, 1.5 * widest + gap)
            left = box.x + (box.width - pitch * len(cells) + gap) / 2
            for number, cell in enumerate(cells):
                yield from cell.fill(Box(left + number * pitch, box.y, pitch - gap, cell.height))

        return _Block(across * (widest + gap) - gap, max(cell.height for cell in cells), fill)

    return _column([row(blocks[start : start + across]) for start in range(0, len(blocks), across)], gap)


def _row(blocks: Sequence[_Block], gap: float, stretch: bool) -> _Block:
    """Side by side. Spare width is shared equally or, with `stretch`, by size."""
    total = sum(block.width for block in blocks)
    width = total + gap * (len(blocks) - 1)

    def fill(box: Box) -> Iterator[Item]:
        x = box.x
        for block in blocks:
            share = block.width / total if stretch and total else 1 / len(blocks)
            room = block.width + (box.width - width) * share
            yield from block.fill(Box(x, box.y, room, box.height))
            x += room + gap

    return _Block(width, max(block.height for block in blocks), fill)


def _column(blocks: Sequence[_Block], gap: float) -> _Block:
    """One above another and centred. The gaps take some of any spare height."""
    height = sum(block.height for block in blocks) + gap * (len(blocks) - 1)

    def fill(box: Box) -> Iterator[Item]:
        extra = min(1.5 * gap, max(0, box.height - height) / (len(blocks) + 1))
        y = box.y + (box.height - height - extra * (len(blocks) - 1)) / 2
        for block in blocks:
            yield from block.fill(Box(box.x, y, box.width, block.height))
            y += block.height + gap + extra

    return _Block(max(block.width for block in blocks), height, fill)
