"""How boards, gems and cards look."""

from collections.abc import Collection, Mapping

from trisolve.plugin import (
    SLATE,
    Card,
    Cell,
    Ground,
    Mark,
    Paint,
    Polygon,
    Tiles,
    centre,
    lying_flat,
)
from trisolve_tripuzzle.rules import Position

GEMS = {
    "sapphire": Paint("#1f66d6", pattern="rings", letter="S"),
    "emerald": Paint("#0f9558", pattern="stripes", letter="E"),
    "ruby": Paint("#d62b45", pattern="hatch", letter="R"),
    "topaz": Paint("#f7bd2e", pattern="dots", letter="T"),
    "amethyst": Paint("#4f1a8a", "#8a8a8a", letter="A"),
}
STONE = Paint("#20262f", "#000000", letter="#")
PEBBLE = Paint("#c3c8cf", "#ffffff")
_PEBBLE = ((-0.16, 0.03), (-0.1, -0.11), (0.03, -0.15), (0.14, -0.07), (0.15, 0.08), (0, 0.15), (-0.1, 0.13))


def tile_marks(tiles: Mapping[Cell, str]) -> list[Mark]:
    groups = {colour: [cell for cell in tiles if tiles[cell] == colour] for colour in GEMS}
    return [Tiles(cells, GEMS[colour]) for colour, cells in groups.items() if cells]


def stone_marks(stones: Collection[Cell]) -> list[Mark]:
    pebbles = [
        Polygon([(x + dx, y + dy) for dx, dy in _PEBBLE], PEBBLE, None)
        for x, y in map(centre, sorted(stones))
    ]
    return [Tiles(stones, STONE), *pebbles] if stones else []


def position_marks(position: Position) -> list[Mark]:
    return [Ground(position.cells, SLATE), *stone_marks(position.stones), *tile_marks(position.tiles)]


def card_marks(card: Card) -> list[Mark]:
    """The piece lying flat, and never turned over."""
    cells = lying_flat(card.piece.cells)
    return [Ground(cells, SLATE), Tiles(cells, GEMS[card.colour])]
