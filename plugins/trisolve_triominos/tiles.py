"""The tiles, the decks and the placing rule. The puzzle and the games share them.

tile    its three values, clockwise; on a cell they start at the first of `corners(cell)`
turn    the same tile, started from another corner; a tile is never turned over
layout  the tile on each cell, as it lies
"""

import re
from collections.abc import Collection, Mapping
from functools import cache
from itertools import product

from trisolve.plugin import BadInput, Cell, Point, around, corners, msg, quoted

Tile = tuple[int, ...]
Layout = Mapping[Cell, Tile]

JOKER: Tile = ()  # it has no values, so it agrees with everything


@cache
def turns(tile: Tile) -> tuple[Tile, ...]:
    """The different ways that a tile can lie on one cell, as given first."""
    return tuple(dict.fromkeys(tile[start:] + tile[:start] for start in range(3)))


def agreeing_turns(tile: Tile, wanted: tuple[int | None, ...]) -> tuple[Tile, ...]:
    """The turns that show the value wanted at each corner, where one is."""
    return tuple(
        turn
        for turn in turns(tile)
        if all(given in (None, value) for given, value in zip(wanted, turn, strict=False))
    )


@cache
def canonical(tile: Tile) -> Tile:
    """The turn that stands for the tile in a deck, a hand or a tray."""
    return min(turns(tile))


def _deck(values: range, mirrors: bool = False) -> tuple[Tile, ...]:
    tiles = {canonical(tile) for tile in product(values, repeat=3)}
    return tuple(sorted(tile for tile in tiles if mirrors or tile[1] <= tile[2]))


DECKS: Mapping[str, tuple[Tile, ...]] = {
    "standard": _deck(range(6)),
    "deluxe": _deck(range(10)),
    "junior": _deck(range(1, 6)),
    "mirrored": _deck(range(6), mirrors=True),
    "trioker": _deck(range(4), mirrors=True),
}
"""Each deck's tiles, canonical and sorted, without the joker."""


def values_of(deck: str) -> range:
    return range(DECKS[deck][0][0], DECKS[deck][-1][0] + 1)


def tile_name(tile: Tile) -> str:
    """`1-2-0` or `joker`, in the turn given."""
    return "-".join(map(str, tile)) or "joker"


def read_tile(written: object) -> Tile:
    """A tile in the turn written: `1-2-3`, `1 2 3`, `1,2,3`, `123`, `[1, 2, 3]` or `joker`."""
    text = ""
    if isinstance(written, str):
        text = written.strip()
    elif isinstance(written, int | list | tuple):
        text = quoted(list(written) if isinstance(written, tuple) else written).replace("'", "")
    if text.casefold() == "joker":
        return JOKER
    text = text.removeprefix("[").removesuffix("]").removeprefix("(").removesuffix(")").strip()
    values = list(text) if text.isdecimal() else re.split(r"\s*[-‐‑–—−,/]\s*|\s+", text[:100])
    if len(values) != 3 or not all(value.isdecimal() for value in values):
        raise BadInput(f'{quoted(written)} is not a tile; write three numbers, such as "1-2-3", or "joker"')
    return tuple(map(int, values))


def missing_from(deck: str, tile: Tile) -> str | None:
    """Why the deck has no such tile, or None if it has. Any deck may be played with a joker."""
    values = values_of(deck)
    if tile == JOKER or canonical(tile) in DECKS[deck]:
        return None
    if strays := [value for value in tile if value not in values]:
        return msg(
            "the tile {tile} has a {value}, and the {deck} deck has only {low} to {high}",
            tile=tile_name(tile),
            value=strays[0],
            deck=deck,
            low=values[0],
            high=values[-1],
        )
    return msg(
        "the tile {tile} is a mirror image that the {deck} deck lacks; "
        "read clockwise, the real tile is {real}",
        tile=tile_name(tile),
        deck=deck,
        real=tile_name(canonical(tile[::-1])),
    )


def values_at(cell: Cell, tile: Tile) -> dict[Point, int]:
    """The value that a tile lying on the cell shows at each point."""
    return dict(zip(corners(cell), tile, strict=False))


def point_values(layout: Layout) -> dict[Point, int]:
    """The value at every point that a real tile touches."""
    return {point: value for cell, tile in layout.items() for point, value in values_at(cell, tile).items()}


def clash(layout: Layout, cell: Cell, tile: Tile) -> tuple[Point, Cell] | None:
    """A point where the tile would disagree with another, even by a tip, and that other's cell."""
    for point, value in values_at(cell, tile).items():
        for other in around(point):
            if other != cell and values_at(other, layout.get(other, JOKER)).get(point, value) != value:
                return point, other
    return None


def completed_hexagons(cells: Collection[Cell], cell: Cell) -> list[Point]:
    """The centres of the hexagons that are whole once `cell` has joined the cells."""
    return [
        point for point in corners(cell) if all(other == cell or other in cells for other in around(point))
    ]


def hexagons(cells: Collection[Cell]) -> list[Point]:
    """The centres of all the hexagons of six among the cells, in reading order."""
    return sorted({point for cell in cells for point in completed_hexagons(cells, cell)})
