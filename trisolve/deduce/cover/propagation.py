"""What a person can see at a glance: what still fits where, and whether the board is at a dead end.

need     something that must be seen to: an open cell, or a piece that cannot be spared.
         It is held as the bitset of the options that would meet it.
pocket   open cells that are walled off from the rest
"""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from functools import cached_property
from math import inf
from typing import NamedTuple

from trisolve.deduce.cover.bounds import rules_of
from trisolve.engine.cover.feasibility import needed_pieces
from trisolve.engine.cover.matrix import Matrix, members
from trisolve.geometry.grid import neighbours

WORK_PER_MS = 6_000  # a unit of work is one look at one need


class Tired(Exception):
    """The desk's limit of work is used up."""


class Sums(IntEnum):
    """How far a person follows the cover's further rules: the number of passes over their bounds."""

    PLAIN = 0  # only what a move breaks outright
    SINGLY = 1
    LINKED = 3  # what one rule excludes narrows those that cross it
    FULLY = 10_000


class Position(NamedTuple):
    """Bitsets of options and of cells. `broken` says what is lost for good, if anything is."""

    live: int
    chosen: int
    open: int
    needs: list[int]
    broken: str = ""


class Desk:
    """A cover, laid out for a person to think about. It counts their work, and can set a limit to it."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix
        self.rules = rules_of(matrix)
        self.work = 40 * len(matrix.placements) + sum(8 * len(rule.weights) for rule in matrix.sums)
        self._limit = inf
        self._next_tick = 0
        self._heft = 1 + len(matrix.placements) // 2_500  # longer bitsets are slower
        self._sizes = self._piece_sizes()
        self._effects: dict[int, tuple[int, int]] = {}
        pieces = [matrix.using[piece] for piece in needed_pieces(matrix) if matrix.stock[piece] == 1]
        needs = list(dict.fromkeys([*matrix.covering, *pieces]))
        self.start = Position(matrix.everything, 0, (1 << len(matrix.cells)) - 1, needs)

    def _piece_sizes(self) -> list[int]:
        """Each piece's area, or 0 if it fits nowhere. Empty if areas can tell nothing about a pocket."""
        sizes = [0] * len(self.matrix.pieces)
        for piece, size in set(zip(self.matrix.piece_of, map(len, self.matrix.cells_of), strict=True)):
            if piece < 0 or sizes[piece]:
                return []
            sizes[piece] = size
        return sizes if max(sizes, default=0) > 1 else []

    @contextmanager
    def allowing(self, milliseconds: float) -> Iterator[None]:
        """Raise `Tired` inside once about this much more work is done."""
        outer, self._limit = self._limit, min(self._limit, self.work + milliseconds * WORK_PER_MS)
        try:
            yield
        finally:
            self._limit = outer

    @property
    def milliseconds_left(self) -> float:
        return (self._limit - self.work) / WORK_PER_MS

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self._next_tick:
            self._next_tick = self.work + 5 * WORK_PER_MS
            self.matrix.deadline.tick("Thinking")
        if self.work > self._limit:
            raise Tired

    def after(self, position: Position, options: int) -> Position:
        """The position once all these options are placed. It is broken if they cannot all be."""
        live, chosen, still_open, needs, _ = position
        rest = options
        while rest:
            option = rest.bit_length() - 1
            bit = 1 << option
            if not live & bit:
                return position._replace(broken="two forced moves clash")
            rest ^= bit
            chosen |= bit
            kept, cells = self._effects.get(option) or self._effect(option)
            live &= kept
            still_open ^= cells
            piece = self.matrix.piece_of[option]
            if piece >= 0 and (copies := self.matrix.stock[piece]) > 1:
                using = self.matrix.using[piece]
                if (chosen & using).bit_count() == copies:
                    live &= ~using
        self.spend((25 + 2 * len(needs)) * self._heft)
        return Position(live, chosen, still_open, [need for need in needs if not need & options])

    def _effect(self, option: int) -> tuple[int, int]:
        kept = self.matrix.everything ^ self.matrix.conflicts(option)
        effect = kept, sum([1 << cell for cell in self.matrix.cells_of[option]])
        if len(self._effects) * self._heft < 100_000:
            self._effects[option] = effect
        return effect

    def narrowed(self, position: Position, sums: Sums) -> Position:
        """The position without the options that the further rules exclude."""
        live, chosen = position.live, position.chosen
        if not self.rules or position.broken:
            return position
        for _ in range(sums or 1):
            out = 0
            for rule in self.rules:
                if (excluded := rule.excluded(live, chosen, sums == Sums.PLAIN)) is None:
                    return position._replace(broken=rule.name)
                out |= excluded
            self.spend(self._rule_cost)
            live &= ~out
            if not out or not all(need & live for need in position.needs):
                break
        return position._replace(live=live)

    @cached_property
    def _rule_cost(self) -> int:
        return sum(rule.cost for rule in self.rules) // 3  # most answers are remembered

    def tightest(self, position: Position) -> list[int]:
        """The live options of each need that has the fewest; `[0]` at a dead end, and `[]` at a win."""
        if position.broken:
            return [0]
        live = position.live
        found: list[int] = []
        fewest = len(self.matrix.placements)
        for need in position.needs:
            options = need & live
            if not options:
                return [0]
            if (count := options.bit_count()) <= fewest:
                if count < fewest:
                    found, fewest = [], count
                found.append(options)
        return [0] if self.pocket(position) else found

    def pocket(self, position: Position) -> int:
        """The cells of a pocket whose area no choice of the pieces left adds up to, or 0."""
        regions = list(self._regions(position.open)) if self._sizes else []
        if len(regions) < 2:
            return 0
        matrix, areas = self.matrix, 1
        for size, using, copies in zip(self._sizes, matrix.using, matrix.stock, strict=True):
            if using & position.live:
                for _ in range(min(copies - (using & position.chosen).bit_count(), len(matrix.cells))):
                    areas |= areas << size
        for region in sorted(regions, key=int.bit_count):
            # A plugin's piece may be in several parts, and so reach over a wall.
            if not areas >> region.bit_count() & 1 and not (
                position.live & self._options_on(region) & self._options_on(position.open ^ region)
            ):
                return region
        return 0

    def _regions(self, cells: int) -> Iterator[int]:
        beside = self._beside
        self.spend(3 * cells.bit_count())
        while cells:
            before, edge = cells, cells & -cells
            cells ^= edge
            while edge:
                cell = edge.bit_length() - 1
                reached = beside[cell] & cells
                cells ^= reached
                edge ^= 1 << cell | reached
            yield before ^ cells

    @cached_property
    def _beside(self) -> list[int]:
        number = self.matrix.cell_number
        return [sum(1 << number[c] for c in neighbours(cell) if c in number) for cell in self.matrix.cells]

    def _options_on(self, cells: int) -> int:
        options = 0
        for cell in members(cells):
            options |= self.matrix.covering[cell]
        return options
