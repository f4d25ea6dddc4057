"""The facts of a solution as the marks that a pencil would leave on the board."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from math import ceil, dist
from typing import NamedTuple

from trisolve.base.messages import translate
from trisolve.draw.pen import rings
from trisolve.geometry.grid import XY, Cell, centre, corners, is_up, middle_of, position, strips_of, towards
from trisolve.model.deductions import Fact
from trisolve.model.scene import ACCENT, WHITE, Figure, Label, Line, Mark, Paint, Polygon, Spot

LONGEST_LABEL = 2  # of a piece, to be written in a cell


class Pencil(NamedTuple):
    paint: Paint
    bold: bool

    def line(self, points: Sequence[XY], width: float, dashed: bool = False, closed: bool = False) -> Line:
        return Line(points, self.paint, width * (1.6 if self.bold else 1), dashed, closed)

    def write(self, at: XY, text: str, most: float = 0.46) -> Label:
        """Longer text is smaller, so that it stays in a cell."""
        room = max(0.24, min(most, 0.9 / len(text)))
        return Label(at, text, min(0.34, room), self.paint, self.bold, max_size=room)

    def boxed(self, at: XY, text: str, size: float) -> list[Mark]:
        (x, y), high = at, 0.6 * size
        wide = max(high, 0.36 * size * len(text))
        box = [(x + wide * dx, y + high * dy) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        return [Polygon(box, WHITE, self.paint), self.write(at, text, size)]

    def ringed(self, at: XY, values: Sequence[str]) -> list[Mark]:
        """One value in a ring, or a few smaller ones, in two rows if there are more than two."""
        half = ceil(len(values) / 2) if len(values) > 2 else len(values)
        rows = [" ".join(row) for row in (values[:half], values[half:]) if row]
        size = 0.36 if len(rows[0]) == 1 else 0.24
        radius = max(0.24, 0.27 * size * len(rows[0]) + 0.05 * len(rows))
        ring = Spot(at, radius, WHITE, self.paint, 0.04 if self.bold else 0.015)
        top = at[1] - 0.11 * (len(rows) - 1)
        return [ring, *(self.write((at[0], top + 0.22 * n), row, size) for n, row in enumerate(rows))]


OLD = Pencil(Paint("#35507e", "#4d4d4d"), bold=False)
NEW = Pencil(ACCENT, bold=True)
_FAINT = Paint("#93a6c6", "#a6a6a6")
Pencilled = Sequence[tuple[Fact, Pencil]]


def pencil_marks(board: Figure, old: Sequence[Fact], new: Sequence[Fact]) -> tuple[list[Mark], list[Mark]]:
    """The strokes, which go under the board's own words, and the writing, which goes over them.

    The new facts stand out.
    """
    known = {fact._replace(move=None) for fact in old}
    written = [(fact, OLD if fact._replace(move=None) in known else NEW) for fact in _standing([*old, *new])]
    written.sort(key=lambda pair: pair[1].bold)
    numbered = any(fact.type == "when" for fact, _ in written)
    strokes: list[Mark] = []
    writing: list[Mark] = []
    for fact, pencil in written:
        if fact.type in ("line", "no line"):
            strokes += _line_marks(fact, pencil, faint=numbered)
        elif fact.type == "candidates" and not _is_in_cell(fact):
            writing += pencil.ringed(
                position(fact.point) if fact.point else middle_of(fact.cells), _short(fact)
            )
        else:
            strokes += _strokes(fact, pencil)
    return strokes, [*writing, *_cell_words(board, written)]


def cross(at: XY, reach: float, pencil: Pencil, width: float = 0.035) -> list[Line]:
    x, y = at
    return [pencil.line([(x - reach, y - dy), (x + reach, y + dy)], width) for dy in (reach, -reach)]


def _standing(facts: Iterable[Fact]) -> list[Fact]:
    """The facts that no later one replaces. A placed piece replaces the bonds inside it."""
    standing: dict[object, Fact] = {}
    for fact in facts:
        if fact.type == "move":
            inside = [key for key, f in standing.items() if f.type == "bond" and {*f.cells} <= {*fact.cells}]
            for key in inside:
                del standing[key]
        standing[fact.type, fillings(fact), fact.point, fact.move] = fact
    return list(standing.values())


def fillings(fact: Fact) -> frozenset[tuple[Cell, int]]:
    """Its cells, each with which filling of it is meant."""
    return frozenset(zip(fact.cells, fact.filling or [0] * len(fact.cells), strict=True))


def _strokes(fact: Fact, pencil: Pencil) -> Iterator[Mark]:
    again = any(fact.filling)  # marks for a cell's second filling are dashed
    if fact.type == "bond":
        one, other = map(centre, fact.cells)
        yield pencil.line(
            [towards(one, other, 0.33), towards(one, other, 0.67)], 0.025 if again else 0.05, again
        )
    elif fact.type == "wall":
        one, other = fact.cells
        yield pencil.line([position(p) for p in corners(one) if p in corners(other)], 0.055, again)
    elif fact.type == "move" and len(fact.cells) > 1:
        yield from (pencil.line(ring, 0.055, closed=True) for ring in rings(fact.cells))
    elif fact.type == "bare":
        yield from (line for cell in fact.cells for line in cross(centre(cell), 0.16, pencil))


def _line_marks(fact: Fact, pencil: Pencil, faint: bool) -> Iterator[Mark]:
    """The moves go at the end that the board's own labels leave free. Those ruled out are struck through.

    The stroke along the line is `faint` once it has numbers to cross. The moves are boxed, unlike a clue.
    """
    strip = max(strips_of(fact.cells), key=lambda strip: len(strip.cells))
    side, text = 1 if strip.axis == 0 else 0, ",".join(fact.values)
    if fact.type == "line":
        stroke = pencil.line([strip.ends(0)[1 - side], strip.ends(0.8)[side]], 0.018, dashed=True)
        yield stroke._replace(paint=_FAINT) if faint else stroke
        yield from pencil.boxed(strip.ends(1.0)[side], text, 0.32)
    else:
        x, y = at = strip.ends(1.5)[side]
        yield pencil.line([strip.ends(0.6)[side], strip.ends(1.2)[side]], 0.012)
        yield pencil.write(at, text, 0.3)
        yield pencil.line(
            [(x - 0.1 * len(text) - 0.05, y + 0.08), (x + 0.1 * len(text) + 0.05, y - 0.08)], 0.02
        )


def _short(fact: Fact) -> Sequence[str]:
    """Its values, with words cut to their first letters if that leaves them distinct."""
    values = [translate(value) for value in fact.values]
    initials = [value if value.isdigit() else value[:1] for value in values]
    return initials if len(set(initials)) == len(values) else values


def _choice(fact: Fact) -> str:
    """`2/4`, or `2–5` for a run."""
    values = _short(fact)
    numbers = sorted(int(value) for value in values if value.isdecimal())
    if len(numbers) == len(values) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]}–{numbers[-1]}"
    return "/".join(values)


def _is_in_cell(fact: Fact) -> bool:
    return fact.type == "candidates" and not fact.point and len(fact.cells) == 1


def _middlemost(cells: Collection[Cell]) -> Cell:
    return min(sorted(cells), key=lambda cell: round(dist(centre(cell), middle_of(cells)), 6))


def _cell_words(board: Figure, written: Pencilled) -> Iterator[Mark]:
    """Candidates and move numbers go in each cell, and a piece's label once, where there is room."""
    printed = [mark.at for mark in board.marks if isinstance(mark, Label)]

    def has_clue(cell: Cell) -> bool:
        return any(dist(centre(cell), at) < 0.01 for at in printed)

    placed = {cell for fact, _ in written if fact.type == "move" for cell in fact.cells}
    # For each filling of a cell, the last fact about its value or its move.
    latest = {
        filling: (fact, pencil)
        for fact, pencil in written
        if fact.type == "when" or (_is_in_cell(fact) and fact.cells[0] not in placed)
        for filling in fillings(fact)
    }
    words: dict[Cell, dict[int, tuple[str, Pencil]]] = {}
    for (cell, time), (fact, pencil) in latest.items():
        # A choice of moves is too long to repeat in each of its cells.
        if len(fact.values) == 1 or cell == _middlemost(
            [c for c in fact.cells if not has_clue(c)] or fact.cells
        ):
            words.setdefault(cell, {})[time] = _choice(fact), pencil
    for cell, times in sorted(words.items()):
        texts, pencils = zip(*(times[time] for time in sorted(times)), strict=True)
        pencil, (x, y) = NEW if NEW in pencils else OLD, centre(cell)
        if has_clue(cell):  # beside it, in a corner
            yield pencil.write((x + 0.27, y + (0.16 if is_up(cell) else -0.16)), ",".join(texts), 0.26)
        else:
            yield pencil.write((x, y), ",".join(texts))
    # Beside move numbers, a piece's label is a card's number, and needs a box to tell it from them.
    boxed = any(fact.type in ("when", "line") for fact, _ in written)
    for cells, label, pencil in _named_groups(written):
        free = [cell for cell in cells if cell not in words and not has_clue(cell)]
        if free and (boxed or not any(map(has_clue, cells))):
            at = centre(_middlemost(free))
            yield from pencil.boxed(at, label, 0.28) if boxed else [pencil.write(at, label)]


def _named_groups(written: Pencilled) -> list[tuple[set[Cell], str, Pencil]]:
    """The cells known to belong to each piece. Facts about one piece that share a cell make one group."""
    groups: list[tuple[set[Cell], str, Pencil]] = []
    for fact, pencil in written:
        if fact.type in ("piece", "move") and fact.values and len(fact.values[0]) <= LONGEST_LABEL:
            same = [group for group in groups if group[1] == fact.values[0] and group[0] & {*fact.cells}]
            groups = [group for group in groups if group not in same]
            groups.append(({*fact.cells}.union(*(group[0] for group in same)), fact.values[0], pencil))
    return groups
