"""How a person solves: techniques, grades and hints.

Each form of problem has a package here with the functions of `Reasoner`. They share the table of
`levels`, and `ladder` has the techniques for an exact cover.
"""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, Protocol, cast

from trisolve.base.deadline import Deadline
from trisolve.base.work import Budget
from trisolve.deduce.fit import Fit
from trisolve.model.deductions import Deduction, Technique
from trisolve.model.moves import Move, Moves
from trisolve.model.problems import Problem, form_of
from trisolve.model.results import Grade, Hint


class Reasoner(Protocol):
    """How a person gets on with a problem. Past the deadline, each raises `GaveUp`."""

    def legal_moves(self, problem: Any, moves: Moves) -> Sequence[Move]:
        """What the rules allow after some legal moves."""

    def grade(self, problem: Any, deadline: Deadline) -> Grade:
        """How hard a person finds it."""

    def hint(self, problem: Any, moves: Moves, deadline: Deadline) -> Hint:
        """The next move after any moves at all, or the first of them that was a mistake."""

    def explain(self, problem: Any, deadline: Deadline) -> Sequence[Hint]:
        """The hints from the start to a win. Raises `Unsolvable` if there is no win."""

    def deductions(self, problem: Any, deadline: Deadline) -> Sequence[Deduction]:
        """The pencil steps from the start to a win, by trial where they must be. Raises as `explain` does."""

    def techniques(self) -> Sequence[Technique]:
        """All that a deduction may name, easiest first."""

    def deducible(self, problem: Any, level: str, budget: Budget) -> bool:
        """Whether the techniques finish it, and ask no more than the level may. It spends what that took."""

    def fit(self, problem: Any, level: str, trial: bool) -> Fit:
        """How near a candidate is to a puzzle of the level. Without `trial`, the techniques must finish it.

        It counts work, and never reads the clock.
        """


def reasoner_of(problem: Problem) -> Reasoner:
    return cast(Reasoner, import_module(f"{__name__}.{form_of(problem).name}"))
