"""Zen Mosaic on the page: the puzzle, and the frames of its solution."""

from collections.abc import Iterator, Sequence

from trisolve.plugin import (
    DARK,
    WHITE,
    Figure,
    Ground,
    Line,
    Mark,
    Paint,
    Polygon,
    Scene,
    Spot,
    Strip,
    Tiles,
    Tray,
    outlines,
    plural,
    position,
)
from trisolve_tripuzzle.art import GEMS, card_marks, position_marks, stone_marks
from trisolve_tripuzzle.rules import STAND
from trisolve_tripuzzle.zen.rules import Turn, Zen

MAX_SCRATCH = 6
_PALE = {"S": "#9dc0f5", "E": "#96d9b6", "R": "#f2a7b2", "T": "#fbe19b", "A": "#cfaeee"}  # by a gem's letter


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
    return Scene(Figure(position_marks(zen.start)), trays, scratch, min_edge=5.0)


def frame(number: int, turn: Turn, bonds: bool) -> Figure:
    """The board with the new piece ringed, just before the marked lines clear.

    Earlier tiles are plain, so that the piece stands out, unless `bonds` score and their patterns matter.
    """
    cells, lines = turn.move.cells, turn.outcome.lines
    # Every frame leaves room for every line's ends, so that the boards of a storyboard line up.
    margin = Polygon([end for line in turn.before.lines for end in line.ends(0.45)], None, None)
    before = position_marks(turn.before)
    marks: list[Mark] = [margin, *(before if bonds else map(_plain, before))]
    # Plain tiles have covered half of the board's outline.
    marks += [
        Line(list(map(position, loop)), DARK, 0.05, closed=True) for loop in outlines(turn.before.cells)
    ]
    marks += _struck(lines)
    # The piece lies over the lines, and in ink it is the one dark shape.
    marks += [Polygon([position(point) for point in loop], WHITE, None) for loop in outlines(cells)]
    marks.append(Tiles(cells, GEMS[turn.card.colour]._replace(ink="#4a4a4a")))
    for loop in outlines(cells):
        ring = [position(point) for point in loop]
        marks += [Line(ring, WHITE, 0.2, closed=True), Line(ring, DARK, 0.11, closed=True)]
    cleared = f", {plural(len(lines), 'line')}" if lines else ""
    points = f"+{turn.outcome.points:,}, score {turn.score:,}"
    return Figure(marks, f"Move {number}: card {turn.move.card}{cleared}\n{points}")


def _plain(mark: Mark) -> Mark:
    if isinstance(mark, Tiles) and mark.paint in GEMS.values():
        return Tiles(
            mark.cells, Paint(_PALE[mark.paint.letter], "#cfcfcf", letter=mark.paint.letter), flush=True
        )
    return mark


def _struck(lines: Sequence[Strip]) -> Iterator[Mark]:
    for paint, width in ((WHITE, 0.13), (DARK, 0.05)):
        yield from (Line(line.ends(), paint, width) for line in lines)
    yield from (Spot(end, 0.1, DARK, WHITE, 0.03) for line in lines for end in line.ends())
