"""The search for one puzzle: propose, dig clues or climb towards the level, and certify."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import Any, Generic, NamedTuple, TypeVar

from trisolve.base.deadline import Deadline
from trisolve.base.errors import GaveUp
from trisolve.base.rng import Rng
from trisolve.base.text import listed
from trisolve.base.work import Budget
from trisolve.deduce import reasoner_of
from trisolve.deduce.fit import Fit
from trisolve.engine import engine_of
from trisolve.loader.registry import blame
from trisolve.loader.validate import answering_for, confirm, problem_of, reread
from trisolve.model.kinds import Kind, Request
from trisolve.model.problems import Problem

P = TypeVar("P")

EFFORT = 30_000  # work; a clock here would make seeds unrepeatable
FEW_TRIES, STRETCH = 200, 4  # so few candidates say little, so the effort is stretched for costly ones
FAILED_TRY = 5  # the work charged when the kind has no candidate
FAILED_PROOF = 2_000
POSING = 1  # for a kind to state its problem once more
HOPELESS = 600  # levels by which dug candidates have fallen short in all, with none too hard
PATIENCE = 20  # changes in a row that bring no gain, before a climb starts afresh


class Candidate(NamedTuple, Generic[P]):
    """`trial` is whether it may need trial and error: only if it had no clues to dig."""

    puzzle: P | None
    fit: Fit
    trial: bool = True


def make(kind: Kind[P], request: Request, seed: int, deadline: Deadline) -> P:
    """A puzzle at the level, certified by CP-SAT just as it will be read from its file."""
    work, rejected, shortfall = 0.0, Counter[str](), 0
    for puzzle, fit, trial in _candidates(kind, request, Rng(kind.name, request.level, seed)):
        if puzzle is not None and fit.distance == 0:
            if (certified := _certified(kind, puzzle, request, trial)) is not None:
                return certified
            fit = fit._replace(work=fit.work + FAILED_PROOF, cause="not certified")
        work += fit.work
        rejected[fit.cause or "off the level"] += 1
        if not trial and fit.cause == "too easy":
            shortfall += ceil(fit.distance)
        hopeless = shortfall >= HOPELESS and not rejected["too hard"]
        if hopeless or work > EFFORT * (STRETCH if rejected.total() < FEW_TRIES else 1):
            break
        deadline.tick(f"Rejected {_summary(rejected)}")
    advice = _advice(kind, request)
    raise GaveUp(f"found no {request.level} {kind.name} puzzle among {_summary(rejected)}; try {advice}")


def _advice(kind: Kind[P], request: Request) -> str:
    """Levels by trial ask for less room than pencil steps do, so a puzzle without clues may well exist."""
    changes = ["another board"] if request.board else ["other options"] if kind.options else []
    if request.options.get("clues") is True:
        changes.append("--set clues=false")
    return listed([*changes, "another seed", "another level"], "or")


def _summary(rejected: Counter[str]) -> str:
    causes = ", ".join(f"{cause}: {count:,}" for cause, count in rejected.most_common())
    return f"{rejected.total():,} candidates ({causes})"


def _candidates(kind: Kind[P], request: Request, rng: Rng) -> Iterator[Candidate[P]]:
    """Fresh proposals without end, each followed by a hill climb if it had no clues and can mutate."""
    while True:
        with blame(kind):
            proposed = kind.propose(request, rng)
        yield (best := _judged(kind, proposed, request))
        idle = 0
        while best.puzzle is not None and best.trial and idle < PATIENCE:
            with blame(kind):
                changed = kind.mutate(best.puzzle, request, rng)
            if changed is None:
                break
            yield (candidate := _judged(kind, changed, request))
            idle = 0 if candidate.fit.distance < best.fit.distance else idle + 1
            if candidate.fit.distance <= best.fit.distance:
                best = candidate


def _judged(kind: Kind[P], puzzle: P | None, request: Request) -> Candidate[P]:
    if puzzle is None:
        return Candidate(None, Fit(float("inf"), work=FAILED_TRY, cause="none proposed"))
    with blame(kind):
        clues = list(kind.removable_clues(puzzle))
    budget, trial = Budget(), not clues
    if clues and _deducible(kind, puzzle, request, budget):
        puzzle, _ = _dug(kind, puzzle, clues, request, budget)
    fit = _fit(kind, problem_of(kind, puzzle), request, trial)
    return Candidate(puzzle, fit._replace(work=fit.work + budget.spent), trial)


def _fit(kind: Kind[P], problem: Problem, request: Request, trial: bool) -> Fit:
    with answering_for(kind):
        fit = reasoner_of(problem).fit(problem, request.level, trial)
    if not kind.has_levels and fit.solution and fit.cause in ("too easy", "too hard"):
        return fit._replace(distance=0, cause="")
    return fit


def _dug(
    kind: Kind[P], puzzle: P, clues: list[Any], request: Request, budget: Budget, needed: bool = False
) -> tuple[P, bool]:
    """The puzzle without as many of the clues as the level allows, and whether all of them went.

    Most can go, so they go by halves. `needed` says that one of them is already known to be needed.
    """
    if not needed:
        with blame(kind):
            barer = kind.without_clues(puzzle, clues)
        if _deducible(kind, barer, request, budget):
            return barer, True
    if half := len(clues) // 2:
        puzzle, all_went = _dug(kind, puzzle, clues[:half], request, budget)
        puzzle, _ = _dug(kind, puzzle, clues[half:], request, budget, needed=all_went)
    return puzzle, False


def _deducible(kind: Kind[P], puzzle: P, request: Request, budget: Budget) -> bool:
    budget.spend(POSING)
    problem = problem_of(kind, puzzle)
    with answering_for(kind):
        return reasoner_of(problem).deducible(problem, request.level, budget)


def _certified(kind: Kind[P], candidate: P, request: Request, trial: bool) -> P | None:
    puzzle = reread(kind, candidate)
    problem = problem_of(kind, puzzle, depth=None)
    fit = _fit(kind, problem, request, trial)
    if fit.distance or not engine_of(problem).certify(problem, fit.solution):
        return None
    confirm(kind, puzzle, fit.solution)
    return puzzle
