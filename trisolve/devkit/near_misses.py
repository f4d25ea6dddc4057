"""Wrong answers for a kind's `check` to refuse."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

from trisolve.base.deadline import Deadline
from trisolve.base.errors import GaveUp
from trisolve.base.rng import Rng
from trisolve.deduce import reasoner_of
from trisolve.engine import engine_of
from trisolve.model.assignment import Assignment
from trisolve.model.clearing import Clearing
from trisolve.model.cover import Cover
from trisolve.model.moves import Moves
from trisolve.model.problems import Problem, form_of

T = TypeVar("T")

_WRONG_ANSWERS = 4  # of each sort
_LEFT_OUT = 40  # rules that are each left out in turn


def near_misses(problem: Problem, solution: Moves) -> Iterator[Moves]:
    """Answers that are unfinished, changed in one move, out of order, or blind to one of the rules."""
    form, rng = form_of(problem), Rng("near misses")
    start, last = solution[:-1], solution[-1]
    yield from ((), start)
    nonsense = [last._replace(piece="?"), last._replace(cells=()), last._replace(cells=((-99, -99),))]
    others = rng.sample(reasoner_of(problem).legal_moves(problem, start), _WRONG_ANSWERS)
    yield from ((*start, move) for move in (*others, *nonsense))
    if form.ordered:
        for at in range(len(solution) - 1):
            yield (*solution[:at], solution[at + 1], solution[at], *solution[at + 2 :])
    else:
        yield (*solution, solution[0])
    for loose in _LOOSENED[form.name](problem, rng):
        with suppress(GaveUp):
            yield from islice(engine_of(problem).solutions(loose, "auto", Deadline(2)), _WRONG_ANSWERS)


def _loose_covers(problem: Cover, rng: Rng) -> Iterator[Cover]:
    yield replace(problem, linear=(), constrain=None)
    if problem.letters:
        yield replace(problem, letters={})
    if problem.least:
        yield replace(problem, least={})
    if any(placement.marks for placement in problem.placements):
        yield replace(problem, placements=[placement._replace(marks=()) for placement in problem.placements])
    if problem.stock and not problem.aliases:
        yield replace(problem, stock=dict.fromkeys(problem.stock, len(problem.cells)))
    yield from (replace(problem, linear=fewer) for fewer in _thinned(problem.linear, rng))


def _loose_clearings(problem: Clearing, rng: Rng) -> Iterator[Clearing]:
    if problem.numbers:
        yield replace(problem, numbers={})
    if problem.clears is not None:
        yield replace(problem, clears=None)


def _loose_assignments(problem: Assignment, rng: Rng) -> Iterator[Assignment]:
    for sort in dict.fromkeys(map(type, problem.rules)):
        yield replace(problem, rules=[rule for rule in problem.rules if type(rule) is not sort])
    yield from (replace(problem, rules=fewer) for fewer in _thinned(problem.rules, rng))


def _thinned(rules: Sequence[T], rng: Rng) -> Iterator[list[T]]:
    """The other rules often imply any one, so runs are left out too: like rules are listed together."""
    gaps = [(at, at + 1) for at in rng.sample(range(len(rules)), _LEFT_OUT)]
    gaps += [(len(rules) * n // runs, len(rules) * (n + 1) // runs) for runs in (2, 3) for n in range(runs)]
    for start, end in gaps if rules else ():
        yield [*rules[:start], *rules[end:]]


# For each form, the problem with some of its rules left out.
_LOOSENED: dict[str, Callable[[Any, Rng], Iterator[Problem]]] = {
    "cover": _loose_covers,
    "clearing": _loose_clearings,
    "assignment": _loose_assignments,
}
