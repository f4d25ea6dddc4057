"""The picture of one step of a solution: the marks so far, where to look, and the ways."""

from collections.abc import Callable, Collection, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from trisolve.draw.fonts import text_width
from trisolve.draw.patterns import triangle
from trisolve.draw.pen import rings
from trisolve.draw.pencil import LONGEST_LABEL, NEW, OLD, Pencil, cross, fillings, pencil_marks
from trisolve.draw.themes import is_dark
from trisolve.geometry.grid import XY, Cell, centre, corners, is_up, middle_of, position
from trisolve.model.deductions import Deduction, Fact, Way
from trisolve.model.moves import Move, Moves
from trisolve.model.scene import (
    DARK,
    MUTED,
    WHITE,
    Figure,
    Ground,
    Label,
    Line,
    Mark,
    Paint,
    Polygon,
    Solid,
    Spot,
    Tiles,
    bounds,
    cells_of,
)

FOCUS = Paint("#ffe27a", "#b8b8b8")
DONE = Paint("#dcebdd", "#e3e3e3")
WAY = Paint("#5b9bd5", "#7a7a7a")
FORCED = Paint("#bcd7ef", "#b5b5b5")
OLD_WAY = Paint("#c9d1dc", "#cfcfcf")
_EARLIER = OLD.paint._replace(ink="#707070")  # of the kind's own marks, which are heavier than a pencil's
_DOTS = FOCUS._replace(ink=DARK.ink)  # in ink, grey alone would not tell the focus from a tile
_GRID = Paint("#c3cbd6", "#a6a6a6")
_SMALL = 0.42  # the scale of a way's own board
_CAPTION = 0.34  # the size of the label under it
_MOST_RECALLED = 4  # ways that were crossed out earlier

Draw = Callable[[Moves], Figure]


class _Panel(NamedTuple):
    """A way, with its own board and the pencil that crosses it out."""

    board: Sequence[Mark]
    way: Way
    pencil: Pencil


def step_figure(
    draw: Draw,
    earlier: Sequence[Deduction],
    step: Deduction,
    *,
    pieces: bool = True,
    focus_only: bool = False,
    below: bool = False,
) -> Figure:
    """The board with the earlier marks and the focus and, unless `focus_only`, the step's ways and new marks.

    `draw` gives the kind's own board after some moves. Without `pieces`, moves give values to cells, edges
    or points. Each of several ways has a small board of its own, beside the main one or `below` it.
    So has a way that was crossed out earlier and would otherwise seem to be missing.
    """
    start = draw(())
    old = [fact for deduction in earlier for fact in deduction.facts]
    new = [] if focus_only else list(step.facts)
    was, now = (_drawn_moves(start, facts, pieces) for facts in (old, new))
    board = draw(was) if was else start
    added = [_tinted(mark, NEW.paint) for mark in _added(board, draw(was + now))] if now else []
    settled = {move.cells for move in was + now}
    strokes, writing = pencil_marks(
        board, *([f for f in facts if f.cells not in settled] for facts in (old, new))
    )
    faded = [mark if not was or mark in start.marks else _tinted(mark, _EARLIER) for mark in board.marks]
    shaded = list(_shaded(Figure(faded), _covered(old + new) if pieces else (), step))
    under = max((n + 1 for n, mark in enumerate(shaded) if not isinstance(mark, Label | Spot)), default=0)
    shapes = [mark for mark in added if not isinstance(mark, Label | Spot)]
    values = [mark for mark in added if isinstance(mark, Label | Spot)]  # over the board's blank circles
    main = Figure([*shaded[:under], *shapes, *strokes, *shaded[under:], *values, *writing])
    recalled = _recalled(old, step) if pieces else []
    ways = [*step.ways, *recalled]
    if focus_only or not (len(ways) > 1 or any(way.crossed for way in ways)):
        return main

    def small_board(way: Way) -> list[Mark]:
        if pieces or not way.move:
            return _with_piece(board, _covered(old), way, OLD_WAY if way in recalled else WAY)
        return _with_value(board, _added(start, board), _added(board, draw((*was, way.move))), way.cells)

    alike = pieces and len({(way.cells, way.fails_at) for way in ways}) == 1  # only their labels differ
    panels = [
        _Panel([] if alike else [*small_board(way), *_failures(way)], way, OLD if way in recalled else NEW)
        for way in ways
    ]
    return Figure([*main.marks, *_beside(main, panels, below)])


