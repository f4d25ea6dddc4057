"""What a hint calls the cells, pieces and points of a cover, so that they can be found on the page."""

from collections.abc import Iterable
from functools import cache, partial
from itertools import groupby
from typing import Literal, cast

from trisolve.base.messages import msg, series
from trisolve.deduce.cover.compiled import Compiled
from trisolve.engine.cover.matrix import members
from trisolve.geometry.grid import Cell, Point, around, locate, row_number


class CoverNames:
    """Cells come as bitsets, and all else by its number."""

    def __init__(self, cover: Compiled) -> None:
        self.cover, self.matrix, self.problem = cover, cover.matrix, cover.problem
        self._board = self.problem.board or self.matrix.cells
        self._locate = cache(partial(locate, board=self._board))

    def cells_of(self, cells: int) -> tuple[Cell, ...]:
        return tuple(sorted(self.matrix.cells[cell] for cell in members(cells)))

    def cell(self, cells: int) -> str:
        """The first of the cells, in reading order."""
        return self._locate(self.cells_of(cells)[0])

    def cells(self, cells: int, joint: Literal["and", "or"] = "and") -> str:
        """All of them, row by row: `cells 1 to 3 of row 1 and cell 2 of row 2`."""
        if joint == "or":
            return series(map(self._locate, self.cells_of(cells)), joint)
        rows = groupby(self.cells_of(cells), key=lambda cell: cell[0])
        return series(self._in_row(row, list(group)) for row, group in rows)

    def _in_row(self, row: int, cells: list[Cell]) -> str:
        if len(cells) == 1:
            return self._locate(cells[0])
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

    def point(self, point: int, near: int) -> str:
        """By its label, or else as a corner of a cell, which is one of those `near` if it can be."""
        at = self.point_at(point)
        if label := self.problem.point_names.get(at):
            return msg("circle {label}", label=label)
        touching = [cell for cell in (*self.cells_of(near), *sorted(self.matrix.cells)) if cell in around(at)]
        place, where = around(at).index(touching[0]), self._locate(touching[0])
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

    def entry(self, point: int, option: int) -> str:
        """What an option puts at a point."""
        _, cells, _, values = self.cover.incidence.effect(option)
        value = str(self.cover.values[point][values[point]])
        # Translators: what goes at a corner, as in "4 in circle c".
        return msg("{value} in {point}", value=value, point=self.point(point, cells))

    def way(self, option: int, ways: int) -> str:
        """One of the ways to cover a cell: its piece, and what tells it from others of that piece."""
        text = self.piece(option)
        if landmarks := self._landmarks(option, ways):
            text = msg("{piece} on {cells}", piece=text, cells=self.cells(landmarks))
        return self._turned(text, option, ways)

    def where(self, option: int, ways: int) -> str:
        """One of the ways to place a piece: a few cells that tell it from the others."""
        cells = self._landmarks(option, ways) or self.cover.incidence.effect(option).cells
        return self._turned(self.cells(cells), option, ways)

    def _namesakes(self, option: int, ways: int) -> dict[int, int]:
        """The other ways of the option's piece, with their cells."""
        piece, effect = self.piece(option), self.cover.incidence.effect
        return {
            other: effect(other).cells
            for other in members(ways & ~(1 << option))
            if self.piece(other) == piece
        }

    def _landmarks(self, option: int, ways: int) -> int:
        """A few of the option's cells, which no other way of its piece has all of."""
        cells = self.cover.incidence.effect(option).cells
        others = list(self._namesakes(option, ways).values())
        landmarks, ordered = 0, sorted(members(cells), key=self.matrix.cells.__getitem__)
        while others := [other for other in others if not landmarks & ~other and cells & ~other]:
            landmarks |= 1 << min(ordered, key=lambda cell: sum(other >> cell & 1 for other in others))
        return landmarks

    def _turned(self, text: str, option: int, ways: int) -> str:
        """The text, with what tells the option from its own piece, turned on the same cells."""
        incidence = self.cover.incidence
        _, cells, _, values = incidence.effect(option)
        turns = [other for other, covered in self._namesakes(option, ways).items() if covered == cells]
        if not turns:
            return text
        points = [point for point in values if point not in incidence.unwritten]
        points.sort(
            key=lambda point: (self.point_at(point) not in self.problem.point_names, self.point_at(point))
        )
        entries = []
        for point in sorted(points, key=lambda point: len(self._matching(turns, point, values[point]))):
            if len(left := self._matching(turns, point, values[point])) < len(turns):
                entries.append(self.entry(point, option))
                turns = left
        detail = self.matrix.placements[option].move.piece if turns else series(entries)
        return msg("{way} ({detail})", way=text, detail=detail)

    def _matching(self, options: list[int], point: int, value: int) -> list[int]:
        return [
            option for option in options if self.cover.incidence.effect(option).values.get(point) == value
        ]
