"""Finding the next pencil step: the one with the fewest ways, and a what-if only as a last resort."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from trisolve.base.deadline import Deadline
from trisolve.base.work import Budget
from trisolve.deduce.assignment.lessons import (
    ALREADY_USED,
    CUT_OFF,
    IN_AND_OUT,
    ONE_LOOP,
    ONLY_LINK,
    ONLY_PLACE,
)
from trisolve.deduce.assignment.ways import WIDEST, Branch, Prober, ways_to_fill, ways_to_meet
from trisolve.deduce.levels import ALL_AGREE, DEAD_END, MOST_WAYS, ONE_CLUE, TWO_CLUES, WHAT_IF
from trisolve.engine.assignment.connectivity import Closed, Joined
from trisolve.engine.assignment.constraints import Constraint, Counted, Distinct, Summed, Total
from trisolve.engine.assignment.network import Network
from trisolve.engine.assignment.states import members
from trisolve.model.constraints import HowMany, Sum

Focus = Constraint | int  # a rule, or the number of a site


class Step(NamedTuple):
    """A step from one state to the next, not yet in words. `other` is the clue that limits the focus."""

    technique: str
    cases: int
    before: int
    after: int
    focus: Focus
    branches: Sequence[Branch] = ()
    other: Counted | None = None


def is_clue(constraint: Constraint) -> bool:
    """Whether it is a count or a sum of the puzzle's own, rather than a point of a loop."""
    return isinstance(constraint.source, HowMany | Sum)


