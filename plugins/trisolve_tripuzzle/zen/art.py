"""Zen Mosaic on the slate board, for screens and for scores, and the frames of a solution."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from trisolve.plugin import (
    DARK,
    WHITE,
    XY,
    Card,
    Cell,
    Figure,
    Ground,
    Label,
    Line,
    Mark,
    Paint,
    Polygon,
    Scene,
    Spot,
    Strip,
    Tiles,
    Tray,
    centre,
    msg,
    nmsg,
    outlines,
    position,
)
from trisolve_tripuzzle.art import GEMS, card_marks, position_marks, stone_marks
from trisolve_tripuzzle.zen.labels import label_marks
from trisolve_tripuzzle.zen.rules import Zen, ZenTurn

MAX_SCRATCH = 6


def screen(zen: Zen, turns: Sequence[ZenTurn]) -> Scene:
    """The position after the turns, with the clues that are still to be met."""
    played = {turn.move.card for turn in turns}
    trays = stands(
        zen,
        lambda n, card: None if n in played else Figure(card_marks(card), msg("Card {number}", number=n)),
    )
    now = turns[-1].outcome.after if turns else zen.start
    numbers = {cell: number for cell, number in zen.numbers.items() if number > len(turns)}
    return Scene(Figure([*position_marks(now), *number_marks(numbers)], _status(zen, turns)), trays)


def _status(zen: Zen, turns: Sequence[ZenTurn]) -> str:
    if zen.target and turns:
        return msg("Score {score}", score=turns[-1].score)
    if zen.clears is not None and (to_come := zen.clears[len(turns) :]):
        counts = ", ".join(map(str, to_come))
        return msg("Lines to clear, from move {move} on: {counts}", move=len(turns) + 1, counts=counts)
    return ""


def score_page(zen: Zen) -> Scene:
    """The start of a puzzle with a target, and small boards to try moves on."""
    start = screen(zen, ())
    blank = [Ground(zen.start.cells, WHITE), *stone_marks(zen.start.stones)]
    if len(zen.deck) <= MAX_SCRATCH:
        scratch = [Figure(blank, msg("Move {move}", move=n + 1)) for n in range(len(zen.deck))]
    else:
        scratch = [Figure(blank)] * MAX_SCRATCH
    return Scene(Figure([*start.board.marks, *label_marks(zen)]), start.trays, scratch)


def stands(zen: Zen, picture: Callable[[int, Card], Figure | None]) -> list[Tray]:
    """A box for each stand, with the `picture` of each card that has one. Stands of one card share a box."""
    size = len(zen.deck) if zen.rule_set.stand == 1 else zen.rule_set.stand
    figures = [picture(number, card) for number, card in enumerate(zen.deck, 1)]
    return [
        Tray(
            _moves(first + 1, min(first + size, len(figures))),
            [f for f in figures[first : first + size] if f],
        )
        for first in range(0, len(figures), size)
    ]


def _moves(first: int, last: int) -> str:
    if first == last:
        return msg("Move {move}", move=first)
    return msg("Moves {first} to {last}", first=first, last=last)


def number_marks(numbers: Mapping[Cell, int]) -> list[Mark]:
    return [mark for cell, number in sorted(numbers.items()) for mark in ringed(centre(cell), number)]


def ringed(at: XY, number: int, size: float = 0.3) -> list[Mark]:
    """A tile's number. The ring tells it from the move numbers that a solver writes."""
    radius = 0.68 * size
    return [
        Spot(at, radius, WHITE, DARK, 0.022),
        Label(at, str(number), size, bold=True, max_size=1.9 * radius),
    ]


def score_frame(number: int, turn: ZenTurn) -> Figure:
    marks = frame_marks(turn, position_marks(turn.before), GEMS[turn.card.colour])
    caption = msg(
        "{move}\n+{points}, score {score}",
        move=_score_caption(number, turn),
        points=turn.points,
        score=turn.score,
    )
    return Figure(marks, caption)


def _score_caption(number: int, turn: ZenTurn) -> str:
    if not turn.outcome.lines:
        return msg("Move {move}\nCard {card}", move=number, card=turn.move.card)
    return nmsg(
        "Move {move}\nCard {card}, {n} line",
        "Move {move}\nCard {card}, {n} lines",
        len(turn.outcome.lines),
        move=number,
        card=turn.move.card,
    )


def frame_marks(turn: ZenTurn, board: Sequence[Mark], paint: Paint) -> list[Mark]:
    """The `board` with the new tiles ringed, just before the marked lines clear."""
    cells = turn.move.cells
    # Every frame leaves room for every line's ends, so that the boards of a storyboard line up.
    margin = Polygon([end for line in turn.before.lines for end in line.ends(0.45)], None, None)
    marks: list[Mark] = [margin, *board, *_struck(turn.outcome.lines)]
    # The new tiles lie over the lines, and in ink they are the one dark shape.
    rings = [[position(point) for point in loop] for loop in outlines(cells)]
    marks += [Polygon(ring, WHITE, None) for ring in rings]
    marks.append(Tiles(cells, paint._replace(ink="#4a4a4a")))
    for ring in rings:
        marks += [Line(ring, WHITE, 0.2, closed=True), Line(ring, DARK, 0.11, closed=True)]
    return marks


def _struck(lines: Sequence[Strip]) -> Iterator[Mark]:
    for paint, width in ((WHITE, 0.13), (DARK, 0.05)):
        yield from (Line(line.ends(), paint, width) for line in lines)
    yield from (Spot(end, 0.1, DARK, WHITE, 0.03) for line in lines for end in line.ends())
