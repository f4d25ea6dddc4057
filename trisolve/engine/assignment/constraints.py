"""The rules as they narrow a state. Each `narrow` makes one inference, which a solver could make too."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from trisolve.engine.assignment.states import States, members


class Constraint(ABC):
    """`source` is what it stands for: a rule, or one point of a loop."""

    def __init__(self, states: States, mask: int, source: Any) -> None:
        self.states, self.mask, self.source = states, mask, source
        self.bits = states.bits(mask)

    @abstractmethod
    def narrow(self, state: int) -> int:
        """The state less some values that no solution has, or 0 if the rule is broken."""


class Total(Constraint):
    """A count or a sum, which must be one of the sorted `numbers`."""

    numbers: Sequence[int]

    @abstractmethod
    def span(self, state: int, mask: int) -> tuple[int, int]:
        """The least and the most that some of its sites can add up to."""


class Counted(Total):
    def __init__(self, states: States, mask: int, source: Any, value: int, numbers: Sequence[int]) -> None:
        super().__init__(states, mask, source)
        self.value, self.numbers = value, numbers
        self._shift = states.shifts[value]
        self._other_shifts = [shift for shift in states.shifts if shift != self._shift]
        self._allowed = sum(1 << number for number in numbers if 0 <= number <= mask.bit_count())

    def span(self, state: int, mask: int) -> tuple[int, int]:
        certain = possible = state >> self._shift & mask
        for shift in self._other_shifts:
            certain &= ~(state >> shift)
        return certain.bit_count(), possible.bit_count()

    def narrow_part(self, state: int, mask: int, least: int, most: int) -> int:
        """Narrow some of its sites, given how many of the others can have the value."""
        allowed = 0
        for others in range(least, most + 1):
            allowed |= self._allowed >> others
        return self.narrow(state, mask, allowed) if mask else state

    def narrow(self, state: int, part: int = 0, allowed: int = 0) -> int:
        """With a `part` of its sites, `allowed` has a bit for each count that the part may have."""
        # The innermost loop of search and digging, so it reads the state for itself.
        possible, unsure = state >> self._shift & (part or self.mask), 0
        for shift in self._other_shifts:
            unsure |= state >> shift & possible
        spare = unsure.bit_count()
        gains = (allowed if part else self._allowed) >> possible.bit_count() - spare & (2 << spare) - 1
        if gains == 1:
            return state ^ unsure << self._shift
        if gains == 1 << spare:
            return self.states.assign(state, unsure, self.value)
        return gains and state


class Summed(Total):
    def __init__(
        self, states: States, mask: int, source: Any, weights: Sequence[int], numbers: Sequence[int]
    ) -> None:
        super().__init__(states, mask, source)
        self.numbers = numbers
        self._rising = sorted(zip(weights, states.shifts, strict=True))

    def span(self, state: int, mask: int) -> tuple[int, int]:
        low, high = (
            sum(weight * sites.bit_count() for weight, sites in _by_first(order, state, mask))
            for order in (self._rising, self._rising[::-1])
        )
        return low, high

    def narrow(self, state: int) -> int:
        mask = self.mask
        low, high = self.span(state, mask)
        numbers = [number for number in self.numbers if low <= number <= high]
        if not numbers:
            return 0
        struck = 0
        for lightest, sites in _by_first(self._rising, state, mask):
            struck |= sum(sites << at for weight, at in self._rising if low + weight - lightest > numbers[-1])
        for heaviest, sites in _by_first(self._rising[::-1], state, mask):
            struck |= sum(sites << at for weight, at in self._rising if high + weight - heaviest < numbers[0])
        state &= ~struck
        return 0 if mask & ~self.states.sites(state) else state


def _by_first(order: Sequence[tuple[int, int]], state: int, mask: int) -> list[tuple[int, int]]:
    """The sites, grouped by the first weight in the order that they can still have."""
    groups = []
    for weight, shift in order:
        if sites := state >> shift & mask:
            groups.append((weight, sites))
            mask ^= sites
    return groups


class Distinct(Constraint):
    """No two of the sites share one of the `values`, which are all but the blank."""

    def __init__(self, states: States, mask: int, source: Any, values: Sequence[int]) -> None:
        super().__init__(states, mask, source)
        self.values = values

    def narrow(self, state: int) -> int:
        narrowed = self.without_used(state)
        return self._only_place(state) if narrowed == state else narrowed

    def without_used(self, state: int) -> int:
        """A value that one site has goes from the others."""
        states, unsure = self.states, self.states.open(state)
        for value in self.values:
            possible = states.possible(state, value) & self.mask
            if (used := possible & ~unsure).bit_count() > 1:
                return 0
            if used:
                state = states.eliminate(state, possible & unsure, value)
        return 0 if self.mask & ~states.sites(state) else state

    def _only_place(self, state: int) -> int:
        """Where there are just enough values, each is needed."""
        states = self.states
        places = [states.possible(state, value) & self.mask for value in range(len(states.shifts))]
        left = [value for value, sites in enumerate(places) if sites]
        spare = len(left) - self.mask.bit_count()
        if spare > 0 or any(value not in self.values for value in left):
            return state
        if spare < 0:
            return 0
        for value in left:
            if places[value].bit_count() == 1 and places[value] & states.open(state):
                return states.assign(state, places[value], value)
        return state


class Joined(Constraint):
    """The sites with the value are one group. `links` has each site's adjacent ones."""

    def __init__(self, states: States, source: Any, value: int, links: Sequence[int]) -> None:
        super().__init__(states, states.everywhere, source)
        self.value, self._links = value, links
        self._reach = lru_cache(maxsize=1024)(partial(_group, links))

    def allows(self, state: int) -> bool:
        """Whether `narrow` would find no contradiction, which is much less work."""
        certain, possible = self.states.certain(state, self.value), self.states.possible(state, self.value)
        # Many states share the group of the first possible site, and it is usually the one that counts.
        if not certain & ~self._reach(possible & -possible, possible)[0]:
            return True
        return not certain & ~self._reach(certain & -certain, possible)[0]

    def narrow(self, state: int) -> int:
        states = self.states
        certain, possible = states.certain(state, self.value), states.possible(state, self.value)
        if not certain:
            return state
        reached, _ = self._reach(certain & -certain, possible)
        if certain & ~reached:
            return 0
        if possible != reached:
            return states.eliminate(state, possible ^ reached, self.value)
        left = certain
        while left:
            group, beside = _group(self._links, left & -left, certain)
            exits = beside & possible & ~group
            if group != certain and exits.bit_count() == 1:
                return states.assign(state, exits, self.value)
            left ^= group
        return state


