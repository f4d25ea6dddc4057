"""The game `my-first-triominos`."""

from collections.abc import Iterator

from trisolve.plugin import (
    Action,
    Dealer,
    Event,
    Figure,
    Game,
    Kit,
    Option,
    Settings,
    Setup,
    State,
    leaders,
    msg,
    paragraph,
    plural,
)
from trisolve_triominos.kit import junior_kit
from trisolve_triominos.table import ORIGIN, TileTable, deck_names, in_hand, tile_of
from trisolve_triominos.tiles import JOKER, clash, tile_name, turns

HAND_SIZE = 5
STARTING_COINS = 4  # the bank's 60 can never run out: four players start with 16, and 35 tiles earn 35


class MyFirstTriominos(Game):
    name = "my-first-triominos"
    title = "My First Triominos"
    players = range(2, 5)
    words = ("deal", "start", "place", "exchange", "draw", "settle")
    options = (Option("level", 1, "Level 2 adds the joker and the coins.", low=1, high=2),)
    rules = paragraph(
        msg("Lay a tile against a whole edge of another, so that the corners that meet are the same."),
        msg("If you can't, draw one tile."),
        msg("At level 1, the first player with no tiles wins."),
        msg("At level 2, a tile earns a coin and drawing costs one, and the most coins win."),
        msg("The joker fits anywhere, and a tile that fits its place may be swapped for it."),
    )

    def kit(self, options: Settings) -> Kit:
        deal = paragraph(
            msg("Deal {tiles} tiles each, and turn one up.", tiles=HAND_SIZE),
            msg("Taking the pool's last tile ends the game."),
        )
        return junior_kit(paragraph(deal, self.rules), STARTING_COINS)

    def start(self, setup: Setup) -> "Junior":
        return Junior(setup)


class Junior(State):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.coins = setup.options["level"] == 2
        self.table = TileTable.empty("junior", joker=self.coins)
        self.last_lap = False

    def begin(self, dealer: Dealer) -> Iterator[Event]:
        joker = tile_name(JOKER)
        self.pool = [*deck_names("junior"), *[joker] * self.coins]
        self.hands = [dealer.take(self.pool, HAND_SIZE) for _ in self.hands]
        yield Event("deal", hands=self.hands)
        (first,) = dealer.take([piece for piece in self.pool if piece != joker])
        self.pool.remove(first)
        self.table = self.table.plus(ORIGIN, tile_of(first))
        yield Event("start", piece=first, cells=(ORIGIN,))
        for player in range(self.setup.players) if self.coins else ():
            yield Event("settle", player, score={"starting coins": STARTING_COINS})

    def actions(self) -> list[Action]:
        hand, layout = self.hands[self.player], self.table.layout
        exchanges = [
            Action("exchange", tile_name(tile), (cell,))
            for cell in layout
            if layout[cell] == JOKER
            for piece in hand
            for tile in turns(tile_of(piece))
            if not clash(layout, cell, tile)
        ]
        return (self.table.placings(hand) or [Action("draw")]) + exchanges

    def apply(self, action: Action, dealer: Dealer) -> Iterator[Event]:
        player, hand = self.player, self.hands[self.player]
        score = {"coin": self.gain(action)}
        if action.do == "draw":
            hand += dealer.take(self.pool)
            yield Event("draw", player, hand[-1], score=score)
        else:
            tile = tile_of(action.piece)
            hand.remove(in_hand(tile))
            hand += [tile_name(JOKER)] if action.do == "exchange" else []
            self.table = self.table.plus(action.cells[0], tile)
            yield Event(action.do, player, action.piece, action.cells, score)
        self.last_lap |= not hand
        self.player = (player + 1) % self.setup.players
        lap_is_done = self.player == self.setup.first or not self.coins
        self.over = not self.pool or (self.last_lap and lap_is_done)

    def gain(self, action: Action) -> int:
        if not self.coins or action.do == "exchange":
            return 0
        return 1 if action.do == "place" else -min(1, self.scores[self.player])

    def winners(self) -> list[int]:
        return leaders(self.scores if self.coins else [-len(hand) for hand in self.hands])

    def objection(self, action: Action) -> str | None:
        hand = self.hands[self.player]
        if action.do == "draw":
            return f"a player who can place must, and {self.actions()[0].piece} fits"
        if action.do == "exchange" and [self.table.layout.get(cell) for cell in action.cells] != [JOKER]:
            return "only the joker on the table can be exchanged"
        if action.do == "place" and [self.table.layout.get(cell) for cell in action.cells] == [JOKER]:
            return self.table.objection(hand, action._replace(do="exchange")) or "the joker is there"
        return self.table.objection(hand, action) if action.do in ("place", "exchange") else None

    def board(self, player: int) -> Figure:
        lap = " · last lap" if self.last_lap and not self.over else ""
        return self.table.figure(f"{plural(len(self.pool), 'tile')} in the pool{lap}")

    def picture(self, piece: str) -> Figure:
        return self.table.picture(piece)

    def note(self, player: int) -> str:
        return plural(len(self.hands[player]), "tile")