def _recalled(old: Sequence[Fact], step: Deduction) -> list[Way]:
    """The latest crossed-out ways that the step would list, or meet at a dead end, but for their crosses."""
    looked_at = {*step.cells, *(way.fails_at[0] for way in step.ways if len(way.fails_at) == 1)}
    piece = None if step.cells else {way.label for way in step.ways}  # the focus, if that is not a place
    ways = [
        Way(fact.cells, "".join(fact.values), crossed=True)
        for fact in old
        if fact.type == "excluded"
        and (looked_at.intersection(fact.cells) or piece == set(fact.values))
        and not any(_rules_out(other, fact) for other in old)
    ]
    return ways[-_MOST_RECALLED:]


def _rules_out(mark: Fact, way: Fact) -> bool:
    """Whether a mark on the board is enough to show that a way does not fit."""
    shared = len(fillings(mark) & fillings(way))
    if mark.type == "move":
        return shared > 0 or mark.values == way.values
    if mark.type == "piece":
        return shared > 0 and mark.values != way.values
    return (mark.type, shared) in (("bond", 1), ("wall", 2))


def _covered(facts: Sequence[Fact]) -> set[Cell]:
    return {cell for fact in facts if fact.type == "move" for cell in fact.cells}


def _drawn_moves(start: Figure, facts: Sequence[Fact], pieces: bool) -> Moves:
    """The moves for the kind to draw: values, and one-cell pieces that no label or circle can name."""
    if not pieces:
        return tuple({Move(fact.values[0], fact.cells): None for fact in facts if len(fact.values) == 1})
    points = {position(point) for cell in cells_of(start) for point in corners(cell)}
    blank = points.difference(mark.at for mark in start.marks if isinstance(mark, Label))
    if any(isinstance(mark, Spot) and mark.at in blank for mark in start.marks):
        return ()
    single = [fact for fact in facts if fact.type == "move" and len(fact.cells) == 1]
    return tuple(f.move for f in single if f.move and not 0 < len("".join(f.values)) <= LONGEST_LABEL)


def _added(before: Figure, after: Figure) -> list[Mark]:
    return [mark for mark in after.marks if mark not in before.marks]


def _tinted(mark: Mark, paint: Paint) -> Mark:
    """Its dark parts in another paint."""

    def swapped(old: Paint | None) -> Paint | None:
        return paint if old and is_dark(old.colour) else old

    if isinstance(mark, Line | Label) and is_dark(mark.paint.colour):
        return mark._replace(paint=paint)
    if isinstance(mark, Spot | Polygon):
        return mark._replace(fill=swapped(mark.fill), stroke=swapped(mark.stroke))
    return mark


def _shaded(board: Figure, done: Collection[Cell], step: Deduction) -> Iterator[Mark]:
    """The board's marks, with the finished cells and the focus shaded under its tiles and its words."""
    grounds = [mark for mark in board.marks if isinstance(mark, Ground)]
    cells = cells_of(board)
    focus = cells.intersection(step.cells)
    for mark in board.marks:
        yield mark
        if grounds and mark is grounds[-1]:
            shades = (cells.intersection(done), DONE), (focus, FOCUS)
            yield from (Ground(shaded, paint, outline=False) for shaded, paint in shades if shaded)
            for ground in grounds:  # the shading has covered half of the outline
                yield from (
                    Line(ring, DARK, 0.05, closed=True) for ring in rings(ground.cells) if ground.outline
                )
            yield from _dotted(focus)
            yield from (Spot(position(point), 0.38, FOCUS, _DOTS, 0.012) for point in step.points)
        elif isinstance(mark, Tiles | Solid):
            yield from (_cell(cell, FOCUS, None, 0.92) for cell in sorted(focus.intersection(mark.cells)))
            yield from _dotted(focus.intersection(mark.cells))