class Closed(Constraint):
    """Some edges have the value, and none lies outside a closed loop. `Counted` rules see to the points.

    `ends` has each edge's two points as a set of bits, and `links` the edges that share one of them.
    """

    def __init__(
        self, states: States, source: Any, value: int, links: Sequence[int], ends: Sequence[int]
    ) -> None:
        super().__init__(states, states.everywhere, source)
        self.value, self._links, self._ends = value, links, ends
        self._joining: Mapping[int, int] = {points: 1 << edge for edge, points in enumerate(ends)}
        self._paths: list[tuple[int, int]] = []
        self._shortcuts = lru_cache(maxsize=1024)(self._find_shortcuts)

    def narrow(self, state: int) -> int:
        states = self.states
        drawn, possible = states.certain(state, self.value), states.possible(state, self.value)
        if not possible:
            return 0
        closed, shortcuts = self._shortcuts(drawn)
        if closed:
            return states.eliminate(state, possible ^ drawn, self.value) if closed == drawn else 0
        shortcuts &= possible
        return states.eliminate(state, shortcuts & -shortcuts, self.value) if shortcuts else state

    def _find_shortcuts(self, drawn: int) -> tuple[int, int]:
        """A closed loop, if there is one, and the edges that would close a loop too soon."""
        shortcuts = 0
        for path, loose_ends in self.paths(drawn):
            if not loose_ends:
                return path, 0
            if path != drawn:
                shortcuts |= self._joining.get(loose_ends, 0)
        return 0, shortcuts & ~drawn

    def paths(self, drawn: int) -> list[tuple[int, int]]:
        """Each group of drawn edges, with its loose ends. Most are the same as in the last call."""
        changed = drawn ^ sum(path for path, _ in self._paths)
        if not changed:
            return self._paths
        for edge in members(changed):
            changed |= self._links[edge]
        paths = [(path, loose_ends) for path, loose_ends in self._paths if not path & changed]
        left = drawn ^ sum(path for path, _ in paths)
        while left:
            path, loose_ends = _group(self._links, left & -left, left)[0], 0
            for edge in members(path):
                loose_ends ^= self._ends[edge]
            paths.append((path, loose_ends))
            left ^= path
        self._paths = sorted(paths)
        return self._paths


def _group(links: Sequence[int], start: int, within: int) -> tuple[int, int]:
    """The sites of `within` that are joined to the start, and all that are adjacent to those."""
    group, beside, fresh = start, 0, start
    while fresh:
        lowest = fresh & -fresh
        beside |= links[lowest.bit_length() - 1]
        fresh = fresh ^ lowest | beside & within & ~group
        group |= fresh
    return group, beside
