"""Zen Mosaic on the page: the puzzle, and the frames of its solution."""

from collections.abc import Iterator, Sequence

from trisolve.plugin import (
    DARK,
    WHITE,
    XY,
    Cell,
    Figure,
    Ground,
    Line,
    Mark,
    Polygon,
    Scene,
    Spot,
    Strip,
    Tiles,
    Tray,
    corners,
    outlines,
    plural,
    position,
    towards,
)
from trisolve_tripuzzle.art import GEMS, card_marks, position_marks, stone_marks
from trisolve_tripuzzle.rules import STAND
from trisolve_tripuzzle.zen_rules import Turn, Zen

MAX_SCRATCH = 6
_DIRECTIONS = ((1.0, 0.0), (0.5, 3**0.5 / 2), (0.5, -(3**0.5) / 2))
_OVERHANG = 0.3  # of a clearing line past the board's edge


def scene(zen: Zen, turns: Sequence[Turn]) -> Scene:
    played = {turn.move.card for turn in turns}
    cards = {
        number: Figure(card_marks(card), f"Card {number}")
        for number, card in enumerate(zen.deck, 1)
        if number not in played
    }
    trays = [
        Tray(f"Stand {first // STAND + 1}", [cards[n] for n in range(first, first + STAND) if n in cards])
        for first in range(1, len(zen.deck) + 1, STAND)
    ]
    if turns:
        return Scene(Figure(position_marks(turns[-1].outcome.after), f"Score {turns[-1].score:,}"), trays)
    blank = [Ground(zen.start.cells, WHITE), *stone_marks(zen.start.stones)]
    count = min(len(zen.deck), MAX_SCRATCH)
    scratch = [Figure(blank, f"Move {n + 1}" if count == len(zen.deck) else "") for n in range(count)]
    return Scene(Figure(position_marks(zen.start)), trays, scratch, min_edge=6.0)


def frame(number: int, turn: Turn) -> Figure:
    """The board with the new piece ringed, just before the marked lines clear."""
    cells, lines = turn.move.cells, turn.outcome.lines
    # Every frame leaves room for every line's ends, so that the boards of a storyboard line up.
    margin = Polygon([end for line in turn.before.lines for end in _ends(line)], None, None)
    marks: list[Mark] = [margin, *position_marks(turn.before), Tiles(cells, GEMS[turn.card.colour])]
    for loop in outlines(cells):
        ring = [position(point) for point in loop]
        marks += [Line(ring, WHITE, 0.2, closed=True), Line(ring, DARK, 0.11, closed=True)]
    marks += _struck(lines)
    cleared = f"{plural(len(lines), 'line')} cleared, " if lines else ""
    return Figure(
        marks, f"Move {number}: card {turn.move.card}\n{cleared}+{turn.outcome.points:,} = {turn.score:,}"
    )


def _struck(lines: Sequence[Strip]) -> Iterator[Mark]:
    for paint, width in ((WHITE, 0.13), (DARK, 0.05)):
        yield from (Line(_ends(line), paint, width) for line in lines)
    yield from (Spot(end, 0.1, DARK, WHITE, 0.03) for line in lines for end in _ends(line))


def _ends(line: Strip) -> tuple[XY, XY]:
    """The ends of a stroke down the middle of the line."""
    dx, dy = _DIRECTIONS[line.axis]

    def end(cell: Cell, sign: int) -> XY:
        tips = [position(point) for point in corners(cell)]
        middles = [towards(tips[i - 1], tips[i], 0.5) for i in range(3)]
        x, y = max(middles, key=lambda xy: sign * (xy[0] * dx + xy[1] * dy))
        return x + sign * dx * _OVERHANG, y + sign * dy * _OVERHANG

    return end(line.cells[0], -1), end(line.cells[-1], 1)
