"""The page of a `clear` puzzle: a light board to write on, and a table of the moves.

Every tile has one colour, since colours don't matter to that goal.
"""

from collections.abc import Iterator, Sequence

from trisolve.plugin import (
    ACCENT,
    DARK,
    MUTED,
    PAPER,
    WHITE,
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
    Tiles,
    Tray,
    centre,
    corners,
    is_up,
    lying_flat,
    msg,
    nmsg,
    outlines,
    position,
    towards,
)
from trisolve_tripuzzle.art import stone_marks
from trisolve_tripuzzle.rules import Position
from trisolve_tripuzzle.zen import art, labels
from trisolve_tripuzzle.zen.rules import Zen, ZenTurn

TILE = Paint("#b4d2f7", "#c4c4c4", letter="o")
LAID = Paint("#fde9c8", "#ffffff")
_TILE_RIM = TILE._replace(ink="#000000")  # shows only in ink, since a photocopier drops the grey
NEW = Paint("#f59e2e")
MIN_EDGE = 7.0  # mm, for a pencilled number to fit in a cell

_TEXT = 0.27
_COLUMN, _ROW, _HEADING = 0.58, 0.44, 1.4  # of the table
_COLUMNS = 10  # moves in one table


class _Cards(Tray):
    """A stand drawn small, which leaves the page to the board."""

    scale = 0.5


def scene(zen: Zen, turns: Sequence[ZenTurn]) -> Scene:
    """The page, filled in as far as the turns go."""
    tables = [Figure(list(_table(zen, turns, first))) for first in range(0, len(zen.deck), _COLUMNS)]
    trays = [*(_Cards(*tray) for tray in art.stands(zen, _card)), Tray("", tables)]
    return Scene(Figure([*_filled_board(zen, turns), *labels.label_marks(zen)]), trays, min_edge=MIN_EDGE)


def storyboard(zen: Zen, turns: Sequence[ZenTurn]) -> list[Figure]:
    """The board with its move numbers, then a frame for each move."""
    frames = [
        Figure(art.frame_marks(turn, _board(turn.before), NEW), _caption(zen, number, turn))
        for number, turn in enumerate(turns, 1)
    ]
    return [Figure(_filled_board(zen, turns), msg("The move that fills each cell")), *frames]


def _caption(zen: Zen, number: int, turn: ZenTurn) -> str:
    """A move with its card and its lines, just as a solver writes them in the table."""
    if not (lines := labels.of_lines(zen, turn.outcome.lines)):
        return msg("Move {move}\nCard {card}", move=number, card=turn.move.card)
    return nmsg(
        "Move {move}\nCard {card}, line {names}",
        "Move {move}\nCard {card}, lines {names}",
        len(lines),
        move=number,
        card=turn.move.card,
        names=" ".join(lines),
    )


def _card(number: int, card: Card) -> Figure:
    cells = lying_flat(card.piece.cells)
    caption = nmsg("Card {number}\n{n} cell", "Card {number}\n{n} cells", len(cells), number=number)
    return Figure([Tiles(cells, TILE, flush=True), *_outline(cells, 0.05)], caption)


def _board(board: Position, laid: Sequence[Cell] = ()) -> list[Mark]:
    tiles = [Tiles(cells, paint, flush=True) for cells, paint in ((laid, LAID), (board.tiles, TILE)) if cells]
    insets = [
        [towards(centre(cell), position(p), 0.8) for p in corners(cell)] for cell in sorted(board.tiles)
    ]
    rims = [Line(inset, _TILE_RIM, 0.03, closed=True) for inset in insets]
    # The tiles cover half of the ground's own outline.
    return [
        Ground(board.cells, WHITE),
        *tiles,
        *rims,
        *stone_marks(board.stones),
        *_outline(board.cells, 0.05),
    ]


def _outline(cells: Sequence[Cell] | frozenset[Cell], width: float, paint: Paint = DARK) -> list[Mark]:
    return [Line([position(point) for point in loop], paint, width, closed=True) for loop in outlines(cells)]


def _filled_board(zen: Zen, turns: Sequence[ZenTurn]) -> list[Mark]:
    moves: dict[Cell, list[int]] = {}
    for number, turn in enumerate(turns, 1):
        for cell in turn.move.cells:
            moves.setdefault(cell, []).append(number)
    marks = _board(zen.start, [cell for cell in moves if cell not in zen.start.tiles])
    marks += [mark for turn in turns for mark in _outline(turn.move.cells, 0.055, ACCENT)]
    marks += art.number_marks({cell: number for cell, number in zen.numbers.items() if cell not in moves})
    for cell, numbers in sorted(moves.items()):
        marks += _written(cell, zen.numbers.get(cell), numbers)
    return marks


def _written(cell: Cell, clue: int | None, moves: Sequence[int]) -> list[Mark]:
    """The moves that fill a cell. Several numbers need its wide end, and leave the tip to a clue."""
    x, y = centre(cell)
    if clue is None and len(moves) == 1:
        return [Label((x, y), str(moves[0]), 0.38, ACCENT, bold=True, max_size=0.46)]
    down = 1 if is_up(cell) else -1
    label = Label((x, y + 0.13 * down), ",".join(map(str, moves)), 0.28, ACCENT, bold=True, max_size=0.34)
    return [label] if clue is None else [*art.ringed((x, y - 0.23 * down), clue, 0.26), label]


def _table(zen: Zen, turns: Sequence[ZenTurn], first: int) -> Iterator[Mark]:
    """A column for each move from the `first`: what is given, and room for its lines and its card."""
    moves = range(first, min(first + _COLUMNS, len(zen.deck)))
    lines = [" ".join(labels.of_lines(zen, turn.outcome.lines)) for turn in turns]
    table = [(msg("Move"), [str(move + 1) for move in range(len(zen.deck))], True)]
    if zen.clears is not None:
        # Translators: a row of a table, with the number of lines that each move clears.
        table.append((msg("Clears"), [str(lines) for lines in zen.clears], True))
    table += [(msg("Lines"), lines, False), (msg("Card"), [str(turn.move.card) for turn in turns], False)]
    width = max(_COLUMN, 0.29 * min(max(zen.clears or [0]), 4), 0.18 * max(map(len, lines), default=0))
    top = 0.0
    for heading, entries, given in table:
        height = _ROW if given else 1.1 * _ROW
        yield from _box(0, top, _HEADING, height, PAPER, heading, MUTED)
        for column, move in enumerate(moves):
            text = entries[move] if move < len(entries) else ""
            fill, ink = (PAPER, DARK) if given else (WHITE, ACCENT)
            yield from _box(_HEADING + column * width, top, width, height, fill, text, ink)
        top += height


def _box(x: float, y: float, width: float, height: float, fill: Paint, text: str, ink: Paint) -> list[Mark]:
    frame = Polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], fill, MUTED, 0.015)
    if not text:
        return [frame]
    return [frame, Label((x + width / 2, y + height / 2), text, _TEXT, ink, ink != MUTED, max_size=0.4)]
