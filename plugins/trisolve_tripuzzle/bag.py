"""What Prism Duel and Speed Grid Sprint share: the bag, the board, and a player's status."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from trisolve.plugin import (
    SLATE,
    Action,
    BadInput,
    Card,
    Cell,
    Figure,
    Ground,
    Option,
    Setup,
    State,
    Tiles,
    leaders,
    msg,
    polyiamonds,
    preset,
    quoted,
)
from trisolve_tripuzzle.art import GEMS, card_marks
from trisolve_tripuzzle.rules import COLOURS, SCORING, Outcome, Position, objection, write_card

MAX_CELLS = 300  # half of what the bag covers; on a larger board few lines would ever clear
TOKEN_POINTS = 100
STREAK = Option(
    "streak", False, "Multiply the line points of clearing moves in a row by 1, 1.5, 2 and so on."
)

SCORING_RULE = msg(
    "You earn 10 a cell; 150, 400 or 1,000 for one, two or three lines; and 50 for each edge against a tile "
    "of the piece's colour."
)

_COPIES = {1: 8, 2: 16, 3: 9, 4: 9, 5: 10, 6: 1}  # by size
_PIECES = [piece for size, copies in _COPIES.items() for piece in polyiamonds(size) * copies]
_PIECES = sorted(_PIECES + polyiamonds(6)[:8], key=lambda piece: (len(piece.cells), piece.name))
_CARDS = [Card(piece, list(COLOURS.values())[n % len(COLOURS)]) for n, piece in enumerate(_PIECES)]

BAG = tuple(map(write_card, _CARDS))
CARDS = dict(zip(BAG, _CARDS, strict=True))


class PlayerStatus(NamedTuple):
    """One player's standing, apart from the score."""

    tokens: int = 0
    streak: int = 0  # clearing moves in a row
    triples: int = 0  # moves with three or more lines
    hexiamonds: int = 0

    def after(self, outcome: Outcome) -> "PlayerStatus":
        streak = self.streak + 1 if outcome.lines else 0
        triples, hexiamonds = self.triples + (len(outcome.lines) >= 3), self.hexiamonds + (outcome.cells == 6)
        return PlayerStatus(self.tokens, streak, triples, hexiamonds)

    def rank(self, score: int) -> tuple[int, ...]:
        return score, self.triples, self.tokens, self.hexiamonds


class TriPuzzleState(State):
    """A game in which each player has a status, which breaks ties."""

    def __init__(self, setup: Setup, tokens: int = 0) -> None:
        super().__init__(setup)
        self.statuses = [PlayerStatus(tokens)] * setup.players

    def streak(self, player: int) -> int:
        return self.statuses[player].streak if self.setup.options["streak"] else 0

    def streak_note(self, player: int) -> str:
        return f", streak {self.streak(player)}" if self.streak(player) else ""

    def winners(self) -> list[int]:
        return leaders([status.rank(score) for status, score in zip(self.statuses, self.scores, strict=True)])


def streak_bonus(lines: int, streak: int) -> int:
    """The extra points for lines that follow `streak` clearing moves."""
    return SCORING.for_lines(lines) * streak // 2


def breakdown(outcome: Outcome, streak: int) -> dict[str, int]:
    lines = len(outcome.lines)
    score = SCORING.breakdown(outcome.cells, lines, outcome.bonds)
    return score | {f"streak of {streak + 1}": streak_bonus(lines, streak)}


@cache
def board_cells(name: str) -> frozenset[Cell]:
    cells = frozenset(preset(name))
    if len(cells) > MAX_CELLS:
        raise BadInput(f"the board {name} has {len(cells):,} cells, and a game's limit is {MAX_CELLS}")
    return cells


def misplaced(position: Position, cards: Collection[str], action: Action, where: str) -> str | None:
    """Why one of these cards cannot be placed so."""
    if action.piece not in cards:
        return f"{quoted(action.piece)} is not {where}"
    return objection(position, CARDS[action.piece].piece, action.cells)


def card_figure(name: str, as_dealt: bool = False) -> Figure:
    piece, colour = card = CARDS[name]
    if as_dealt:
        return Figure([Ground(piece.cells, SLATE), Tiles(piece.cells, GEMS[colour])], piece.label)
    return Figure(card_marks(card), piece.label)