class Solver:
    """Takes steps from a state. It becomes 0 if they show that there is no solution."""

    def __init__(self, network: Network, state: int, deadline: Deadline, budget: Budget) -> None:
        self.network, self.state = network, state
        self._deadline, self._budget = deadline, budget
        self._prober = Prober(network)
        # The sets of constraints that have changed since they were last used alone, compared, and listed.
        self._unread = self._uncompared = self._unlisted = network.all_constraints
        # A count such as "0 or 2" says too little to compare at a glance, so its ways are listed instead.
        self._comparable = sum(
            1 << at
            for at, constraint in enumerate(network.constraints)
            if isinstance(constraint, Counted) and len(constraint.numbers) == 1
        )
        self._has_group = any(isinstance(it, Joined) for it in network.constraints)
        self._loops = [it for it in network.constraints if isinstance(it, Closed)]
        self._drawn = 0
        self._cases: dict[int, int] = {}
        # Tries that showed nothing: the bits read, and their values. Only a change to those is worth another.
        self._fruitless: dict[Focus, tuple[int, int]] = {}

    @property
    def finished(self) -> bool:
        return bool(self.state) and not self.network.states.open(self.state)

    def steps(self, level: str = "expert") -> Iterator[Step]:
        """The steps as far as the techniques of the level go."""
        while self.state:
            self._deadline.tick("Looking for the next step")
            step = self._single()
            if step is None and level != "kids" and not self.finished:
                step = self._compared() or self._dead_end(MOST_WAYS[level])
                if step is None and MOST_WAYS[level] == WIDEST:
                    step = self._bounded()
                if step is None and level == "expert":
                    step = self._what_if()
            self._budget.spend(self.network.narrowing_work * (5 + self._prober.calls))
            self._prober.calls = 0
            if step is None:
                return
            self.take(step)
            if self.state:
                yield step

    def take(self, step: Step) -> None:
        changed = self.network.affected(step.before ^ step.after)
        self._unread |= changed
        self._uncompared |= changed
        self._unlisted |= changed
        self.state = step.after

    def _single(self) -> Step | None:
        for number in members(self._unread):
            self._unread ^= 1 << number
            self._prober.calls += 1
            constraint = self.network.constraints[number]
            if (after := constraint.narrow(self.state)) == self.state:
                continue
            # A sum that still has several ways takes more than a glance.
            if not (isinstance(constraint, Summed) and constraint.states.open(after) & constraint.mask):
                return Step(_technique(constraint, self.state, after), 1, self.state, after, constraint)
        return None

    def _bounded(self) -> Step | None:
        """A sum with too many ways to list, which still rules out its least or its greatest values."""
        for constraint in self.network.constraints:
            if isinstance(constraint, Summed) and (after := constraint.narrow(self.state)) != self.state:
                return Step(ONE_CLUE, 1, self.state, after, constraint)
        return None

    def _compared(self) -> Step | None:
        network, state = self.network, self.state
        unsure = network.states.open(state)
        for number in members(self._uncompared & self._comparable):
            one = network.constraints[number]
            # Those that have changed too will be compared with this one in their turn.
            for other_number in members(
                network.affected(one.mask & unsure) & self._comparable & ~self._uncompared
            ):
                other = network.constraints[other_number]
                assert isinstance(one, Counted) and isinstance(other, Counted)
                # One shared site says no more than either clue does alone.
                if (one.mask & other.mask & unsure).bit_count() < 2 or one.value != other.value:
                    continue
                self._prober.calls += 6
                for limit, focus in ((one, other), (other, one)):
                    least, most = overlap(limit, focus, state)
                    if (after := focus.narrow_part(state, focus.mask & ~limit.mask, least, most)) != state:
                        return Step(TWO_CLUES, 1, state, after, focus, other=limit)
            self._uncompared ^= 1 << number
        return None

    def _dead_end(self, widest: int) -> Step | None:
        network, state = self.network, self.state
        for number in members(self._unlisted):
            if isinstance(total := network.constraints[number], Total):
                self._cases[number] = len(ways_to_meet(total, state))
        self._prober.calls += 2 * self._unlisted.bit_count()
        self._unlisted = 0
        self._forget_near_new_paths()
        sites = self._open_sites()
        for cases in range(2, widest + 1):
            focuses: list[Focus] = [
                network.constraints[at] for at, ways in self._cases.items() if ways == cases
            ]
            # Otherwise a site's dead ends have all been found by the rules one at a time.
            if self._has_group or len(network.problem.values) > 2:
                focuses += [site for site, ways in sites.items() if ways == cases]
            for focus in focuses:
                read, seen = self._fruitless.get(focus, (0, -1))
                if state & read != seen and (step := self._tried(focus, DEAD_END)):
                    return step
        return None

    def _what_if(self) -> Step | None:
        """The one with the fewest ways, and then the shortest."""
        sites = self._open_sites()
        for cases in range(2, WIDEST + 1):
            tries = (self._tried(site, WHAT_IF) for site in sites if sites[site] == cases)
            if found := list(filter(None, tries)):
                return min(found, key=lambda step: sum(len(branch.chain) for branch in step.branches))
        return None

    def _open_sites(self) -> dict[int, int]:
        """The number of values left at each open site that some rule speaks of."""
        states = self.network.states
        sites = members(states.open(self.state) & ~self.network.unconstrained)
        return {site: (self.state & states.bits(1 << site)).bit_count() for site in sites}

    def _forget_near_new_paths(self) -> None:
        """A path that has grown may now close far from where it grew."""
        states = self.network.states
        for loop in self._loops:
            drawn = states.certain(self.state, loop.value)
            grown = states.bits(sum(path for path, _ in loop.paths(drawn) if path & ~self._drawn))
            self._fruitless = {key: entry for key, entry in self._fruitless.items() if not entry[0] & grown}
            self._drawn = drawn

    def _tried(self, focus: Focus, technique: str) -> Step | None:
        state, prober = self.state, self._prober
        self._deadline.tick("Looking for the next step")
        if isinstance(focus, int):
            ways = ways_to_fill(self.network.states, focus, state)
        else:
            assert isinstance(focus, Total)
            ways = ways_to_meet(focus, state)
        prober.read = 0
        follow = prober.what_if if technique == WHAT_IF else prober.at_once
        branches = [follow(state, way) for way in ways]
        after = reduce(or_, (branch.state for branch in branches if not branch.broken), 0)
        if after == state:
            if technique == DEAD_END:
                self._fruitless[focus] = prober.read, state & prober.read
            return None
        crossed = any(branch.broken for branch in branches)
        return Step(technique if crossed else ALL_AGREE, len(ways), state, after, focus, branches)


def overlap(limit: Counted, focus: Counted, state: int) -> tuple[int, int]:
    """The least and the most that one clue allows in the sites that it shares with another."""
    low, high = limit.span(state, limit.mask & focus.mask)
    rest_low, rest_high = limit.span(state, limit.mask & ~focus.mask)
    (number,) = limit.numbers
    return max(low, number - rest_high), min(high, number - rest_low)


def _technique(constraint: Constraint, before: int, after: int) -> str:
    """The name of what one constraint has just inferred."""
    if isinstance(constraint, Distinct):
        return ONLY_PLACE if constraint.without_used(before) == before else ALREADY_USED
    if isinstance(constraint, Joined):
        return CUT_OFF if constraint.states.possible(before ^ after, constraint.value) else ONLY_LINK
    if isinstance(constraint, Closed):
        return ONE_LOOP
    return ONE_CLUE if is_clue(constraint) else IN_AND_OUT
