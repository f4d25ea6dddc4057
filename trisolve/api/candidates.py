"""The search for one puzzle: propose, climb towards the level, certify."""

from collections.abc import Iterator
from typing import TypeVar

from trisolve.base.deadline import Deadline
from trisolve.base.errors import GaveUp
from trisolve.base.rng import Rng
from trisolve.deduce import reasoner_of
from trisolve.deduce.fit import Fit
from trisolve.engine import engine_of
from trisolve.loader.registry import blame, fault_of
from trisolve.loader.validate import answering_for, problem_of, reread, verdict_of
from trisolve.model.kinds import Kind, Request

P = TypeVar("P")

EFFORT = 30_000  # in the units of `Fit.work`; a clock here would make seeds unrepeatable
FEW_TRIES, STRETCH = 200, 4  # so few candidates say little, so the effort is stretched for costly ones
FAILED_TRY = 5  # the work charged when the kind has no candidate
FAILED_PROOF = 2_000
PATIENCE = 20  # changes in a row that bring no gain, before a climb starts afresh


def make(kind: Kind[P], request: Request, seed: int, deadline: Deadline) -> P:
    """A puzzle at the level, certified by CP-SAT just as it will be read from its file."""
    rng = Rng(kind.name, request.level, seed)
    work = 0.0
    for tries, (candidate, fit) in enumerate(_candidates(kind, request, rng), 1):
        if candidate is not None and fit.distance == 0:
            if (puzzle := _certified(kind, candidate, request)) is not None:
                return puzzle
            work += FAILED_PROOF
        work += fit.work
        if work > EFFORT * (STRETCH if tries < FEW_TRIES else 1):
            break
        deadline.tick(f"Tried {tries:,} candidates")
    advice = "another board, " if request.board else "other options, " if kind.options else ""
    raise GaveUp(
        f"found no {request.level} {kind.name} puzzle among {tries:,} candidates; "
        f"try {advice}another seed or another level"
    )


def _candidates(kind: Kind[P], request: Request, rng: Rng) -> Iterator[tuple[P | None, Fit]]:
    """Fresh proposals without end, each followed by a hill climb if the kind can mutate."""
    climbs = type(kind).mutate is not Kind.mutate
    while True:
        with blame(kind):
            best = kind.propose(request, rng)
        best_fit = _fit(kind, best, request)
        yield best, best_fit
        idle = 0
        while climbs and best is not None and idle < PATIENCE:
            with blame(kind):
                changed = kind.mutate(best, request, rng)
            if changed is None:
                break
            fit = _fit(kind, changed, request)
            yield changed, fit
            idle = 0 if fit.distance < best_fit.distance else idle + 1
            if fit.distance <= best_fit.distance:
                best, best_fit = changed, fit


def _fit(kind: Kind[P], candidate: P | None, request: Request) -> Fit:
    if candidate is None:
        return Fit(float("inf"), work=FAILED_TRY)
    problem = problem_of(kind, candidate)
    with answering_for(kind):
        return reasoner_of(problem).fit(problem, request.level)


def _certified(kind: Kind[P], candidate: P, request: Request) -> P | None:
    puzzle = reread(kind, candidate)
    problem = problem_of(kind, puzzle, depth=None)
    fit = reasoner_of(problem).fit(problem, request.level)
    if fit.distance or not engine_of(problem).certify(problem, fit.solution):
        return None
    verdict = verdict_of(kind, puzzle, fit.solution)
    if not verdict.won:
        raise fault_of(kind, f"its check refuses the solution of its own problem: {verdict.reason}")
    return puzzle
