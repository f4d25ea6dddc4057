"""How the bot `strong` plays Tri-Ominos: it weighs each placing by what it leaves for both sides.

The rival is the next player. What the rival may hold is worked out from their earlier turns alone.
"""

from collections.abc import Collection, Mapping
from functools import cache
from math import prod
from typing import NamedTuple

from trisolve.plugin import Action, Cell
from trisolve_triominos.scoring import Placing
from trisolve_triominos.table import TileTable, in_hand, tile_of
from trisolve_triominos.tiles import Tile
from trisolve_triominos.triominos.rules import Match

# The budget of work.
PLACINGS = 16
REPLIES = 6
FOLLOW_UPS = 8

_DOUBT = 0.1  # that the rival really takes the most points on offer


class Features(NamedTuple):
    """What a placing leaves behind. A bonus is what a tile scores above a plain placing."""

    rival_bonus: float  # expected at once
    rival_stuck: float  # the chance that the rival must draw
    rival_luck: float  # the bonus that the rival can be expected to draw
    rival_out: float  # the chance that the rival goes out
    next_bonus: float  # our best after the rival's likely reply
    next_stuck: float  # the chance that we must draw after that reply
    next_out: float  # what going out after it would be worth
    planned_bonus: float  # the best that one more tile of ours would set up for another
    planned_risk: float  # the least that our next tile would set up for the rival
    fitting: float  # the share of our tiles that fit somewhere
    held: float  # the sum of our tiles' corners


# In points, fitted by least squares to how rounds ended after different placings from the same position.
WEIGHTS = Features(-1.2, 10, -0.7, -27, 0.9, -7, 0.37, 0.23, -1.1, 5, 0.45)


class BestPlace(NamedTuple):
    """The best place for a tile."""

    points: int
    bonus: int
    cell: Cell
    tile: Tile


def choose(view: Match) -> Action:
    actions = sorted(view.actions(), key=view.gain, reverse=True)[:PLACINGS]
    if len(view.hands[view.player]) == 1:
        return actions[0]
    forecast = Forecast(view)

    def worth(action: Action) -> float:
        return view.gain(action) + sum(w * x for w, x in zip(WEIGHTS, forecast.after(action), strict=True))

    return max(actions, key=worth)


class Forecast:
    def __init__(self, view: Match) -> None:
        self.view, self.hand = view, view.hands[view.player]
        self.points = cache(
            lambda *placing: sum(view.game.score(Placing(*placing), view.setup.options).values())
        )
        others = (hand for seat, hand in enumerate(view.hands) if seat != view.player)
        self.unseen = frozenset(view.pool).union(*others)
        self.possible = self._possible_tiles((view.player + 1) % view.setup.players)
        # The chance that the rival holds each unseen tile.
        self.chance = dict.fromkeys(sorted(self.unseen), _DOUBT * len(self.possible) / len(self.unseen))
        for pieces in self.possible:
            for piece in pieces:
                self.chance[piece] += (1 - self.chance[piece]) * (1 - _DOUBT) / len(pieces)

    def _possible_tiles(self, rival: int) -> list[frozenset[str]]:
        """For each tile in the rival's hand, the tiles that it could be."""
        turns = [turn for turn in self.view.history if turn[0] == rival]
        change = sum({"draw": 1, "place": -1}.get(action.do, 0) for _, _, action in turns)
        ruled_out: list[frozenset[str]] = [frozenset()] * (len(self.view.hands[rival]) - change)
        seen, offered = None, dict[str, BestPlace]()
        for _, table, action in turns:
            if table is not seen:
                seen, offered = table, self.best_places(table) if table.layout else {}
            passed_up = set(offered)
            if action.do == "place":
                piece = in_hand(tile_of(action.piece))
                ruled_out.pop(max((n for n, out in enumerate(ruled_out) if piece not in out), default=0))
                passed_up = {p for p, spot in offered.items() if spot.points > offered[piece].points}
            ruled_out = [out | passed_up for out in ruled_out] + [frozenset()] * (action.do == "draw")
        return [self.unseen - out or self.unseen for out in ruled_out]

    def best_places(self, table: TileTable, among: Collection[str] | None = None) -> dict[str, BestPlace]:
        best: dict[str, BestPlace] = {}
        for cell, (fits, hexagons, bridge) in table.openings.items():
            for piece in fits if among is None else filter(fits.__contains__, among):
                if piece in best and not (hexagons or bridge):
                    continue
                tile = fits[piece][0]
                points = self.points(tile, hexagons, bridge)
                if piece not in best or points > best[piece].points:
                    best[piece] = BestPlace(points, points - self.points(tile, 0, False), cell, tile)
        return best

    def after(self, action: Action) -> Features:
        tile = tile_of(action.piece)
        table = self.view.table.plus(action.cells[0], tile)
        hand = [piece for piece in self.hand if piece != in_hand(tile)]
        spots = self.best_places(table)
        ours = {piece: spots[piece] for piece in hand if piece in spots}
        theirs = sorted(
            ((spot, self.chance[p]) for p, spot in spots.items() if p in self.unseen), reverse=True
        )
        stuck = prod(1 - len(pieces.intersection(spots)) / len(pieces) for pieces in self.possible)

        replies, none = [], 1.0
        for spot, chance in theirs:
            replies.append((none * chance, spot))
            none *= 1 - chance
        likely = sorted(replies, reverse=True)[:REPLIES]
        nexts = [
            (chance, self.best_places(table.plus(spot.cell, spot.tile), hand)) for chance, spot in likely
        ]
        nexts.append((1 - sum(chance for chance, _ in likely), ours))
        next_stuck = sum(chance for chance, fitting in nexts if not fitting)

        planned_bonus, planned_risk = self._plans(table, hand, spots)
        pooled = sum(spot.bonus * (1 - chance) for spot, chance in theirs) if self.view.pool else 0
        held = sum(sum(tile_of(piece)) for piece in hand)
        rival_holds = sum(chance * sum(tile_of(piece)) for piece, chance in self.chance.items())
        return Features(
            rival_bonus=sum(chance * spot.bonus for chance, spot in replies),
            rival_stuck=stuck,
            rival_luck=stuck * pooled / max(1, len(theirs)),
            rival_out=(1 - stuck) * (len(self.possible) == 1),
            next_bonus=sum(chance * _best_bonus(fitting) for chance, fitting in nexts),
            next_stuck=next_stuck,
            next_out=(1 - next_stuck) * (self.view.preset.going_out + rival_holds) if len(hand) == 1 else 0,
            planned_bonus=planned_bonus,
            planned_risk=planned_risk,
            fitting=len(ours) / len(hand),
            held=held,
        )

    def _plans(
        self, table: TileTable, hand: list[str], before: Mapping[str, BestPlace]
    ) -> tuple[float, float]:
        bonuses, risks = [0], []
        for action in table.placings(hand)[:FOLLOW_UPS]:
            tile = tile_of(action.piece)
            openings = table.plus(action.cells[0], tile).openings
            rich = {cell: opening for cell, opening in openings.items() if opening.hexagons or opening.bridge}
            made = {
                piece: spot.bonus - (before[piece].bonus if piece in before else 0)
                for piece, spot in self.best_places(table._replace(openings=rich)).items()
                if piece != in_hand(tile)
            }
            bonuses += [bonus for piece, bonus in made.items() if piece in hand]
            risks.append(sum(bonus * self.chance.get(piece, 0) for piece, bonus in made.items()))
        return max(bonuses), min(risks, default=0)


def _best_bonus(spots: Mapping[str, BestPlace]) -> int:
    return max((spot.bonus for spot in spots.values()), default=0)
