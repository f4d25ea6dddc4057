"""What a hint calls the cells, pieces and points of a cover, so that they can be found on the page."""

from collections.abc import Iterable
from itertools import groupby
from typing import cast

from trisolve.base.messages import msg, series
from trisolve.deduce.cover.compiled import Compiled
from trisolve.engine.cover.matrix import members
from trisolve.geometry.grid import Cell, Point, around, locate, row_number


class Names:
    """Cells come as bitsets, and all else by its number."""

    def __init__(self, cover: Compiled) -> None:
        self.cover, self.matrix, self.problem = cover, cover.matrix, cover.problem
        self._board = self.problem.board or self.matrix.cells

    def cells_of(self, cells: int) -> tuple[Cell, ...]:
        return tuple(sorted(self.matrix.cells[cell] for cell in members(cells)))

    def cell(self, cells: int) -> str:
        """The first of the cells, in reading order."""
        return locate(self.cells_of(cells)[0], self._board)

    def cells(self, cells: int) -> str:
        """All of them, row by row: `cells 1 to 3 of row 1 and cell 2 of row 2`."""
        rows = groupby(self.cells_of(cells), key=lambda cell: cell[0])
        return series(self._in_row(row, list(group)) for row, group in rows)

    def _in_row(self, row: int, cells: list[Cell]) -> str:
        if len(cells) == 1:
            return locate(cells[0], self._board)
        line = sorted(cell for cell in self._board if cell[0] == row)
        places, number = [line.index(cell) + 1 for cell in cells], row_number(row, self._board)
        if len(places) == places[-1] - places[0] + 1 > 2:
            return msg("cells {first} to {last} of row {row}", first=places[0], last=places[-1], row=number)
        return msg("cells {places} of row {row}", places=series(places), row=number)

    def supply(self, number: int) -> str:
        key = self.matrix.pieces[number]
        return self.problem.names.get(key, key)

    def supply_label(self, number: int) -> str:
        key = self.matrix.pieces[number]
        return self.problem.labels.get(key, key)

    def piece(self, option: int) -> str:
        if self.matrix.is_blank(option):
            return msg("no piece")
        number = self.matrix.piece_of[option]
        return self.matrix.placements[option].move.piece if number < 0 else self.supply(number)

    def label(self, option: int) -> str:
        """What a pencil writes in the option's cells."""
        move, uses, _ = self.matrix.placements[option]
        return self.problem.labels.get(uses or "", move.piece)

    def point_at(self, point: int) -> Point:
        return cast(Point, self.cover.points[point])

    def point(self, point: int) -> str:
        at = self.point_at(point)
        if label := self.problem.point_names.get(at):
            return msg("circle {label}", label=label)
        place, cell = next((n, cell) for n, cell in enumerate(around(at)) if cell in self.matrix.cell_number)
        where = locate(cell, self._board)
        if place == 1:
            return msg("the bottom corner of {cell}", cell=where)
        if place == 4:
            return msg("the top corner of {cell}", cell=where)
        if place in (2, 3):
            return msg("the left corner of {cell}", cell=where)
        return msg("the right corner of {cell}", cell=where)

    def values(self, point: int, values: Iterable[int]) -> tuple[str, ...]:
        texts = (str(self.cover.values[point][value]) for value in values)
        return tuple(sorted(texts, key=lambda text: (len(text), text)))

    def entry(self, point: int, values: Iterable[int]) -> str:
        """`1 or 4 in circle c`."""
        # Translators: what goes in a corner, as in "1 or 4 in circle c".
        return msg(
            "{values} in {point}", values=series(self.values(point, values), "or"), point=self.point(point)
        )

    def way(self, option: int, ways: int, named: bool = True) -> str:
        """One of the ways, told apart from the others. Without `named`, the reader knows its piece."""
        incidence, piece = self.cover.incidence, self.piece(option)
        cells = incidence.effect(option).cells
        others = [o for o in members(ways) if o != option and self.piece(o) == piece]
        landmarks = self._landmarks(cells, [incidence.effect(other).cells for other in others])
        if incidence.one_cell_each and not named:
            text = self.cell(cells)
        elif not landmarks:
            text = piece
        elif named:
            text = msg("{piece} over {cells}", piece=piece, cells=self.cells(landmarks))
        else:
            text = msg("the way over {cells}", cells=self.cells(landmarks))
        turns = [other for other in others if incidence.effect(other).cells == cells]
        if not turns:
            return text
        return msg("{piece} with {detail}", piece=text, detail=self._turn(option, turns))

    def _landmarks(self, cells: int, others: list[int]) -> int:
        """A few of the cells, which none of the other sets has all of."""
        landmarks, ordered = 0, sorted(members(cells), key=self.matrix.cells.__getitem__)
        while others := [other for other in others if not landmarks & ~other and cells & ~other]:
            landmarks |= 1 << min(ordered, key=lambda cell: sum(other >> cell & 1 for other in others))
        return landmarks

    def _turn(self, option: int, others: list[int]) -> str:
        """What tells a piece from itself, turned on the same cells."""
        effect = self.cover.incidence.effect
        telling = [
            (self.point_at(point) not in self.problem.point_names, self.point_at(point), point, value)
            for point, value in effect(option).values.items()
            if point not in self.cover.incidence.unwritten
            and all(effect(other).values.get(point) != value for other in others)
        ]
        if not telling:
            return msg("the reading {name}", name=self.matrix.placements[option].move.piece)
        *_, point, value = min(telling)
        return self.entry(point, [value])
