"""Tri Puzzle on paper: boards, the bag of pieces, the stand, tokens, a score track and a reference card."""

from collections.abc import Iterator

from trisolve.plugin import (
    DARK,
    MUTED,
    PAPER,
    SLATE,
    WHITE,
    Chart,
    Cutouts,
    Figure,
    Ground,
    Kit,
    Label,
    Mark,
    Polygon,
    Settings,
    Spot,
    Tiles,
    lying_flat,
    msg,
    nmsg,
    palette,
    paragraph,
    series,
)
from trisolve_tripuzzle.art import GEMS
from trisolve_tripuzzle.bag import BAG, CARDS, TOKEN_POINTS, board_cells
from trisolve_tripuzzle.rules import SCORING, STAND

_PLAYERS = 4
_LOOSE = 12  # single tiles of each colour
_SQUARE = 0.68  # of the score track, which then fits the smallest paper
_SIDES = {"side-a": "A", "side-b": "B", "side-b-hex": "B"}
_SCORES = (
    (msg("Each cell placed"), str(SCORING.cell)),
    (msg("One, two or three lines in a move"), series(SCORING.lines[1:], "or")),
    (msg("Each line after the third"), str(SCORING.further_line)),
    (msg("Each edge against an earlier tile of the piece's pattern"), str(SCORING.bond)),
)
_STREAK = msg("Your second, third, fourth… clearing move in a row"), msg("line points × 1.5, 2, 2.5…")


def duel_kit(options: Settings, rules: str, tokens: int) -> Kit:
    board = options["board"]
    second = "side-b" if board.lower() == "side-a" else board
    # Translators: on a small round token, so at most six letters.
    name = Label((0, 0), msg("Focus"), 0.22, bold=True)
    token = Figure([Spot((0, 0), 0.5, GEMS["topaz"]), Spot((0, 0), 0.41, None), name])
    kept = (msg("Each focus token left at the end"), str(TOKEN_POINTS))
    spending = msg(
        "Spend one before placing, to deal the stand afresh or to remove a tile that shares no edge."
    )
    return Kit(
        [
            _board("side-a"),
            _board(second),
            *_pieces(),
            Cutouts(
                msg("Stand"),
                [_slot(n + 1) for n in range(STAND)],
                msg("Refill it when all three are placed."),
                cut=False,
            ),
            Cutouts(
                nmsg("{n} focus token", "{n} focus tokens", _PLAYERS * tokens),
                [token] * (_PLAYERS * tokens),
                spending,
            ),
            *_score_track(),
            _reference(paragraph(rules, *_duel_course(options, tokens)), options, kept),
        ]
    )


def _duel_course(options: Settings, tokens: int) -> Iterator[str]:
    yield nmsg(
        "Everyone starts with {n} token, and must spend it when nothing fits.",
        "Everyone starts with {n} tokens, and must spend one when nothing fits.",
        tokens,
    )
    if options["paid-turns"]:
        yield msg("Turning or flipping a piece costs a token.")
    if options["fair-stand"]:
        yield msg("Three players go in the order ABC, BCA, CAB.")
    yield msg(
        "The game ends when nothing fits and the player has no token, or when all the pieces are placed."
    )
    if options["rounds"]:
        yield nmsg(
            "Stop after {n} round at the latest.", "Stop after {n} rounds at the latest.", options["rounds"]
        )


def sprint_kit(options: Settings, rules: str) -> Kit:
    note = msg(
        "Print this kit once for each player, so that all can have the same board and the same pieces."
    )
    board = _board(options["board"])._replace(note=note)
    return Kit([board, *_pieces(), *_score_track(), _reference(rules, options)])


def _board(name: str) -> Cutouts:
    side = _SIDES.get(name.lower())
    return Cutouts(
        msg("Board: Side {side}", side=side) if side else msg("Board"),
        [Figure([Ground(board_cells(name), SLATE)])],
        cut=False,
    )


def _pieces() -> list[Cutouts]:
    shapes = [(lying_flat(CARDS[name].piece.cells), GEMS[CARDS[name].colour]) for name in BAG]
    shapes.sort(key=lambda shape: shape[0][-1][0])  # pieces of one height share a row
    loose = [Figure([Tiles([(0, n % 2)], paint)]) for paint in GEMS.values() for n in range(_LOOSE)]
    mounting = msg("Print on card, cut along the dashed lines, and keep the pieces in a bag.")
    return [
        Cutouts(
            nmsg("{n} piece", "{n} pieces", len(BAG)), [Figure([Tiles(*shape)]) for shape in shapes], mounting
        ),
        Cutouts(
            msg("Loose tiles"),
            loose,
            msg("When a line cuts through a piece, swap what is left of it for these."),
        ),
    ]


def _rectangle(x: float, y: float, width: float, height: float) -> list[tuple[float, float]]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def _slot(number: int) -> Figure:
    return Figure(
        [Polygon(_rectangle(0, 0, 3.0, 3.5), PAPER, MUTED), Label((1.5, 1.75), str(number), 1, MUTED, True)]
    )


def _score_track() -> list[Cutouts]:
    markers = [
        Figure([Spot((0, 0), 0.3, palette(seat)), Label((0, 0), str(seat + 1), 0.34, bold=True)])
        for seat in range(_PLAYERS)
        for _ in range(2)
    ]
    note = msg("Each player has two markers: one counts the thousands, and the other the rest.")
    return [
        Cutouts(msg("Score track"), [Figure(list(_track()))], note, cut=False),
        Cutouts(msg("Score markers"), markers),
    ]


def _track() -> Iterator[Mark]:
    """Ten rows from 0 to 990, and two of thousands below them."""
    squares = [(n // 10, n % 10, str(10 * n)) for n in range(100)]
    thousands = [(10.3 + n // 10, n % 10, f"{n}k") for n in range(20)]
    for row, col, words in squares + thousands:
        x, y, strong = col * _SQUARE, row * _SQUARE, col == 0 or row > 10
        yield Polygon(_rectangle(x, y, _SQUARE, _SQUARE), PAPER if strong else WHITE, MUTED, 0.015)
        yield Label((x + _SQUARE / 2, y + _SQUARE / 2), words, 0.21, DARK, strong)


def _reference(rules: str, options: Settings, *more: tuple[str, str]) -> Chart:
    scores = [*_SCORES, _STREAK, *more] if options["streak"] else [*_SCORES, *more]
    lines = msg(
        "A line runs from edge to edge, across or along either slant, and all full lines clear at once."
    )
    return Chart(msg("Reference card"), (msg("Event"), msg("Points")), scores, paragraph(rules, lines))
