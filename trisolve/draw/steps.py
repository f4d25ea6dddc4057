"""The picture of one step of a solution: the marks so far, where to look, and the ways."""

from collections.abc import Iterator, Sequence

from trisolve.draw.pencil import DONE, pencil_marks, placed_cells, rings, shading
from trisolve.geometry.grid import XY, Cell, centre, corners, position
from trisolve.model.deductions import Deduction, Way
from trisolve.model.scene import (
    ACCENT,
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
    Spot,
    bounds,
    cells_of,
)

FOCUS = Paint("#ffe27a", "#bdbdbd")
_WAY = Paint("#8fb8e8", "#8c8c8c")
_GRID = Paint("#c3cbd6", "#a6a6a6")
_SMALL = 0.42  # the scale of a way's own board
_CAPTION = 0.6  # the height of the line under it


def step_figure(
    board: Figure,
    earlier: Sequence[Deduction],
    step: Deduction,
    focus_only: bool = False,
    below: bool = False,
) -> Figure:
    """The board with the earlier marks and the focus and, unless `focus_only`, the step's ways and new marks.

    Each of several ways has a small board of its own, beside the main one or `below` it.
    """
    old = [fact for deduction in earlier for fact in deduction.facts]
    done = {cell for fact in old for cell in placed_cells(fact)}
    grounds = max((n + 1 for n, mark in enumerate(board.marks) if isinstance(mark, Ground)), default=0)
    marks = [*board.marks[:grounds]]
    for cells, paint in ((done, DONE), (step.cells, FOCUS)):
        marks += [Ground(cells, paint, outline=False)] if cells else []
    whole = [mark.cells for mark in board.marks if isinstance(mark, Ground) and mark.outline]
    marks += [Line(ring, DARK, 0.05, closed=True) for cells in whole for ring in rings(cells)]
    marks += [Spot(position(point), 0.36, FOCUS, None) for point in step.points]
    marks += [*board.marks[grounds:], *pencil_marks(board, old, () if focus_only else step.facts)]
    main = Figure(marks)
    if focus_only or len(step.ways) < 2:
        return main
    return Figure([*marks, *_way_boards(main, sorted(cells_of(board)), done, step.ways, below)])


def _way_boards(
    main: Figure, cells: Sequence[Cell], done: set[Cell], ways: Sequence[Way], below: bool
) -> Iterator[Mark]:
    left, top, right, bottom = bounds(main)
    x0, y0, x1, y1 = bounds(Figure([Ground(cells)]))
    width, height = _SMALL * (x1 - x0) + 0.3, _SMALL * (y1 - y0) + _CAPTION + 0.2
    across = len(ways) if below else (len(ways) + 1) // 2
    down = -(-len(ways) // across)
    if below:
        start = (left + right - across * width) / 2, bottom + 0.4
    else:
        start = right + 0.3, (top + bottom - down * height) / 2
    for number, way in enumerate(ways):
        x, y = start[0] + number % across * width + 0.15, start[1] + number // across * height
        for mark in _way_marks(cells, done, way):
            points = [(x + (px - x0) * _SMALL, y + (py - y0) * _SMALL) for px, py in mark.points]
            yield mark._replace(points=points)
        at = x + width / 2 - 0.15, y + height - _CAPTION / 2 - 0.15
        yield Label(at, way.label, 0.32, MUTED if way.crossed else DARK, bold=True, max_size=0.5)


def _way_marks(cells: Sequence[Cell], done: set[Cell], way: Way) -> Iterator[Line | Polygon]:
    yield from (
        Polygon([position(p) for p in corners(c)], DONE if c in done else WHITE, _GRID, 0.01) for c in cells
    )
    yield from shading(way.cells, _WAY)
    yield from (Line(ring, DARK, 0.025, closed=True) for ring in [*rings(cells), *rings(way.cells)])
    for cell in (way.fails_at or way.cells[:1]) if way.crossed else ():
        yield from _cross(centre(cell), 0.25)


def _cross(at: XY, reach: float) -> list[Line]:
    x, y = at
    return [Line([(x - reach, y - dy), (x + reach, y + dy)], ACCENT, 0.05) for dy in (reach, -reach)]