def _dotted(cells: Collection[Cell]) -> list[Line]:
    insets = (_cell(cell, FOCUS, None, 0.76).points for cell in sorted(cells))
    return [Line(inset, _DOTS, 0.016, dashed=True, closed=True) for inset in insets]


def _cell(cell: Cell, fill: Paint, stroke: Paint | None, share: float = 1) -> Polygon:
    x, y = centre(cell)
    return Polygon([(x + dx, y + dy) for dx, dy in triangle(is_up(cell), share)], fill, stroke, 0.02)


def _plain(board: Figure, done: Collection[Cell]) -> list[Mark]:
    """The board's cells as polygons, which can be made smaller."""
    filled = {*done}.union(*(mark.cells for mark in board.marks if isinstance(mark, Tiles | Solid)))
    return [_cell(cell, DONE if cell in filled else WHITE, _GRID) for cell in sorted(cells_of(board))]


def _with_piece(board: Figure, done: Collection[Cell], way: Way, fill: Paint) -> list[Mark]:
    """The way's own piece, and those that it forces in a lighter paint."""
    forced = [_cell(cell, FORCED, _GRID) for cells in way.forces for cell in cells]
    shapes = cells_of(board), *way.forces, way.cells
    outlines = [Line(ring, DARK, 0.06, closed=True) for cells in shapes for ring in rings(cells)]
    return [*_plain(board, done), *forced, *(_cell(cell, fill, _GRID) for cell in way.cells), *outlines]


def _with_value(
    board: Figure, old: Sequence[Mark], new: Sequence[Mark], cells: Collection[Cell]
) -> list[Mark]:
    drawn = [*(_tinted(mark, _EARLIER) for mark in old), *(_tinted(mark, DARK) for mark in new)]
    shapes = [mark for mark in drawn if isinstance(mark, Line | Polygon | Spot)]
    return [*_plain(board, ()), Spot(middle_of(cells), 0.4, FOCUS, None), *shapes]


def _failures(way: Way) -> list[Line]:
    return [line for cell in way.fails_at if way.crossed for line in cross(centre(cell), 0.17, NEW, 0.07)]


def _beside(main: Figure, panels: Sequence[_Panel], below: bool) -> Iterator[Mark]:
    """The ways' boards, made small, each over its label. A crossed way's label has a cross."""
    left, top, right, bottom = bounds(main)
    x0, y0, x1, y1 = bounds(Figure([mark for panel in panels for mark in panel.board]))
    words = max(text_width(panel.way.label, _CAPTION, bold=True) for panel in panels) + 0.5
    width, height = max(_SMALL * (x1 - x0), words) + 0.35, _SMALL * (y1 - y0) + 2.4 * _CAPTION
    across = ceil(len(panels) / 2) if y1 > y0 else 1
    if below:
        across = len(panels) if len(panels) * width < 1.6 * (right - left) else ceil(len(panels) / 2)
        start = (left + right - across * width) / 2, bottom + 0.45
    else:
        start = right + 0.3, (top + bottom - ceil(len(panels) / across) * height) / 2
    for number, (board, way, pencil) in enumerate(panels):
        x, y = start[0] + (number % across + 0.5) * width, start[1] + number // across * height
        origin = x - _SMALL * (x0 + x1) / 2, y - _SMALL * y0
        yield from (_shrunk(mark, origin) for mark in board)
        y += height - 1.4 * _CAPTION
        if way.label:
            yield Label((x, y), way.label, _CAPTION, MUTED if way.crossed else DARK, True, max_size=0.42)
        if way.crossed:
            gap = text_width(way.label, _CAPTION, bold=True) / 2 + 0.25 if way.label else 0
            yield from cross((x - gap, y), 0.11, pencil)


def _shrunk(mark: Mark, origin: XY) -> Mark:
    def placed(xy: XY) -> XY:
        return origin[0] + _SMALL * xy[0], origin[1] + _SMALL * xy[1]

    if isinstance(mark, Line | Polygon):
        return mark._replace(points=[placed(xy) for xy in mark.points], width=_SMALL * mark.width)
    return mark._replace(at=placed(mark.at), radius=_SMALL * mark.radius) if isinstance(mark, Spot) else mark
