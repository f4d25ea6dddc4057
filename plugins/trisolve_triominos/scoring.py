"""The scoring presets of Tri-Ominos."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trisolve.plugin import Cell
from trisolve_triominos.tiles import Tile


class Placing(NamedTuple):
    """What a tile achieved."""

    tile: Tile
    hexagons: int = 0
    bridge: bool = False
    opening: bool = False


class Turn(NamedTuple):
    """A tile as it is placed: where, on what `table`, and with what left in the `hand`."""

    placing: Placing
    cell: Cell
    table: Mapping[Cell, Tile]
    hand: tuple[Tile, ...]


class Bonus(NamedTuple):
    """A house rule's points. `earned` says whether a turn earns them, or how many times."""

    name: str
    points: int
    rule: str
    """When it is earned, in words for the reference card."""
    earned: Callable[[Turn], int]


@dataclass(frozen=True)
class Preset:
    """The numbers of one edition's rules. The defaults are `classic`."""

    target: int = 400
    hexagons: tuple[int, int, int] = (50, 100, 150)
    bridge: int = 40
    going_out: int = 25
    opening_triple: int = 0
    opening_zeros: int = 0
    draw: int = 0
    passing: int = 0
    most_draws: int | None = None
    any_tile_opens: bool = False
    out_collects: bool = False
    """Whoever goes out gains the others' remaining sums, which they don't lose."""
    lowest_collects: bool = False
    """In a blocked round the lowest hand gains the others' sums less its own, and nobody loses."""

    def placed(self, placing: Placing) -> dict[str, int]:
        score = {"corners": sum(placing.tile)}
        if placing.opening and len(set(placing.tile)) == 1:
            score["opening triple"] = self.opening_triple if any(placing.tile) else self.opening_zeros
        if placing.hexagons:
            name = ("hexagon", "two hexagons", "three hexagons")[placing.hexagons - 1]
            score[name] = self.hexagons[placing.hexagons - 1]
        if placing.bridge:
            score["bridge"] = self.bridge
        return score

    def settled(self, sums: Sequence[int], out: int | None) -> dict[int, dict[str, int]]:
        """Each player's points at the end of a round, given what the hands add up to and who went out."""
        total = sum(sums)
        if out is not None and self.out_collects:
            return {out: {"going out": self.going_out, "the others' tiles": total}}
        if out is None and self.lowest_collects:
            low = min(sums)
            score = {"the others' tiles": total - low, "tiles left": -low}
            return {player: score for player, left in enumerate(sums) if left == low}
        bonus = {} if out is None else {out: {"going out": self.going_out}}
        return bonus | {player: {"tiles left": -left} for player, left in enumerate(sums) if player != out}


PRESETS = {
    "classic": Preset(),
    "pressman": Preset(opening_triple=10, opening_zeros=40, draw=-5, passing=-10, out_collects=True),
    "goliath": Preset(
        hexagons=(50, 60, 70),
        draw=-5,
        passing=-10,
        most_draws=3,
        any_tile_opens=True,
        out_collects=True,
        lowest_collects=True,
    ),
}
