"""Counts, sums and all-different as they narrow a state. Each `narrow` makes one pencil inference."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from trisolve.engine.assignment.states import States


class Constraint:  # no ABC, whose isinstance is slow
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
