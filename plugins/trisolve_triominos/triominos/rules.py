"""A match of Tri-Ominos: its rounds, turns and scores."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import Protocol

from trisolve.plugin import (
    Action,
    Dealer,
    Event,
    Figure,
    Settings,
    Setup,
    State,
    leaders,
    plural,
)
from trisolve_triominos.scoring import Bonus, Placing, Preset, Turn
from trisolve_triominos.table import TileTable, deck_names, in_hand, tile_of

HAND_SIZES = {2: 9, 3: 7, 4: 7, 5: 6, 6: 6}
DRAW, PASS = Action("draw"), Action("pass")


class Scorer(Protocol):
    """The hooks of the game, which a house rule overrides."""

    def preset(self, options: Settings) -> Preset: ...

    def score(self, placing: Placing, options: Settings) -> dict[str, int]: ...

    def bonuses(self, options: Settings) -> Sequence[Bonus]: ...


class Match(State):
    def __init__(self, game: Scorer, setup: Setup) -> None:
        super().__init__(setup)
        self.game = game
        self.preset = game.preset(setup.options)
        self.bonuses = tuple(game.bonuses(setup.options))
        self.table = TileTable.empty(setup.options["deck"])
        self.round = 0
        self.rounds_won = [0] * setup.players
        self.scores_before = tuple(self.scores)
        self.draws = 0  # in this turn
        self.passes = 0  # in a row
        self.history: tuple[tuple[int, TileTable, Action], ...] = ()  # what everyone has seen of this round

    def begin(self, dealer: Dealer) -> Iterator[Event]:
        players = self.setup.players
        self.table = TileTable.empty(self.table.deck)
        self.pool = list(deck_names(self.table.deck))
        self.hands = [dealer.take(self.pool, HAND_SIZES[players]) for _ in range(players)]
        self.history = ()
        self.scores_before = tuple(self.scores)
        self.draws = self.passes = 0
        self.round += 1
        yield Event("deal", hands=self.hands)
        if self.preset.any_tile_opens:
            self.player = (self.setup.first + self.round - 1) % players
        else:
            self.player = leaders([max(map(_rank, hand)) for hand in self.hands])[0]

    def actions(self) -> list[Action]:
        hand = self.hands[self.player]
        if not self.table.layout and not self.preset.any_tile_opens:
            hand = [max(hand, key=_rank)]
        may_draw = self.pool and self.draws != self.preset.most_draws
        return self.table.placings(hand) or [DRAW if may_draw else PASS]

    def apply(self, action: Action, dealer: Dealer) -> Iterator[Event]:
        player, hand = self.player, self.hands[self.player]
        self.history += ((player, self.table, action),)
        if action.do == "draw":
            hand += dealer.take(self.pool)
            self.draws += 1
            yield Event("draw", player, hand[-1], score={"drawing": self.preset.draw})
            return
        if action.do == "pass":
            self.passes += 1
            yield Event("pass", player, score={"passing": self.preset.passing})
        else:
            score = self._score(action)
            hand.remove(in_hand(tile_of(action.piece)))
            self.table = self.table.plus(action.cells[0], tile_of(action.piece))
            self.passes = 0
            yield Event("place", player, action.piece, action.cells, score)
        self.draws = 0
        if not hand or self.passes == self.setup.players:
            yield from self._end_round(None if hand else player, dealer)
        else:
            self.player = (player + 1) % self.setup.players

    def _end_round(self, out: int | None, dealer: Dealer) -> Iterator[Event]:
        sums = [sum(sum(tile_of(piece)) for piece in hand) for hand in self.hands]
        for player, score in self.preset.settled(sums, out).items():
            yield Event("settle", player, score=score)
        for player in leaders(
            [now - then for now, then in zip(self.scores, self.scores_before, strict=True)]
        ):
            self.rounds_won[player] += 1
        if self._by_rounds:
            self.over = self.round == 3 or max(self.rounds_won) == 2
        else:
            self.over = max(self.scores) >= self.preset.target
        if not self.over:
            yield from self.begin(dealer)

    @property
    def _by_rounds(self) -> bool:
        return bool(self.setup.options["match"] == "best-of-3")

    def _score(self, action: Action) -> dict[str, int]:
        opening = self.table.openings[action.cells[0]]
        placing = Placing(tile_of(action.piece), opening.hexagons, opening.bridge, not self.table.layout)
        score = self.game.score(placing, self.setup.options)
        if not self.bonuses:
            return score
        held = in_hand(placing.tile)
        hand = tuple(tile_of(piece) for piece in self.hands[self.player] if piece != held)
        turn = Turn(placing, action.cells[0], MappingProxyType(dict(self.table.layout)), hand)
        earned = {bonus.name: bonus.points * int(bonus.earned(turn)) for bonus in self.bonuses}
        return score | {name: points for name, points in earned.items() if points}

    def winners(self) -> list[int]:
        return leaders(self.rounds_won if self._by_rounds else self.scores)

    def gain(self, action: Action) -> int:
        if action.do == "place":
            return sum(self._score(action).values())
        return self.preset.draw if action.do == "draw" else self.preset.passing

    def objection(self, action: Action) -> str | None:
        hand, allowed = self.hands[self.player], self.actions()[0]
        if action.do == "place":
            opener = f"the round must open with {max(hand, key=_rank)}"
            return self.table.objection(hand, action) or (None if self.table.layout else opener)
        if action.do not in ("draw", "pass"):
            return None
        if allowed.do == "place":
            return f"a player who can place must, and {allowed.piece} fits"
        if allowed == DRAW:
            return "a player who cannot place must draw"
        return f"a turn has at most {self.draws} draws" if self.pool else "the pool is empty"

    def board(self, player: int) -> Figure:
        goal = "best of 3" if self._by_rounds else f"to {self.preset.target}"
        return self.table.figure(f"Round {self.round}, {goal} · {plural(len(self.pool), 'tile')} in the pool")

    def picture(self, piece: str) -> Figure:
        return self.table.picture(piece)

    def note(self, player: int) -> str:
        won = f", {self.rounds_won[player]} won" if self._by_rounds else ""
        return plural(len(self.hands[player]), "tile") + won


def _rank(piece: str) -> tuple[object, ...]:
    """The highest opens: triples first, then by sum, then by the higher corners."""
    tile = tile_of(piece)
    return len(set(tile)) == 1, sum(tile), sorted(tile, reverse=True), piece
