"""The numbers and letters round a board, by which hints and answers name its lines."""

from collections.abc import Iterable, Iterator
from itertools import count, product

from trisolve.plugin import MUTED, Label, Line, Mark, Polygon, Strip, row_labels
from trisolve_tripuzzle.zen.rules import Zen

_TEXT = 0.27
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # without I and O, which look like numbers


def line_letters(zen: Zen) -> dict[Strip, str]:
    """A letter for each slanting line, clockwise round the board. Rows go by their numbers."""
    lines = zen.lines
    slants = [line for line in lines if line.axis == 2] + [line for line in lines if line.axis == 1]
    names = ("".join(letters) for length in count(1) for letters in product(_LETTERS, repeat=length))
    return dict(zip(slants, names, strict=False))


def of_lines(zen: Zen, lines: Iterable[Strip]) -> list[str]:
    """The letter or the row number of each line."""
    letters, rows = line_letters(zen), sorted({row for row, _ in zen.start.cells})
    return [letters.get(line) or str(rows.index(line.cells[0][0]) + 1) for line in lines]


def label_marks(zen: Zen) -> Iterator[Mark]:
    """Two slanting lines meet at each edge of the rim, so a letter has an arrow that points down its own."""
    yield from row_labels(zen.start.cells, _TEXT)
    for line, name in line_letters(zen).items():
        (x, y), tail = line.ends(0.08)[1], line.ends(0.32)[1]
        dx, dy = (0.42 * (tail[0] - x), 0.42 * (tail[1] - y))
        yield Line([(x + dx / 2, y + dy / 2), tail], MUTED, 0.02)
        yield Polygon(
            [(x, y), (x + dx - dy / 2, y + dy + dx / 2), (x + dx + dy / 2, y + dy - dx / 2)], MUTED, None
        )
        yield Label(line.ends(0.52)[1], name, _TEXT, MUTED, max_size=0.5 / len(name))
