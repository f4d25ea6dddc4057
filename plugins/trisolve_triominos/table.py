"""The table that both games build, which keeps track of the places where a tile can go."""

from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from trisolve.plugin import (
    Action,
    BadInput,
    Cell,
    Figure,
    Point,
    around,
    cell_name,
    corners,
    neighbours,
    quoted,
)
from trisolve_triominos.art import IVORY, SAND, tile_marks
from trisolve_triominos.tiles import (
    DECKS,
    JOKER,
    Layout,
    Tile,
    agreeing_turns,
    canonical,
    clash,
    completed_hexagons,
    read_tile,
    tile_name,
    values_at,
)

ORIGIN = (0, 0)


class Opening(NamedTuple):
    """A free cell beside a tile. `fits` has the turns that fit there, by the tile's name in a hand."""

    fits: Mapping[str, tuple[Tile, ...]]
    hexagons: int = 0
    bridge: bool = False


class TileTable(NamedTuple):
    """It never changes, so that bots can try tiles without copying the game."""

    deck: str
    joker: bool
    layout: Layout
    values: Mapping[Point, int]
    openings: Mapping[Cell, Opening]

    @classmethod
    def empty(cls, deck: str, joker: bool = False) -> "TileTable":
        return cls(deck, joker, {}, {}, {ORIGIN: Opening(_fitting(deck, joker, (None, None, None)))})

    def plus(self, cell: Cell, tile: Tile) -> "TileTable":
        """The table with one more tile, which may take the joker's place."""
        layout = {**self.layout, cell: tile}
        values = {**self.values, **values_at(cell, tile)}
        openings = dict(self.openings)
        openings.pop(cell, None)
        for other, (left, right, flat), (a, b, c) in _touching(cell):
            edges = (left in layout) + (right in layout) + (flat in layout)
            if not edges or other in layout:
                continue
            wanted = values.get(a), values.get(b), values.get(c)
            if fits := _fitting(self.deck, self.joker, wanted):
                hexagons = len(completed_hexagons(layout, other)) if edges > 1 else 0
                openings[other] = Opening(fits, hexagons, edges == 1 and None not in wanted)
            else:
                openings.pop(other, None)
        return TileTable(self.deck, self.joker, layout, values, openings)

    def placings(self, hand: Collection[str]) -> list[Action]:
        held = set(hand)
        return [
            Action("place", tile_name(tile), (cell,))
            for cell, opening in self.openings.items()
            if not held.isdisjoint(opening.fits)
            for name, fitting in opening.fits.items()
            if name in held
            for tile in fitting
        ]

    def objection(self, hand: Collection[str], action: Action) -> str | None:
        """Why a tile from this hand cannot be placed, or take the joker's place."""
        try:
            tile = read_tile(action.piece)
        except BadInput:
            return f"{quoted(action.piece)} is not a tile"
        if in_hand(tile) not in hand:
            mirrored = in_hand(tile[::-1]) in hand
            return "a tile may be turned, but never flipped" if mirrored else "that tile is not in the hand"
        if len(action.cells) != 1:
            return "a tile lies on one cell"
        cell = action.cells[0]
        if not self.layout:
            return None if cell == ORIGIN else f"the first tile goes on {cell_name(ORIGIN)}"
        if cell in self.layout and action.do == "place":
            return "there is a tile there already"
        if not any(other in self.layout for other in neighbours(cell)):
            return "a tile must share a whole edge with a tile on the table"
        if found := clash(self.layout, cell, tile):
            point, other = found
            mine, theirs = values_at(cell, tile)[point], self.values[point]
            touching = "touches" if other in neighbours(cell) else "touches by the tip"
            return f"its {mine} meets the {theirs} of {tile_name(self.layout[other])}, which it {touching}"
        return None

    def figure(self, caption: str) -> Figure:
        """The newest tile stands out."""
        newest = next(reversed(list(self.layout)), None)
        marks = [
            mark
            for cell, tile in self.layout.items()
            for mark in tile_marks(cell, tile, self.deck, SAND if cell == newest else IVORY)
        ]
        return Figure(marks, caption)

    def picture(self, piece: str) -> Figure:
        return Figure(tile_marks(ORIGIN, tile_of(piece), self.deck))


@cache
def tile_of(piece: str) -> Tile:
    """The tile in a legal action, a hand or the pool."""
    return read_tile(piece)


@lru_cache(maxsize=2048)
def in_hand(tile: Tile) -> str:
    """What a hand calls the tile, however it lies."""
    return tile_name(canonical(tile))


@cache
def deck_names(deck: str) -> tuple[str, ...]:
    return tuple(map(tile_name, DECKS[deck]))


@cache
def _fitting(deck: str, joker: bool, wanted: tuple[int | None, ...]) -> dict[str, tuple[Tile, ...]]:
    tiles = DECKS[deck] + (JOKER,) * joker
    return {tile_name(tile): fitting for tile in tiles if (fitting := agreeing_turns(tile, wanted))}


@lru_cache(maxsize=4096)
def _touching(cell: Cell) -> list[tuple[Cell, tuple[Cell, Cell, Cell], tuple[Point, Point, Point]]]:
    """The twelve cells that share a point with this one, each with its neighbours and corners."""
    cells = sorted({other for point in corners(cell) for other in around(point)} - {cell})
    return [(other, neighbours(other), corners(other)) for other in cells]
