"""Zen Mosaic's own rules: a deck dealt onto the stand, and the goal."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trisolve.plugin import Card, Move, Piece, listed, quoted
from trisolve_tripuzzle.rules import STAND, Outcome, Position, objection, place

TARGET = 3_000
MAX_TARGET = 10**9
MAX_CARDS = 120


@dataclass(frozen=True)
class Zen:
    """One puzzle. Without a `target`, the goal is to clear the board."""

    start: Position
    deck: tuple[Card, ...]
    target: int | None = None
    flip: bool = True
    shapes: tuple[Piece, ...] = ()

    def stand(self, played: Collection[int]) -> list[int]:
        """The cards that may be played next, by their places in the deck, from 1."""
        first = len(played) // STAND * STAND + 1
        return [card for card in range(first, min(first + STAND, len(self.deck) + 1)) if card not in played]


class Turn(NamedTuple):
    """A legal move, with its card filled in, and the score after it."""

    before: Position
    move: Move
    card: Card
    outcome: Outcome
    score: int


def replay(zen: Zen, moves: Sequence[Move]) -> tuple[list[Turn], str | None]:
    """The turns up to the first illegal move, and what is wrong with that one."""
    turns: list[Turn] = []
    position, score = zen.start, 0
    played: set[int] = set()
    for move in moves:
        if not position.tiles:
            return turns, "the board was already clear, which ends the game"
        stand = zen.stand(played)
        fitting = [n for n in stand if zen.deck[n - 1].piece.name == move.piece and move.card in (n, None)]
        if not fitting:
            return turns, _missing_card(zen, move, stand, played)
        card = zen.deck[fitting[0] - 1]
        if reason := objection(position, card.piece, move.cells, zen.flip):
            return turns, reason
        outcome = place(position, move.cells, card.colour)
        score += outcome.points
        turns.append(Turn(position, move._replace(card=fitting[0]), card, outcome, score))
        position = outcome.after
        played.add(fitting[0])
    return turns, None


def _missing_card(zen: Zen, move: Move, stand: list[int], played: set[int]) -> str:
    if not stand:
        return "every card has been played"
    if move.card in played:
        return f"card {move.card} has already been played"
    if move.card in stand:
        return f"card {move.card} is {zen.deck[move.card - 1].piece.name}, not {quoted(move.piece)}"
    holds = listed(f"card {n} ({zen.deck[n - 1].piece.name})" for n in stand)
    wanted = quoted(move.piece) if move.card is None else f"card {move.card}"
    return f"{wanted} is not on the stand, which holds {holds}"
