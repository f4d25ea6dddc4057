"""A problem with its sites numbered and its rules as constraints, in the same order however it is turned."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from trisolve.base.errors import FaultyProblem
from trisolve.engine.assignment.connectivity import Closed, Joined
from trisolve.engine.assignment.constraints import Constraint, Counted, Distinct, Summed
from trisolve.engine.assignment.states import States, members
from trisolve.geometry.edges import edges_at, ends
from trisolve.geometry.grid import SYMMETRIES, Cell, Point, Shape, shape_of
from trisolve.geometry.sites import POINTS, Site, SiteType, adjacent, cells_at, sites_of
from trisolve.model.assignment import Assignment
from trisolve.model.constraints import (
    AllDifferent,
    Connected,
    HowMany,
    Rule,
    SingleLoop,
    Sum,
    numbers_of,
    weight,
)
from trisolve.model.moves import Moves


class SiteOrder:
    """One order of a board's sites: that of reading, once the board is turned to its least shape."""

    def __init__(self, on: SiteType, board: frozenset[Cell], shape: Shape, sites: Sequence[Site]) -> None:
        self.on, self.board, self.shape, self.sites = on, board, shape, sites
        self.bit = {site: 1 << number for number, site in enumerate(sites)}

    def mask(self, sites: Iterable[Site]) -> int:
        return sum(map(self.bit.__getitem__, sites))

    @cached_property
    def links(self) -> list[int]:
        return [self.mask(adjacent(self.on, site, self.board)) for site in self.sites]

    @cached_property
    def stars(self) -> dict[Point, int]:
        """The edges at each point."""
        points = sites_of(POINTS, self.board)
        return {point: sum(self.bit.get(edge, 0) for edge in edges_at(point)) for point in points}

    @cached_property
    def ends(self) -> list[int]:
        """Each edge's two points, as a set of bits."""
        bit = {point: 1 << number for number, point in enumerate(self.stars)}
        return [sum(bit[point] for point in ends(edge)) for edge in self.sites]


@lru_cache(maxsize=16)
def _orders(on: SiteType, board: frozenset[Cell]) -> list[SiteOrder]:
    """One for each symmetry of the board."""
    shapes = {symmetry: shape_of(board, symmetry) for symmetry in SYMMETRIES}
    least, sites, found = min(shapes.values()), sites_of(on, board), []
    for symmetry, shape in shapes.items():
        if shape == least:
            images = {site: sorted(map(symmetry.cell, cells_at(on, site))) for site in sites}
            found.append(SiteOrder(on, board, shape, sorted(sites, key=images.__getitem__)))
    return found


class Network:
    """The constraints go by number too, and `touching` has the set of those at each site."""

    def __init__(self, problem: Assignment) -> None:
        if flaw := problem.flaw():
            raise FaultyProblem(f"in its Assignment, {flaw}")
        self.problem = problem
        self.value_number = {value: number for number, value in enumerate(problem.values)}
        self.orders = _orders(problem.on, problem.board)
        self.order, self.description = _least_description(problem, self.orders)
        self.sites = self.order.sites
        self.states = States(len(self.sites), len(problem.values))
        self.start = self.assigned(self.states.bits(self.states.everywhere), problem.givens)
        rules = sorted(problem.rules, key=lambda rule: _key(rule, self.order))
        self.constraints = [constraint for rule in rules for constraint in self._constraints(rule)]
        self.constraints.sort(key=lambda it: (isinstance(it, Joined | Closed), it.mask))
        self.touching = [0] * len(self.sites)
        for number, constraint in enumerate(self.constraints):
            for site in members(constraint.mask):
                self.touching[site] |= 1 << number
        self.all_constraints = (1 << len(self.constraints)) - 1
        slow = any(isinstance(constraint, Summed | Distinct) for constraint in self.constraints)
        self.narrowing_work = (0.012 if slow else 0.003) * (1 + len(self.sites) / 500)
        self.unconstrained = sum(1 << site for site, found in enumerate(self.touching) if not found)

    def assigned(self, state: int, values: Mapping[Site, str]) -> int:
        for site, value in values.items():
            state = self.states.assign(state, self.order.bit[site], self.value_number[value])
        return state

    def affected(self, bits: int) -> int:
        """The set of constraints that read any of the bits."""
        found = 0
        for site in members(self.states.sites(bits)):
            found |= self.touching[site]
        return found

    def maybe_blank(self, state: int) -> int:
        """The sites that can still have the blank value."""
        blank = self.problem.blank
        return 0 if blank is None else self.states.possible(state, self.value_number[blank])

    def answer(self, solution: int) -> dict[Site, str]:
        return {
            self.sites[site]: value
            for value, number in self.value_number.items()
            for site in members(self.states.possible(solution, number))
        }

    def moves(self, solution: int) -> Moves:
        return self.problem.moves(self.answer(solution))

    def _constraints(self, rule: Rule) -> Iterator[Constraint]:
        problem, states, order = self.problem, self.states, self.order
        match rule:
            case HowMany():
                value = self.value_number[rule.value]
                yield Counted(states, order.mask(rule.sites), rule, value, numbers_of(rule))
            case Sum():
                weights = [weight(rule, value) for value in problem.values]
                yield Summed(states, order.mask(rule.sites), rule, weights, numbers_of(rule))
            case AllDifferent():
                values = [number for value, number in self.value_number.items() if value != problem.blank]
                yield Distinct(states, order.mask(rule.sites), rule, values)
            case Connected():
                yield Joined(states, rule, self.value_number[rule.value], order.links)
            case SingleLoop():
                value = self.value_number[rule.value]
                yield from (Counted(states, star, at, value, (0, 2)) for at, star in order.stars.items())
                yield Closed(states, rule, value, order.links, order.ends)


def _least_description(problem: Assignment, orders: Sequence[SiteOrder]) -> tuple[SiteOrder, Any]:
    """The order in which the givens, and then the rules, sort first; and the two in that order."""
    givens = {it: sorted((it.bit[site], value) for site, value in problem.givens.items()) for it in orders}
    least = min(givens.values())
    rules = {it: sorted(_key(rule, it) for rule in problem.rules) for it in orders if givens[it] == least}
    order = min(rules, key=rules.__getitem__)
    return order, (least, rules[order])


def _key(rule: Rule, order: SiteOrder) -> tuple[Any, ...]:
    """All that a rule means, without its name."""
    if isinstance(rule, HowMany):
        return order.mask(rule.sites), "count", rule.value, numbers_of(rule)
    if isinstance(rule, Sum):
        return order.mask(rule.sites), "sum", numbers_of(rule)
    if isinstance(rule, AllDifferent):
        return order.mask(rule.sites), "different"
    return 0, type(rule).__name__, rule.value
