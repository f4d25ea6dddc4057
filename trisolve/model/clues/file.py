"""The file of a puzzle of clues. Whatever fits goes in the drawing, and the rest in lists.

board    a digit is a cell's clue; if clues stand elsewhere, a character is a cell's given value
clues    `[row, col, number]` for a cell or a point; an edge has the row and column of both its cells
totals   one for each strip, with "?" where there is none
givens   a table with each value's sites
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from string import digits
from typing import Any, NamedTuple

from trisolve.base.errors import BadInput, one_of
from trisolve.base.limits import MAX_CELLS
from trisolve.base.values import as_whole
from trisolve.files.table import Table
from trisolve.geometry.boards import BLOCKED, EMPTY
from trisolve.geometry.edges import edge_between
from trisolve.geometry.grid import Cell, strips_of
from trisolve.geometry.sites import CELLS, EDGES, Site, SiteType, sites_of
from trisolve.model.clues.puzzle import STRIPS, CluePlace, CluePuzzle, PlaceType

MAX_NUMBER = 99_999
_MAX_SITES = 3 * MAX_CELLS
_NO_TOTAL = "?"


class FileLayout(NamedTuple):
    """What a kind's file depends on. `clues_on` is None if it has only givens."""

    on: SiteType
    values: Sequence[str]
    clues_on: PlaceType | None

    @property
    def drawn_values(self) -> str:
        """The values that are given in the drawing."""
        if self.on != CELLS or self.clues_on == CELLS:
            return ""
        return "".join(value for value in self.values if len(value) == 1 and value.isalnum())

    def read(self, table: Table) -> CluePuzzle:
        symbols = digits if self.clues_on == CELLS else self.drawn_values
        drawing = table.board(symbols=EMPTY + BLOCKED + symbols)
        cells = tuple(cell for cell, symbol in drawing.items() if symbol != BLOCKED)
        if not cells:
            raise table.error("board", "the board has only holes; an empty cell is drawn as a dot")
        drawn = {cell: symbol for cell, symbol in drawing.items() if symbol in symbols}
        if self.clues_on == CELLS:
            clues, givens = {cell: int(digit) for cell, digit in drawn.items()}, {}
        else:
            clues, givens = {}, drawn
        if self.clues_on == STRIPS:
            clues = _read_totals(table, cells)
        elif self.clues_on and table.has("clues"):
            _read_clues(table, self.clues_on, cells, clues)
        self._read_givens(table.table("givens"), cells, givens)
        return CluePuzzle(cells, clues, givens, tuple(sorted(drawing.keys() - cells)))

    def write(self, puzzle: CluePuzzle) -> dict[str, Any]:
        drawing = dict.fromkeys(puzzle.cells, EMPTY) | dict.fromkeys(puzzle.holes, BLOCKED)
        keys: dict[str, Any] = {}
        if self.clues_on == STRIPS:
            keys["totals"] = [puzzle.clues.get(strip, _NO_TOTAL) for strip in strips_of(puzzle.cells)]
        elif self.clues_on:
            for place, number in sorted(puzzle.clues.items()):
                if self.clues_on == CELLS and number < 10:
                    drawing[place] = str(number)
                else:
                    keys.setdefault("clues", []).append([*_coordinates(self.clues_on, place), number])
        for site, value in sorted(puzzle.givens.items()):
            if value in set(self.drawn_values):
                drawing[site] = value
            else:
                keys.setdefault("givens", {}).setdefault(value, []).append(_coordinates(self.on, site))
        return keys | {"board": drawing}

    def _read_givens(self, table: Table, cells: Sequence[Cell], givens: dict[Site, str]) -> None:
        sites = set(sites_of(self.on, cells))
        for name in table.names():
            with table.about(key := name.lower()):
                value = one_of("value", name, self.values)
                for row in table.rows(key, _width(self.on), _MAX_SITES):
                    givens[_free_site(self.on, row, sites, givens)] = value


def _read_clues(table: Table, on: SiteType, cells: Sequence[Cell], clues: dict[CluePlace, int]) -> None:
    sites = set(sites_of(on, cells))
    with table.about("clues"):
        for *row, number in table.rows("clues", _width(on) + 1, _MAX_SITES):
            clues[_free_site(on, row, sites, clues)] = as_whole("a clue", number, 0, MAX_NUMBER)


def _read_totals(table: Table, cells: Sequence[Cell]) -> dict[CluePlace, int]:
    strips, totals = strips_of(cells), table.values("totals", limit=_MAX_SITES)
    with table.about("totals"):
        if len(totals) != len(strips):
            raise BadInput(
                f"the board has {len(strips)} lines, so it needs {len(strips)} totals, not {len(totals)}; "
                f'write "{_NO_TOTAL}" for a line that has none'
            )
        return {
            strip: as_whole("each total", total, 0, MAX_NUMBER)
            for strip, total in zip(strips, totals, strict=True)
            if total != _NO_TOTAL
        }


def _free_site(on: SiteType, row: Sequence[int], sites: Collection[Site], taken: Mapping[Site, Any]) -> Site:
    site = edge_between((row[0], row[1]), (row[2], row[3])) if on == EDGES else (row[0], row[1])
    if site not in sites:
        raise BadInput(f"{list(row)} is not one of the board's {on}")
    if site in taken:
        raise BadInput(f"{list(row)} is given twice")
    return site


def _coordinates(on: SiteType, site: Site) -> list[int]:
    return list(chain(*site) if on == EDGES else site)


def _width(on: SiteType) -> int:
    return 4 if on == EDGES else 2
