"""Which options meet which needs, and what still fits once some are placed."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from trisolve.base.deadline import Deadline
from trisolve.base.work import Budget
from trisolve.deduce.ladder.rules import Comparison, FurtherRule, Passes
from trisolve.deduce.levels import ONLY_PIECE
from trisolve.engine.cover.matrix import bitset, members

LOOKS_PER_WORK = 6_000  # a look is one test of one need
_KEPT = 100_000  # entries in a cache


class Supply(NamedTuple):
    """Options of which a solution has from `least` to `most`: those of one piece, or of one move in turn.

    `technique` names the step which finds that only this supply can cover a fragment. Without one, the supply
    is never pencilled.
    """

    options: int
    least: int
    most: int
    technique: str = ONLY_PIECE


class CoverPosition(NamedTuple):
    """Bitsets of options and of cells, and the needs that are left. A `broken` one has no solution."""

    live: int
    chosen: int
    open: int
    needs: list[int]
    broken: bool = False


class Effect(NamedTuple):
    """What an option does: the options that fit beside it, its cells, its supplies and its points' values."""

    spared: int
    cells: int
    supplies: tuple[int, ...]
    values: dict[int, int]


class Incidence:
    """An exact cover. Needs are numbered with the cells first, and then the supplies.

    `cells_of` gives each option's cells, and `beside` each cell's neighbours. `points` gives, for each value
    of each point, the options that put it there; those of different values conflict. The `unwritten`
    points have no room on the page for candidates. With `areas`, a pocket that no pieces add up to is a dead
    end. The `bare` options only leave a cell uncovered.
    """

    def __init__(
        self,
        cells_of: Sequence[Sequence[int]],
        beside: Sequence[Sequence[int]],
        supplies: Sequence[Supply] = (),
        points: Sequence[Sequence[int]] = (),
        *,
        unwritten: Collection[int] = (),
        areas: bool = True,
        bare: int = 0,
        rules: Sequence[FurtherRule] = (),
        comparisons: Callable[[], Sequence[Comparison]] = tuple,
        covering: Sequence[int] | None = None,
        budget: Budget | None = None,
        deadline: Deadline | None = None,
    ) -> None:
        self.cells_of, self.beside, self.supplies, self.points = cells_of, beside, supplies, points
        self.unwritten, self.bare, self.rules, self.comparisons = unwritten, bare, rules, comparisons
        self.budget, self.deadline = budget or Budget(), deadline or Deadline()
        self.size = len(beside)
        self.everything = (1 << len(cells_of)) - 1
        self.options_of = [*(covering or _covering(cells_of, self.size)), *(s.options for s in supplies)]
        self.marking = [union(values) for values in points]
        self.one_cell_each = all(len(cells) == 1 for cells in cells_of)
        self.repeated = {need: s for need, s in enumerate(supplies, self.size) if s.most > 1}
        needed = [need for need, supply in enumerate(supplies, self.size) if supply.least]
        self.start = CoverPosition(self.everything, 0, (1 << self.size) - 1, [*range(self.size), *needed])
        self._neighbours = [bitset(cells) for cells in beside]
        self._pieces = self._piece_areas() if areas and not self.one_cell_each else []
        self._heft = 1 + len(cells_of) // 2_500  # longer bitsets are slower
        self._effects: dict[int, Effect] = {}
        self._regions: dict[int, list[int]] = {}
        self._next_tick = 0.0

    def _piece_areas(self) -> list[tuple[Supply, int]]:
        """Each piece with its area, or none if an option is of no piece or a piece has two areas."""
        pieces = [supply for supply in self.supplies if supply.technique == ONLY_PIECE and supply.options]
        areas = [{len(self.cells_of[option]) for option in members(piece.options)} for piece in pieces]
        if union(piece.options for piece in pieces) != self.everything or any(len(a) > 1 for a in areas):
            return []
        return [(piece, area) for piece, (area,) in zip(pieces, areas, strict=True)]

    def spend(self, looks: int) -> None:
        self.budget.spend(looks * self._heft / LOOKS_PER_WORK)
        if self.budget.spent >= self._next_tick:
            self._next_tick = self.budget.spent + 5
            self.deadline.tick("Thinking")

    @contextmanager
    def allowing(self, work: float) -> Iterator[None]:
        """Raise `OutOfWork` inside once this much more is spent."""
        budget = self.budget
        outer, budget.limit = budget.limit, min(budget.limit, budget.spent + work)
        try:
            yield
        finally:
            budget.limit = outer

    @property
    def work_left(self) -> float:
        return self.budget.limit - self.budget.spent

    def effect(self, option: int) -> Effect:
        if known := self._effects.get(option):
            return known
        bit, cells = 1 << option, self.cells_of[option]
        supplies = tuple(number for number, supply in enumerate(self.supplies) if supply.options & bit)
        conflicts = self.options_on(cells)
        conflicts |= union(self.supplies[s].options for s in supplies if self.supplies[s].most == 1)
        values = {}
        for point, marking in enumerate(self.marking):
            if marking & bit:
                values[point] = next(v for v, options in enumerate(self.points[point]) if options & bit)
                conflicts |= marking ^ self.points[point][values[point]]
        effect = Effect(self.everything ^ conflicts, bitset(cells), supplies, values)
        if len(self._effects) * self._heft < _KEPT:
            self._effects[option] = effect
        return effect

    def options_on(self, cells: Iterable[int]) -> int:
        return union(self.options_of[cell] for cell in cells)

    def around(self, cells: int) -> int:
        """The other cells that share an edge with these."""
        return union(self._neighbours[cell] for cell in members(cells)) & ~cells

    def copies_left(self, supply: Supply, position: CoverPosition) -> int:
        return supply.most - (supply.options & position.chosen).bit_count()

    def after(self, position: CoverPosition, options: int) -> CoverPosition:
        """The position once all these options are placed. It is broken if they cannot all be."""
        live, chosen, still_open, needs, broken = position
        rest, unmet = options, set[int]()
        while rest:
            option = rest.bit_length() - 1
            bit = 1 << option
            if not live & bit:
                return position._replace(broken=True)
            rest ^= bit
            chosen |= bit
            spared, cells, supplies, _ = self.effect(option)
            live &= spared
            still_open ^= cells
            for need in (self.size + number for number in supplies) if self.repeated else ():
                if supply := self.repeated.get(need):
                    used = (chosen & supply.options).bit_count()
                    if used == supply.most:
                        live &= ~supply.options
                    (unmet.add if used < supply.least else unmet.discard)(need)
        self.spend(25 + 2 * len(needs))
        options_of = self.options_of
        needs = [need for need in needs if not options_of[need] & options or need in unmet]
        return CoverPosition(live, chosen, still_open, needs, broken)

    def narrowed(self, position: CoverPosition, passes: Passes) -> CoverPosition:
        """The position without the options that the further rules exclude."""
        live, chosen = position.live, position.chosen
        if not self.rules or position.broken:
            return position
        for _ in range(passes or 1):
            out = 0
            self.ask(self.rules)
            for rule in self.rules:
                if (excluded := rule.excluded(live, chosen, passes == Passes.PLAIN)) is None:
                    return position._replace(broken=True)
                out |= excluded
            live &= ~out
            if not out or not all(self.options_of[need] & live for need in position.needs):
                break
        return position._replace(live=live)

    def ask(self, rules: Iterable[FurtherRule]) -> None:
        """Charge for a question to each rule. Most answers are remembered."""
        self.spend(sum([rule.cost for rule in rules]) // (3 * self._heft))

    def tightest(self, position: CoverPosition) -> list[int]:
        """The live options of each need that has the fewest; `[0]` at a dead end, and `[]` at a win.

        A supply of several copies is left out, since more than one of its options can be right.
        """
        if position.broken:
            return [0]
        live, options_of, repeated = position.live, self.options_of, self.repeated
        found: list[int] = []
        fewest = len(self.cells_of)
        for need in position.needs:
            if not (options := options_of[need] & live):
                return [0]
            if (count := options.bit_count()) <= fewest and need not in repeated:
                if count < fewest:
                    found, fewest = [], count
                found.append(options)
        return [0] if self.pocket(position) else found

    def pocket(self, position: CoverPosition) -> int:
        """The cells of the smallest pocket whose area no choice of the unused pieces adds up to, or 0."""
        regions = self._regions_of(position.open) if self._pieces else []
        if len(regions) < 2:
            return 0
        totals = 1
        for piece, area in self._pieces:
            for _ in range(min(self.copies_left(piece, position), self.size // area)):
                totals |= totals << area
        for region in regions:
            if not totals >> region.bit_count() & 1 and not position.live & self.straddling(region, position):
                return region
        return 0

    def straddling(self, region: int, position: CoverPosition) -> int:
        """The options both in a pocket and on other open cells. A plugin's piece may be in several parts."""
        return self.options_on(members(region)) & self.options_on(members(position.open ^ region))

    def _regions_of(self, cells: int) -> list[int]:
        self.spend(2 * cells.bit_count() * (1 + self.size // 800) // self._heft)  # bitsets of cells only
        if (regions := self._regions.get(cells)) is not None:
            return regions
        if len(self._regions) * self._heft > _KEPT:
            self._regions.clear()
        regions = self._regions[cells] = []
        while cells:
            before, edge = cells, cells & -cells
            cells ^= edge
            while edge:
                cell = edge.bit_length() - 1
                reached = self._neighbours[cell] & cells
                cells ^= reached
                edge ^= 1 << cell | reached
            regions.append(before ^ cells)
        regions.sort(key=int.bit_count)
        return regions


def union(bitsets: Iterable[int]) -> int:
    found = 0
    for bits in bitsets:
        found |= bits
    return found


def lowest(bits: int) -> int:
    """The number of the first bit that is set."""
    return (bits & -bits).bit_length() - 1


def _covering(cells_of: Sequence[Sequence[int]], size: int) -> list[int]:
    options: list[list[int]] = [[] for _ in range(size)]
    for option, cells in enumerate(cells_of):
        for cell in cells:
            options[cell].append(option)
    return list(map(bitset, options))
