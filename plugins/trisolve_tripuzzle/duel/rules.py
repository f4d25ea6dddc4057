"""A game of Prism Duel: its turns, stand and tokens."""

from collections.abc import Iterator, Sequence

from trisolve.plugin import (
    Action,
    Cell,
    Dealer,
    Event,
    Figure,
    Setup,
    cell_name,
    neighbours,
    plural,
    shape_of,
)
from trisolve_tripuzzle.art import position_marks
from trisolve_tripuzzle.bag import (
    BAG,
    CARDS,
    TOKEN_POINTS,
    TriPuzzleState,
    board_cells,
    breakdown,
    card_figure,
    misplaced,
)
from trisolve_tripuzzle.finder import Choices, choices_in, members
from trisolve_tripuzzle.rules import STAND, Position, place

TOKENS = 3


class Duel(TriPuzzleState):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, TOKENS)
        self.pool = list(BAG)
        self.stand: list[str] = []
        self.placed = 0
        self.choices = choices_in(Position(board_cells(setup.options["board"])))

    @property
    def position(self) -> Position:
        return self.choices.position

    def begin(self, dealer: Dealer) -> Iterator[Event]:
        yield self._fill_stand(dealer)

    def actions(self) -> list[Action]:
        cells = self.choices.finder.cells
        actions = [
            Action("place", card, cells[number])
            for card in dict.fromkeys(self.stand)
            for number in members(self._placements(card))
        ]
        if self.statuses[self.player].tokens:
            actions.append(Action("reroll"))
            actions += [Action("remove", "", (c,)) for c in sorted(self.position.tiles) if self._isolated(c)]
        return actions

    def apply(self, action: Action, dealer: Dealer) -> Iterator[Event]:
        player = self.player
        if action.do != "place" or self._is_paid(action):
            self.statuses[player] = self.statuses[player]._replace(tokens=self.statuses[player].tokens - 1)
        if action.do == "place":
            yield from self._place(action, dealer)
        elif action.do == "reroll":
            yield Event("reroll", player)
            self.pool += self.stand
            yield self._fill_stand(dealer, len(self.stand))
        else:
            self.choices = self.choices_without(action.cells[0])
            yield Event("remove", player, cells=action.cells)
        stuck = not self.statuses[self.player].tokens and not any(map(self._placements, self.stand))
        self.over = stuck or not self.stand or not self.turns_left
        for seat, status in enumerate(self.statuses):
            if self.over and status.tokens:
                yield Event(
                    "settle", seat, score={plural(status.tokens, "token"): TOKEN_POINTS * status.tokens}
                )

    def _place(self, action: Action, dealer: Dealer) -> Iterator[Event]:
        player = self.player
        outcome = place(self.position, action.cells, CARDS[action.piece].colour)
        score = breakdown(outcome, self.streak(player))
        self.choices = choices_in(outcome.after)
        self.statuses[player] = self.statuses[player].after(outcome)
        self.stand.remove(action.piece)
        self.placed += 1
        yield Event("place", player, action.piece, action.cells, score)
        self.player = self.next_player(player, refilled=not self.stand)
        if not self.stand and self.pool and self.turns_left:
            yield self._fill_stand(dealer)

    def _fill_stand(self, dealer: Dealer, count: int = STAND) -> Event:
        self.stand = dealer.take(self.pool, count)
        return Event("stand", pieces=self.stand)

    def choices_without(self, removed: Cell) -> Choices:
        tiles = {cell: tile for cell, tile in self.position.tiles.items() if cell != removed}
        return choices_in(Position(self.position.cells, tiles=tiles))

    def next_player(self, player: int, refilled: bool) -> int:
        skipped = refilled and self.setup.players == STAND and self.setup.options["fair-stand"]
        return (player + (2 if skipped else 1)) % self.setup.players

    @property
    def turns_left(self) -> int:
        rounds: int = self.setup.options["rounds"]
        return min(rounds * self.setup.players or len(BAG), len(BAG)) - self.placed

    def _placements(self, card: str) -> int:
        may_turn = self.statuses[self.player].tokens or not self.setup.options["paid-turns"]
        return self.choices.placements(card, -1 if may_turn else self.choices.finder.as_dealt)

    def _is_paid(self, action: Action) -> bool:
        paid_turns: bool = self.setup.options["paid-turns"]
        return paid_turns and shape_of(action.cells) != CARDS[action.piece].piece.cells

    def _isolated(self, cell: Cell) -> bool:
        return not any(other in self.position.tiles for other in neighbours(cell))

    def hand(self, player: int) -> Sequence[str]:
        return self.stand

    def gain(self, action: Action) -> int:
        if action.do != "place":
            return 0
        return self.choices.points(action.piece, action.cells, self.streak(self.player))

    def objection(self, action: Action) -> str | None:
        if action.do == "place":
            unpaid = "turning or flipping a piece costs a token, and none is left"
            return misplaced(self.position, self.stand, action, "on the stand") or unpaid
        if action.do in ("reroll", "remove") and not self.statuses[self.player].tokens:
            return "that costs a token, and none is left"
        if action.do == "remove" and len(action.cells) == 1:
            if action.cells[0] not in self.position.tiles:
                return f"{cell_name(action.cells[0])} holds no tile"
            return "only an isolated tile can be removed, and that one shares an edge with another"
        return None

    def board(self, player: int) -> Figure:
        rounds = self.setup.options["rounds"]
        lap = f"Round {min(rounds, self.placed // self.setup.players + 1)} of {rounds} · " if rounds else ""
        paid = " · turning or flipping costs a token" if self.setup.options["paid-turns"] else ""
        caption = f"{lap}{plural(len(self.pool), 'piece')} in the bag{paid}"
        return Figure(position_marks(self.position), caption)

    def picture(self, piece: str) -> Figure:
        return card_figure(piece, as_dealt=self.setup.options["paid-turns"])

    def note(self, player: int) -> str:
        return plural(self.statuses[player].tokens, "token") + self.streak_note(player)
