"""A hex completion puzzle, and its plain rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from trisolve.plugin import BadInput, Cell, Move, Point, cell_name, corners, is_up, msg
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

_ALPHABET = "abcdefghjkmnpqrstuvwxyz"  # without those that look like digits
# Translators: these six follow "at" in "the tile {tile} on {cell} has {value} at {corner}".
_UP_CORNERS = msg("its top point"), msg("its bottom right point"), msg("its bottom left point")
_DOWN_CORNERS = msg("its top left point"), msg("its top right point"), msg("its bottom point")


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
    def circles(self) -> dict[Point, str]:
        """The letter that the page gives each of the `blanks`, in reading order."""
        return {point: _letters(number) for number, point in enumerate(sorted(self.blanks))}

    @property
    def tray(self) -> Sequence[Tile]:
        if self.listed is not None:
            return self.listed
        given = set(map(canonical, self.placed.values()))
        return [tile for tile in DECKS[self.deck] if tile not in given]


def _letters(number: int) -> str:
    rounds, rest = divmod(number, len(_ALPHABET))
    return (_letters(rounds - 1) if rounds else "") + _ALPHABET[rest]


def replay(puzzle: Hex, moves: Sequence[Move]) -> tuple[dict[Cell, Tile], str | None]:
    """The tiles laid up to the first illegal move, and what is wrong with that one."""
    laid: dict[Cell, Tile] = {}
    layout = dict(puzzle.placed)
    for move in moves:
        try:
            tile = read_tile(move.piece)
        except BadInput as error:
            return laid, str(error)
        if len(move.cells) != 1:
            return laid, msg("a tile covers one cell, not {count}", count=len(move.cells))
        cell = move.cells[0]
        if (
            fault := _not_empty(puzzle, layout, cell)
            or _not_in_tray(puzzle, layout, tile)
            or disagreement(layout, cell, tile)
        ):
            return laid, fault
        laid[cell] = layout[cell] = tile
    return laid, None


def _not_empty(puzzle: Hex, layout: Layout, cell: Cell) -> str | None:
    if cell in layout:
        return msg("{cell} already holds a tile", cell=cell_name(cell))
    if cell in puzzle.holes:
        return msg("{cell} is a hole", cell=cell_name(cell))
    return None if cell in puzzle.empty else msg("{cell} is off the board", cell=cell_name(cell))


def _not_in_tray(puzzle: Hex, layout: Layout, tile: Tile) -> str | None:
    name = tile_name(canonical(tile))
    if canonical(tile) in map(canonical, layout.values()):
        return msg("the tile {tile} is already on the board", tile=name)
    if canonical(tile) in puzzle.tray:
        return None
    return missing_from(puzzle.deck, tile) or msg("the tile {tile} is not in the tray", tile=name)


def disagreement(layout: Layout, cell: Cell, tile: Tile) -> str | None:
    """In words, a point where the tile would not agree with the layout."""
    if (found := clash(layout, cell, tile)) is None:
        return None
    point, other = found
    return msg(
        "the tile {tile} on {cell} has {value} at {corner}, where {other} on {other_cell} has {other_value}",
        tile=tile_name(canonical(tile)),
        cell=cell_name(cell),
        value=tile[corners(cell).index(point)],
        corner=(_UP_CORNERS if is_up(cell) else _DOWN_CORNERS)[corners(cell).index(point)],
        other=tile_name(canonical(layout[other])),
        other_cell=cell_name(other),
        other_value=layout[other][corners(other).index(point)],
    )
