"""Depth-first search with propagation, which branches where the constraints have failed most."""

from collections.abc import Iterator

from trisolve.base.deadline import Deadline
from trisolve.base.work import Budget
from trisolve.engine.assignment.connectivity import Closed, Joined
from trisolve.engine.assignment.network import Network
from trisolve.engine.assignment.states import members


class AssignmentSearch:
    def __init__(self, network: Network, deadline: Deadline, budget: Budget | None = None) -> None:
        self._network, self._deadline, self._budget = network, deadline, budget or Budget()
        self._failures = [1.0] * len(network.constraints)
        # A loop's edges are also one group, which cuts a search short long before the loop closes.
        self._groups = [
            Joined(network.states, it.source, it.value, network.order.links)
            for it in network.constraints
            if isinstance(it, Closed)
        ]

    def solutions(self, state: int, skipped: int = 0) -> Iterator[int]:
        """Each solution that the state allows, with the `skipped` sites left open."""
        network, states = self._network, self._network.states
        stack = [(state, network.all_constraints)]
        while stack:
            self._deadline.tick()
            if not (state := self._propagated(*stack.pop())):
                continue
            if not (unsure := states.open(state) & ~skipped):
                yield state
                continue
            site = self._branch(unsure)
            for value in reversed(states.values(state, site)):
                stack.append((states.assign(state, 1 << site, value), network.touching[site]))

    def _propagated(self, state: int, pending: int) -> int:
        network = self._network
        while pending:
            self._budget.spend(network.narrowing_work)
            number = (pending & -pending).bit_length() - 1
            pending ^= 1 << number
            if not (narrowed := network.constraints[number].narrow(state)):
                self._failures[number] += 1
                return 0
            for group in () if pending or narrowed != state else self._groups:
                if not (narrowed := group.narrow(narrowed)):
                    return 0
            if narrowed != state:
                pending |= network.affected(narrowed ^ state)
                state = narrowed
        return state

    def _branch(self, unsure: int) -> int:
        """An open site of the constraint that has the most failures for its open sites."""
        constraints = self._network.constraints
        self._budget.spend(self._network.narrowing_work * len(constraints) / 10)
        best, sites = 0.0, unsure
        for constraint, failures in zip(constraints, self._failures, strict=True):
            if (left := constraint.mask & unsure) and (score := failures / left.bit_count()) > best:
                best, sites = score, left
        return next(members(sites))
