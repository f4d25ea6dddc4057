"""Exact search and CP-SAT. Each form of problem has a package here with the functions of `Engine`."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any, Protocol, cast

from trisolve.base.deadline import Deadline
from trisolve.model.moves import Moves
from trisolve.model.problems import Problem, form_of
from trisolve.model.results import Count, Solution


class Engine(Protocol):
    """Exact answers about a problem. Past the deadline, all but `count` raise `GaveUp`."""

    def solve(self, problem: Any, engine: str, deadline: Deadline) -> Solution:
        """One solution, the same one every time, or the proof that there is none."""

    def solutions(self, problem: Any, engine: str, deadline: Deadline) -> Iterator[Moves]:
        """Each distinct solution, as it is found."""

    def count(self, problem: Any, engine: str, deadline: Deadline, jobs: int, memory: int) -> Count:
        """The number of solutions, or of those found in time. It remembers at most `memory` bytes."""

    def certify(self, problem: Any, solution: Moves) -> bool:
        """Whether CP-SAT proves what is promised of a generated puzzle, within a fixed amount of work."""

    def fingerprint(self, problem: Any) -> str:
        """Equal for puzzles that differ only by a turn, a mirror, clues, or colours that don't score."""


def engine_of(problem: Problem) -> Engine:
    return cast(Engine, import_module(f"{__name__}.{form_of(problem).name}"))
