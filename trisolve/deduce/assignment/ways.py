"""The ways to meet a rule or to fill a site, and how soon each of them fails."""

from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from trisolve.deduce.levels import MOST_FORCED, MOST_WAYS
from trisolve.engine.assignment.constraints import Constraint, Counted, Total
from trisolve.engine.assignment.network import Network
from trisolve.engine.assignment.states import States, members

WIDEST = MOST_WAYS["expert"]
_MOST_OPEN = 6  # sites of a sum whose ways are worth listing
_MOST_FOLLOWED = 12  # inferences in a what-if, of which only those that lead to the dead end count


class Outcome(NamedTuple):
    """A way's state. If it fails, the constraints of the `chain` narrow it in turn, until one is `broken`."""

    state: int
    broken: Constraint | None = None
    chain: tuple[Constraint, ...] = ()


def ways_to_meet(total: Total, state: int) -> list[int]:
    """The state after each way, or nothing if there are too many to list."""
    states = total.states
    unsure = states.open(state) & total.mask
    if isinstance(total, Counted):
        unsure &= states.possible(state, total.value)
        low, high = total.span(state, total.mask)
        needs = [number - low for number in total.numbers if low <= number <= high]
        if sum(comb(high - low, need) for need in needs) > WIDEST:
            return []
        sites = [1 << site for site in members(unsure)]
        choices = [sum(chosen) for need in needs for chosen in combinations(sites, need)]
        return [
            states.eliminate(states.assign(state, chosen, total.value), unsure ^ chosen, total.value)
            for chosen in choices
        ]
    if unsure.bit_count() > _MOST_OPEN:
        return []
    found: list[int] = []
    stack = [state]
    while stack and len(found) <= WIDEST:
        if (way := total.narrow(stack.pop())) and (left := states.open(way) & unsure):
            stack += reversed(ways_to_fill(total.states, next(members(left)), way))
        elif way and total.narrow(way):
            found.append(way)
    return found if len(found) <= WIDEST else []


def ways_to_fill(states: States, site: int, state: int) -> list[int]:
    return [states.assign(state, 1 << site, value) for value in states.values(state, site)]


class Lookahead:
    """Follows one way a short distance. `read` gathers the bits that it looks at, and `calls` its work."""

    def __init__(self, network: Network) -> None:
        self._network = network
        blank = network.problem.blank
        self._blank = None if blank is None else network.value_number[blank]
        self.read = self.calls = 0

    def directly(self, before: int, way: int) -> Outcome:
        """Whether the way itself breaks a rule."""
        return Outcome(way, self._broken(before, way))

    def at_once(self, before: int, way: int) -> Outcome:
        """The same, once all that no longer fits one other rule is crossed out. No move is forced."""
        narrowings = self._narrowings(before, way)
        for constraint, narrowed in narrowings:
            if not narrowed:
                return Outcome(way, constraint)
        marked = self._marked(way)
        for constraint, narrowed in narrowings:
            if self._marked(narrowed) == marked and (broken := self._broken(way, narrowed)):
                return Outcome(way, broken, (constraint,))
        return Outcome(way)

    def what_if(self, before: int, way: int) -> Outcome:
        """Whether a rule breaks after a few forced moves."""
        network, state = self._network, way
        chain: list[Constraint] = []
        pending = network.affected(before ^ way)
        for _ in range(MOST_FORCED + 1):
            numbers, pending = pending, 0
            for constraint in self._constraints(numbers):
                if not (narrowed := constraint.narrow(state)):
                    return self._shortened(way, chain, constraint)
                if narrowed != state and len(chain) < _MOST_FOLLOWED:
                    chain.append(constraint)
                    pending |= network.affected(narrowed ^ state)
                    state = narrowed
        return Outcome(way)

    def _shortened(self, way: int, chain: list[Constraint], broken: Constraint) -> Outcome:
        for at in reversed(range(len(chain))):
            shorter = chain[:at] + chain[at + 1 :]
            if (state := self._followed(way, shorter)) and not broken.narrow(state):
                chain = shorter
        forced = self._marked(self._followed(way, chain)) & ~self._marked(way)
        if max(len(chain), forced.bit_count()) > MOST_FORCED:
            return Outcome(way)
        return Outcome(way, broken, tuple(chain))

    def _followed(self, state: int, chain: Sequence[Constraint]) -> int:
        self.calls += len(chain)
        for constraint in chain:
            state = state and constraint.narrow(state)
        return state

    def _marked(self, state: int) -> int:
        """The sites that have a move."""
        states = self._network.states
        blank = 0 if self._blank is None else states.possible(state, self._blank)
        return states.everywhere & ~states.open(state) & ~blank

    def _broken(self, before: int, state: int) -> Constraint | None:
        for constraint in self._constraints(self._network.affected(before ^ state)):
            if not constraint.narrow(state):
                return constraint
        return None

    def _narrowings(self, before: int, state: int) -> list[tuple[Constraint, int]]:
        near = self._constraints(self._network.affected(before ^ state))
        return [
            (constraint, narrowed) for constraint in near if (narrowed := constraint.narrow(state)) != state
        ]

    def _constraints(self, numbers: int) -> list[Constraint]:
        found = [self._network.constraints[number] for number in members(numbers)]
        self.calls += len(found)
        for constraint in found:
            self.read |= constraint.bits
        return found
