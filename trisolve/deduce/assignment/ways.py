"""The ways to meet a rule or to fill a site, and how soon each of them fails."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from math import comb
from operator import or_
from typing import NamedTuple

from trisolve.deduce.levels import MOST_FORCED, MOST_WAYS
from trisolve.engine.assignment.connectivity import Closed, Joined
from trisolve.engine.assignment.constraints import Constraint, Counted, Total
from trisolve.engine.assignment.network import Network
from trisolve.engine.assignment.states import States, members

WIDEST = MOST_WAYS["expert"]
_MOST_OPEN = 6  # sites of a sum whose ways are worth listing
_MOST_FOLLOWED = 12  # inferences in a what-if, of which only those that lead to the dead end count


class Branch(NamedTuple):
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


class Prober:
    """Follows one way a short distance. `read` collects the bits that it looks at, and `calls` its work."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._nearby: dict[int, tuple[list[Constraint], int]] = {}
        self.read = self.calls = 0

    def at_once(self, before: int, way: int) -> Branch:
        """Whether the way itself breaks a rule."""
        for constraint in self._near(before ^ way):
            if isinstance(constraint, Joined):
                holds, read = constraint.allows(before, way)
                self.read |= read
            else:
                holds = bool(constraint.narrow(way))
            if not holds:
                return Branch(way, constraint)
        return Branch(way)

    def what_if(self, before: int, way: int) -> Branch:
        """Whether a rule breaks after a few forced moves."""
        state = way
        chain: list[Constraint] = []
        for _ in range(MOST_FORCED + 1):
            near, before = self._near(before ^ state), state
            for constraint in near:
                if not (narrowed := constraint.narrow(state)):
                    return self._shortened(way, chain, constraint)
                if narrowed != state and len(chain) < _MOST_FOLLOWED:
                    chain.append(constraint)
                    state = narrowed
        return Branch(way)

    def _shortened(self, way: int, chain: list[Constraint], broken: Constraint) -> Branch:
        for at in reversed(range(len(chain))):
            shorter = chain[:at] + chain[at + 1 :]
            if (state := self._followed(way, shorter)) and not broken.narrow(state):
                chain = shorter
        forced = self._marked(self._followed(way, chain)) & ~self._marked(way)
        if max(len(chain), forced.bit_count()) > MOST_FORCED:
            return Branch(way)
        return Branch(way, broken, tuple(chain))

    def _followed(self, state: int, chain: Sequence[Constraint]) -> int:
        self.calls += len(chain)
        for constraint in chain:
            state = state and constraint.narrow(state)
        return state

    def _marked(self, state: int) -> int:
        """The sites that have a move."""
        states = self._network.states
        return states.everywhere & ~states.open(state) & ~self._network.maybe_blank(state)

    def _near(self, changed: int) -> Sequence[Constraint]:
        """The constraints that read some of the changed bits."""
        if changed not in self._nearby:
            found = [self._network.constraints[at] for at in members(self._network.affected(changed))]
            local = (constraint.bits for constraint in found if not isinstance(constraint, Joined | Closed))
            self._nearby[changed] = found, reduce(or_, local, changed)
        found, bits = self._nearby[changed]
        self.read |= bits
        self.calls += len(found)
        return found
