"""Zen Mosaic's own rules: a deck dealt onto the stand, the goal, and the clues."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from trisolve.plugin import (
    AXES,
    BadInput,
    Card,
    Cell,
    Move,
    Piece,
    Scoring,
    Strip,
    find_piece,
    msg,
    nmsg,
    polyiamonds,
    quoted,
    series,
)
from trisolve_tripuzzle.rules import SCORING, STAND, Outcome, Position, objection, place

TARGET = 3_000
MAX_TARGET = 10**9
MAX_CARDS = 120
MAX_NUMBER = 9  # on a tile, since a drawing has one character for each cell


@dataclass(frozen=True)
class ZenRules:
    """What a house rule may change. The problem, the check, the page and the generator all read it."""

    stand: int = STAND
    """How many cards are dealt at a time."""
    scoring: Scoring = SCORING
    shortest_line: int = 1
    """A line with fewer cells than this, counting its stones, never clears."""
    axes: Sequence[str] = AXES
    """The directions in which lines clear."""
    pieces: Sequence[str | Piece] = ()
    """What generated decks are made from, as pieces or their names. By default, those of up to six cells."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "axes", tuple(self.axes))  # so that it can be hashed
        # Plain errors, so that the report of one has the plugin's line.
        if isinstance(self.pieces, str):
            raise ValueError('pieces must be a list, such as ["I4", "C5"] or polyiamonds(6)')
        object.__setattr__(self, "pieces", tuple(self.pieces))
        try:
            if self.pieces:
                self.deck_pieces()
        except BadInput as error:
            raise ValueError(f"pieces: {error}") from None
        if self.stand < 1:
            raise ValueError("the stand must hold at least one card")
        if not self.axes or not set(self.axes) <= set(AXES):
            raise ValueError(f"axes must list one or more of {', '.join(AXES)}")

    def lines(self, board: Position) -> list[Strip]:
        """The lines that clear when they are full."""
        return [
            line
            for line in board.lines
            if len(line.cells) >= self.shortest_line and AXES[line.axis] in self.axes
        ]

    def deck_pieces(self) -> list[Piece]:
        named = [find_piece(piece) if isinstance(piece, str) else piece for piece in self.pieces]
        return named or polyiamonds(1, 2, 3, 4, 5, 6)


@dataclass(frozen=True)
class Zen:
    """One puzzle. Without a `target`, the goal is to clear the board."""

    start: Position
    deck: tuple[Card, ...]
    target: int | None = None
    flip: bool = True
    shapes: tuple[Piece, ...] = ()
    _: KW_ONLY  # so that the fields of a subclass still follow `shapes`
    clears: tuple[int, ...] | None = None
    """A clue: how many lines each move clears."""
    numbers: Mapping[Cell, int] = field(default_factory=dict)
    """Clues: the move at which a starting tile leaves the board."""
    rule_set: ZenRules = field(default=ZenRules(), compare=False)

    @property
    def lines(self) -> list[Strip]:
        return self.rule_set.lines(self.start)

    def stand(self, played: Collection[int]) -> list[int]:
        """The cards that may be played next, by their places in the deck, from 1."""
        size = self.rule_set.stand
        first = len(played) // size * size + 1
        return [card for card in range(first, min(first + size, len(self.deck) + 1)) if card not in played]


class ZenTurn(NamedTuple):
    """A legal move, with its card filled in, what it earned, and the score after it."""

    before: Position
    move: Move
    card: Card
    outcome: Outcome
    points: int
    score: int


def replay(zen: Zen, moves: Sequence[Move]) -> tuple[list[ZenTurn], str | None]:
    """The turns up to the first illegal move, and what is wrong with that one."""
    turns: list[ZenTurn] = []
    position, score, lines, scoring = zen.start, 0, zen.lines, zen.rule_set.scoring
    played: set[int] = set()
    for number, move in enumerate(moves, 1):
        if not position.tiles:
            return turns, msg("the board was already clear, which ends the game")
        stand = zen.stand(played)
        fitting = [n for n in stand if zen.deck[n - 1].piece.name == move.piece and move.card in (n, None)]
        if not fitting:
            return turns, _missing_card(zen, move, stand, played)
        card = zen.deck[fitting[0] - 1]
        if reason := objection(position, card.piece, move.cells, zen.flip):
            return turns, reason
        outcome = place(position, move.cells, card.colour, lines)
        if reason := _broken_clue(zen, number, outcome):
            return turns, reason
        # Not `Scoring.points`: the check has its own sum, so that it can catch the engines out.
        points = scoring.cell * outcome.cells + scoring.for_lines(len(outcome.lines))
        points += scoring.bond * outcome.bonds
        score += points
        turns.append(ZenTurn(position, move._replace(card=fitting[0]), card, outcome, points, score))
        position = outcome.after
        played.add(fitting[0])
    return turns, None


def _broken_clue(zen: Zen, move: int, outcome: Outcome) -> str | None:
    if zen.clears is not None and len(outcome.lines) != zen.clears[move - 1]:
        return nmsg(
            "it clears {n} line, but must clear {wanted}",
            "it clears {n} lines, but must clear {wanted}",
            len(outcome.lines),
            wanted=zen.clears[move - 1],
        )
    for cell, number in sorted(zen.numbers.items()):
        stays = cell in outcome.after.tiles
        if number == move and stays:
            return msg("it leaves a tile numbered {number} on the board", number=number)
        if number > move and not stays:
            return msg("it clears a tile numbered {number} too soon", number=number)
    if zen.clears is not None and move < len(zen.deck) and not outcome.after.tiles:
        return msg("it empties the board before every card is played")
    return None


def _missing_card(zen: Zen, move: Move, stand: list[int], played: set[int]) -> str:
    if not stand:
        return msg("every card has been played")
    if move.card in played:
        return msg("card {card} has already been played", card=move.card)
    if move.card in stand:
        piece = zen.deck[move.card - 1].piece.name
        return msg(
            "card {card} is {piece}, not {other}", card=move.card, piece=piece, other=quoted(move.piece)
        )
    cards = series(
        (msg("card {card} ({piece})", card=n, piece=zen.deck[n - 1].piece.name) for n in stand), "or"
    )
    if move.card is None:
        return msg("{piece} cannot be played now, only {cards}", piece=quoted(move.piece), cards=cards)
    return msg("card {card} cannot be played now, only {cards}", card=move.card, cards=cards)
