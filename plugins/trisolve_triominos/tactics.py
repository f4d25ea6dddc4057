"""How the bot `strong` plays Tri-Ominos: it weighs each placing by what it leaves for both sides."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from trisolve.plugin import Action
from trisolve_triominos.scoring import Placing
from trisolve_triominos.table import Table, in_hand, tile_of

if TYPE_CHECKING:
    from trisolve_triominos.triominos import Match

Points = Callable[[str, int, bool], int]  # of a tile, given the hexagons and the bridge that it would make


class Outlook(NamedTuple):
    """What a placing leaves behind. The rival is the next player."""

    rival_bonus: float  # the bonus that the rival can be expected to take at once
    rival_stuck: float  # the chance that the rival must draw
    rival_draws: float  # the tiles that the rival can be expected to draw
    rival_luck: float  # the bonus that the rival can be expected to draw
    rival_out: float  # the chance that the rival goes out
    bonus: float  # the best bonus that one of our tiles could take next
    safe_bonus: float  # the part of it that the rival probably can't take first
    second_bonus: float
    stuck: float  # falls by half with each of our tiles that fits somewhere
    stuck_late: float  # the same, and greater the nearer we are to going out
    fitting: float  # the share of our tiles that fit somewhere
    held: float  # the sum of our tiles' corners
    held_late: float  # the same, and greater the nearer the rival is to going out
    doubles: float  # repeated values, which make our tiles harder to place


# In points, fitted by least squares to how rounds ended after different placings from the same position.
WEIGHTS = Outlook(-1.0, 15, 1, -1.6, -68, 0.87, -0.32, 0.36, 20, 20, 39, 0.97, -1.3, -3)


def choose(view: "Match") -> Action:
    """Looks only at our hand, the table, and the unseen tiles as one heap."""
    points = points_of(view)

    def worth(action: Action) -> float:
        if len(view.hands[view.player]) == 1:
            return view.gain(action)
        outlook = look(view, action, points)
        return view.gain(action) + sum(weight * x for weight, x in zip(WEIGHTS, outlook, strict=True))

    return max(view.actions(), key=worth)


def points_of(view: "Match") -> Points:
    @cache
    def points(piece: str, hexagons: int, bridge: bool) -> int:
        return sum(view.game.score(Placing(tile_of(piece), hexagons, bridge), view.preset).values())

    return points


def look(view: "Match", action: Action, points: Points) -> Outlook:
    tile, rival = tile_of(action.piece), (view.player + 1) % view.setup.players
    hand = [piece for piece in view.hands[view.player] if piece != in_hand(tile)]
    unseen = set(view.pool).union(*(h for seat, h in enumerate(view.hands) if seat != view.player))
    possible = unseen - view.lacking[rival]
    bonuses = _bonuses(view.table.plus(action.cells[0], tile), points)

    size = len(view.hands[rival])
    threats = sorted((bonus for piece, bonus in bonuses.items() if piece in possible), reverse=True)
    rival_bonus, rival_stuck = _best_held(threats, size, len(possible))
    drawable = [bonus for piece, bonus in bonuses.items() if piece in unseen] if view.pool else []
    draws = min(len(view.pool), (len(view.pool) + 1) / (len(drawable) + 1))
    ours = sorted((bonuses[piece] for piece in hand if piece in bonuses), reverse=True)
    best, second = [*ours, 0, 0][:2]
    held = sum(sum(tile_of(piece)) for piece in hand)
    stuck = 0.5 ** len(ours)
    return Outlook(
        rival_bonus=rival_bonus,
        rival_stuck=rival_stuck * bool(drawable),
        rival_draws=rival_stuck * draws,
        rival_luck=rival_stuck * sum(drawable) / max(1, len(drawable)),
        rival_out=(1 - rival_stuck) * (size == 1),
        bonus=best,
        safe_bonus=best * rival_stuck,
        second_bonus=second,
        stuck=stuck,
        stuck_late=stuck / len(hand),
        fitting=len(ours) / len(hand),
        held=held,
        held_late=held / size,
        doubles=sum(3 - len(set(tile_of(piece))) for piece in hand),
    )


def _bonuses(table: Table, points: Points) -> dict[str, int]:
    """For each tile that fits somewhere, the most that it can score above a plain placing."""
    best: dict[str, int] = {}
    for fits, hexagons, bridge in table.openings.values():
        for piece in fits:
            bonus = points(piece, hexagons, bridge) - points(piece, 0, False) if hexagons or bridge else 0
            if bonus >= best.get(piece, bonus):
                best[piece] = bonus
    return best


def _best_held(values: Sequence[int], size: int, among: int) -> tuple[float, float]:
    """The expected best of some falling values in a hand drawn from `among`, and the chance of none."""
    expected, none = 0.0, 1.0
    for seen, value in enumerate(values):
        chance = min(1.0, size / (among - seen))
        expected += none * chance * value
        none *= 1 - chance
    return expected, none
