"""The facts of a solution as the marks that a pencil would leave on the board."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from trisolve.geometry.grid import XY, Cell, centre, corners, outlines, position, strips_of, towards
from trisolve.model.deductions import Fact
from trisolve.model.scene import ACCENT, WHITE, Figure, Label, Line, Mark, Paint, Polygon, Spot


class Pencil(NamedTuple):
    paint: Paint
    bold: bool

    def line(self, points: Sequence[XY], width: float, dashed: bool = False, closed: bool = False) -> Line:
        return Line(points, self.paint, width * (1.4 if self.bold else 1), dashed, closed)

    def write(self, at: XY, text: str, size: float = 0.32) -> Label:
        """Longer text is smaller, so that it stays in a cell."""
        room = min(0.46, 1.0 / max(1, len(text)))
        return Label(at, text, max(0.2, min(size, room)), self.paint, self.bold, max_size=room)


OLD = Pencil(Paint("#3d5a8a", "#4d4d4d"), bold=False)
NEW = Pencil(ACCENT, bold=True)
DONE = Paint("#dde5f0", "#e3e3e3")


def standing(facts: Iterable[Fact]) -> list[Fact]:
    """The facts that no later one replaces."""
    return list({(f.type, frozenset(f.cells), f.point, f.filling, f.move): f for f in facts}.values())


def placed_cells(fact: Fact) -> tuple[Cell, ...]:
    return tuple(fact.move.cells) if fact.type == "move" and fact.move else ()


def pencil_marks(board: Figure, old: Sequence[Fact], new: Sequence[Fact]) -> list[Mark]:
    """Lines first and words last. The new facts stand out, and a finished piece hides its own bonds."""
    facts = standing([*old, *new])
    pencils = [(fact, NEW if fact in new else OLD) for fact in facts]
    pencils.sort(key=lambda pair: pair[1].bold)
    finished = [set(cells) for fact in facts if (cells := placed_cells(fact))]
    marks: list[Mark] = []
    for fact, pencil in pencils:
        if fact.type != "bond" or not any(piece.issuperset(fact.cells) for piece in finished):
            marks += _strokes(fact, pencil)
    for fact, pencil in pencils:
        if fact.type == "candidates" and fact.point:
            marks += _at_point(position(fact.point), _listed(fact.values), pencil)
    return [*marks, *_cell_words(board, pencils)]


def shared_edge(cells: Sequence[Cell]) -> list[XY]:
    first, second = cells
    return [position(point) for point in corners(first) if point in corners(second)]


def rings(cells: Collection[Cell]) -> list[list[XY]]:
    return [[position(point) for point in loop] for loop in outlines(cells)]


def shading(cells: Collection[Cell], paint: Paint) -> list[Polygon]:
    return [Polygon([position(point) for point in corners(cell)], paint, None) for cell in sorted(cells)]


def _strokes(fact: Fact, pencil: Pencil) -> Iterator[Mark]:
    if fact.type == "bond":
        one, other = map(centre, fact.cells)
        yield pencil.line([towards(one, other, 0.3), towards(one, other, 0.7)], 0.055)
    elif fact.type == "wall":
        yield pencil.line(shared_edge(fact.cells), 0.06)
    elif fact.type == "move":
        yield from (pencil.line(ring, 0.06, closed=True) for ring in rings(placed_cells(fact)))
    elif fact.type == "line":
        yield from line_marks(fact.cells, ",".join(fact.values), pencil)


def line_marks(cells: Collection[Cell], text: str, pencil: Pencil) -> list[Mark]:
    """A dashed stroke down a strip, with its text at the end that the board's own labels leave free."""
    strip = max(strips_of(cells), key=lambda strip: len(strip.cells))
    side = 1 if strip.axis == 0 else 0
    ends = strip.ends(0)
    return [pencil.line(ends, 0.025, dashed=True), *_at_point(strip.ends(0.36)[side], text, pencil)]


def _at_point(at: XY, text: str, pencil: Pencil) -> list[Mark]:
    label = pencil.write(at, text, 0.28 if len(text) == 1 else 0.22)
    radius = max(0.21, 0.3 * label.size * len(text) + 0.04)
    ring = Spot(at, radius, WHITE, pencil.paint, 0.035 if pencil.bold else 0.015)
    return [ring, label._replace(max_size=min(0.4, label.size * 1.4))]


def _listed(values: Sequence[str]) -> str:
    return ("" if all(len(value) == 1 for value in values) else ",").join(values)


def _cell_words(board: Figure, pencils: Sequence[tuple[Fact, Pencil]]) -> Iterator[Label]:
    """Candidates and move numbers go in each cell, and a piece's label once, where there is room."""
    printed = {(round(m.at[0], 2), round(m.at[1], 2)) for m in board.marks if isinstance(m, Label)}
    words: dict[Cell, dict[int, tuple[str, Pencil]]] = {}
    for fact, pencil in pencils:
        if fact.type in ("candidates", "when") and not fact.point:
            for cell, time in zip(fact.cells, fact.filling or [0] * len(fact.cells), strict=True):
                words.setdefault(cell, {})[time] = _listed(fact.values), pencil
    named: dict[str, set[Cell]] = {}
    for fact, pencil in sorted(pencils, key=lambda pair: (pair[0].type != "move", not pair[1].bold)):
        if fact.type in ("piece", "move") and fact.values:
            cells, label = placed_cells(fact) or fact.cells, fact.values[0]
            if named.setdefault(label, set()).isdisjoint(cells):
                free = [c for c in cells if c not in words and _rounded(c) not in printed]
                if free:
                    words[_middlemost(free)] = {0: (label, pencil)}
            named[label].update(cells)
    for cell, times in words.items():
        texts, used = zip(*(times[time] for time in sorted(times)), strict=True)
        yield max(used, key=lambda pencil: pencil.bold).write(centre(cell), "/".join(texts))


def _rounded(cell: Cell) -> XY:
    x, y = centre(cell)
    return round(x, 2), round(y, 2)


def _middlemost(cells: Sequence[Cell]) -> Cell:
    return min(cells, key=lambda a: sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for b in cells))
