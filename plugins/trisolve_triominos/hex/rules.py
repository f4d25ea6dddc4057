"""A hex completion puzzle, and its plain rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from trisolve.plugin import BadInput, Cell, Move, Point, cell_name, corners, is_up
from trisolve_triominos.tiles import (
    DECKS,
    Layout,
    Tile,
    canonical,
    clash,
    missing_from,
    point_values,
    read_tile,
    tile_name,
)


@dataclass(frozen=True)
class Hex:
    """One puzzle. The tiles in `listed` are canonical; with None, the tray is the rest of the deck."""

    deck: str
    empty: tuple[Cell, ...]
    placed: Layout
    listed: tuple[Tile, ...] | None
    holes: tuple[Cell, ...] = ()

    @property
    def cells(self) -> list[Cell]:
        return sorted([*self.empty, *self.placed])

    @property
    def blanks(self) -> set[Point]:
        """The points whose value is left for the solver to write."""
        return {point for cell in self.empty for point in corners(cell)}.difference(point_values(self.placed))

    @property
    def tray(self) -> Sequence[Tile]:
        if self.listed is not None:
            return self.listed
        given = set(map(canonical, self.placed.values()))
        return [tile for tile in DECKS[self.deck] if tile not in given]


def replay(puzzle: Hex, moves: Sequence[Move]) -> tuple[dict[Cell, Tile], str | None]:
    """The tiles laid up to the first illegal move, and what is wrong with that one."""
    laid: dict[Cell, Tile] = {}
    layout, tray = dict(puzzle.placed), set(puzzle.tray)
    for move in moves:
        try:
            tile = read_tile(move.piece)
        except BadInput as fault:
            return laid, str(fault)
        if len(move.cells) != 1:
            return laid, f"a tile covers one cell, not {len(move.cells)}"
        cell = move.cells[0]
        if cell in layout:
            return laid, f"{cell_name(cell)} already holds a tile"
        if cell not in puzzle.empty:
            return laid, f"{cell_name(cell)} is {'a hole' if cell in puzzle.holes else 'off the board'}"
        if canonical(tile) not in tray:
            cause = (
                "is already on the board"
                if canonical(tile) in map(canonical, layout.values())
                else "is not in the tray"
            )
            return laid, missing_from(puzzle.deck, tile) or f"the tile {tile_name(tile)} {cause}"
        if objection := disagreement(layout, cell, tile):
            return laid, objection
        laid[cell] = layout[cell] = tile
        tray.remove(canonical(tile))
    return laid, None


def disagreement(layout: Layout, cell: Cell, tile: Tile) -> str | None:
    """In words, a point where the tile would not agree with the layout."""
    if (found := clash(layout, cell, tile)) is None:
        return None
    point, other = found
    value, other_value = tile[corners(cell).index(point)], layout[other][corners(other).index(point)]
    return (
        f"the tile {tile_name(tile)} on {cell_name(cell)} has {value} at its {_corner(cell, point)} point, "
        f"where {tile_name(layout[other])} on {cell_name(other)} has {other_value}"
    )


def _corner(cell: Cell, point: Point) -> str:
    names = ("top", "bottom right", "bottom left") if is_up(cell) else ("top left", "top right", "bottom")
    return names[corners(cell).index(point)]
