"""Limits that count work and never read the clock, so that a seed gives the same result on any machine.

There is one unit of work: what plain Python does in about a millisecond.
"""

import gc

from trisolve.base.errors import GaveUp


class OutOfWork(GaveUp):
    """A budget is spent."""


class Budget:
    """The work done so far, and its limit."""

    def __init__(self, limit: float = float("inf")) -> None:
        self.limit = limit
        self.spent = 0.0

    def spend(self, work: float) -> None:
        self.spent += work
        if self.spent > self.limit:
            raise OutOfWork("the limit of effort ran out")


def collect_seldom() -> None:
    """For a process of our own. The work makes many small tuples, and hardly any cycles."""
    gc.set_threshold(50_000, 20, 100)
