"""The rules that span the whole board: one connected group, and one loop."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from trisolve.engine.assignment.constraints import Constraint
from trisolve.engine.assignment.states import States, members


class Joined(Constraint):
    """The sites with the value are one group. `links` has each site's adjacent ones."""

    def __init__(self, states: States, source: Any, value: int, links: Sequence[int]) -> None:
        super().__init__(states, states.everywhere, source)
        self.value, self._links = value, links
        self._reach = lru_cache(maxsize=1024)(partial(_group, links))

    def allows(self, before: int, state: int) -> tuple[bool, int]:
        """Whether `narrow` would find no contradiction, and the bits that show it.

        `before` is an earlier state that `narrow` leaves as it is, so all its possible sites join up.
        """
        states = self.states
        possible = states.possible(state, self.value)
        lost = states.possible(before, self.value) ^ possible
        if states.certain(before, self.value) and (detour := self._detour(lost, possible)) is not None:
            return True, detour << states.shifts[self.value]
        certain = states.certain(state, self.value)
        return not certain & ~self._reach(certain & -certain, possible)[0], self.bits

    def _detour(self, lost: int, possible: int) -> int | None:
        """Some possible sites that join up all those beside the lost ones, or None."""
        beside = 0
        for site in members(lost):
            beside |= self._links[site] & possible
        detour = fresh = beside & -beside
        while fresh and beside & ~detour:
            for site in members(fresh):
                fresh |= self._links[site]
            fresh &= possible & ~detour
            detour |= fresh
        return None if beside & ~detour else detour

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
