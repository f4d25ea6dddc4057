"""Solving, grading and generating. Each form of problem has a package that offers the same `Form`."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from trisolve.engine.fit import Fit
from trisolve.problems import Cover, Move, Moves, Problem
from trisolve.results import Count, Grade, Hint, Solution
from trisolve.watch import Watch


class Form(Protocol):
    """What the host can do with a problem. When the watch runs out, all but `count` raise `GaveUp`."""

    def solve(self, problem: Any, engine: str, watch: Watch) -> Solution:
        """One solution, the same one every time, or the proof that there is none."""

    def solutions(self, problem: Any, engine: str, watch: Watch) -> Iterator[Moves]:
        """Each distinct solution, as it is found."""

    def count(self, problem: Any, engine: str, watch: Watch, jobs: int) -> Count:
        """The number of solutions, or of those found in time."""

    def legal_moves(self, problem: Any, moves: Moves) -> Sequence[Move]:
        """What the rules allow after some legal moves."""

    def grade(self, problem: Any, watch: Watch) -> Grade:
        """How hard a model of a person finds it."""

    def hint(self, problem: Any, moves: Moves, watch: Watch) -> Hint:
        """The next move after any moves at all, or the first of them that was a mistake."""

    def explain(self, problem: Any, watch: Watch) -> Sequence[Hint]:
        """The hints from the start to a win. Raises `Unsolvable` if there is no win."""

    def fit(self, problem: Any, level: str) -> Fit:
        """How near a candidate is to a puzzle of the level. Limited by work, never by the clock."""

    def certify(self, problem: Any, solution: Moves) -> bool:
        """Whether CP-SAT proves what is promised of a generated puzzle. Limited by work too."""

    def fingerprint(self, problem: Any) -> str:
        """Equal for puzzles that differ only by a turn, a mirror or a change of colours."""


def form_of(problem: Problem) -> Form:
    if isinstance(problem, Cover):
        from trisolve.engine import cover

        return cover
    from trisolve.engine import clearing

    return clearing
