"""A cover's level: by the pencil steps if they finish it, and otherwise by trial."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf

from trisolve.base.deadline import Deadline
from trisolve.base.messages import msg
from trisolve.base.work import Budget, OutOfWork
from trisolve.deduce.cover.compiled import Compiled, as_given, canonical, for_digging
from trisolve.deduce.cover.trial_grading import fit_by_trial, grade_by_trial
from trisolve.deduce.fit import Fit
from trisolve.deduce.ladder import Inference, climb, pruned
from trisolve.deduce.ladder.incidence import union
from trisolve.deduce.levels import MOST_WAYS, MOST_WHAT_IFS, Demands, demands_of
from trisolve.engine.cover.feasibility import why_impossible, why_too_small
from trisolve.engine.cover.matrix import Matrix, members
from trisolve.model.cover import Cover
from trisolve.model.results import LEVELS, Grade

MOST_TO_TRY = 4  # unlettered pieces in one step, up to hard; 3 would take three times as long to generate
_SMALL_FRAGMENT = 3  # cells
_LADDER_WORK = 4_000
_UNFINISHED = 5  # the distance of a candidate that the techniques cannot finish


def grade(problem: Cover, deadline: Deadline) -> Grade:
    """How hard a person finds it."""
    # The engine's own words depend on which way up the board lies.
    if why_too_small(problem) or why_impossible(Matrix(problem, deadline)):
        why = msg("It has no solution: counting cells shows that the pieces cannot fit.")
        return Grade(None, None, "none", why)
    cover = canonical(problem, deadline, Budget())
    steps = pencil_steps(cover)
    if steps is None:
        return grade_by_trial(
            cover, deadline, msg("It takes trial and error, as pencil steps do not finish it.")
        )
    if _is_hard_by_trial(cover, demands := _demands(cover, steps)):
        return grade_by_trial(cover, deadline, msg("Unless you compare two clues, it takes trial and error."))
    return demands.grade()


def pencil_steps(cover: Compiled, most_ways: int = 4, what_ifs: float = inf) -> list[Inference] | None:
    """The steps that a solution needs, or None if the techniques do not reach one."""
    steps = _climbed(cover, most_ways, what_ifs)
    return steps and pruned(cover.incidence, steps)


def _climbed(cover: Compiled, most_ways: int, what_ifs: float) -> list[Inference] | None:
    incidence = cover.incidence
    with suppress(OutOfWork), incidence.allowing(_LADDER_WORK):
        notes = cover.notes()
        steps = climb(notes, most_ways, what_ifs)
        return steps if notes.solved else None
    incidence.spend(0)  # the caller's own limit is an error for the caller
    return None


def _solution(steps: Sequence[Inference]) -> int:
    return union(step.placed for step in steps)


def _demands(cover: Compiled, steps: Sequence[Inference]) -> Demands:
    return demands_of(steps, cover.count_moves(_solution(steps)))


def _is_hard_by_trial(cover: Compiled, demands: Demands) -> bool:
    """Whether a comparison stands in for a deep trial, which then sets the level.

    Comparisons leave few wide steps, so a plugin of `Linear` clues could otherwise make no hard puzzle.
    """
    if not demands.compared or demands.level != "medium":
        return False
    return fit_by_trial(cover, "medium").cause == "too hard"


def _ties_matter(demands: Demands, level: str) -> bool:
    """Whether the order of equally easy steps could move the wide ones or the what-ifs past a limit."""
    if level == "expert":
        return demands.what_ifs >= MOST_WHAT_IFS - 1
    is_near = abs(demands.wide - demands.thresholds.hard_wide) <= 3
    return is_near and level in ("medium", "hard") and demands.level in ("medium", "hard")


def deducible(problem: Cover, level: str, budget: Budget) -> bool:
    """Whether the techniques finish it, and ask no more than a generated puzzle of the level may."""
    cover = for_digging(problem, budget)
    limits = MOST_WAYS[level], MOST_WHAT_IFS + 1 if level == "expert" else 0
    steps = _climbed(cover, *limits)
    if steps and level in ("medium", "expert"):  # the levels that limit a number of steps
        steps = pruned(cover.incidence, steps)
        if _ties_matter(_demands(cover, steps), level):
            cover = canonical(problem, Deadline(), budget)
            steps = pencil_steps(cover, *limits)
    if steps is None or not (demands := _demands(cover, steps)).within(level):
        return False
    if level != "expert" and max(pieces_to_try(cover, steps), default=0) > MOST_TO_TRY:
        return False
    return level != "medium" or not _is_hard_by_trial(cover, demands)


def pieces_to_try(cover: Compiled, steps: Sequence[Inference]) -> Iterator[int]:
    """For each wide step on a small fragment with no letter, the pieces that could be anywhere on the board.

    A person must try each of those in every position to be sure of the ways, and tends to miss one.
    """
    if cover.incidence.one_cell_each:
        return
    notes = cover.notes()
    for step in steps:
        is_small = 0 < step.fragment.bit_count() <= _SMALL_FRAGMENT
        if step.cases > 1 and is_small and not step.fragment & union(notes.labelled):
            supplies = zip(cover.incidence.supplies, notes.labelled, strict=True)
            yield sum(not cells and bool(supply.options & step.before.live) for supply, cells in supplies)
        for cells, supply in step.labels:
            notes.labelled[supply] |= cells


def fit(problem: Cover, level: str, trial: bool = True) -> Fit:
    """How near a candidate is to a puzzle of the level. Limited by work, never by the clock."""
    budget = Budget()
    found, ties_matter = _fit((as_given if trial else for_digging)(problem, budget), level, trial)
    if ties_matter or not found.distance:
        found, _ = _fit(canonical(problem, Deadline(), budget), level, trial)
    return found._replace(work=budget.spent)


def _fit(cover: Compiled, level: str, trial: bool) -> tuple[Fit, bool]:
    """The fit in the order given, and whether another order could change it."""
    steps = pencil_steps(cover, what_ifs=0)
    if steps is None and trial:
        return _fit_with_trial(cover, level), False
    if steps is None and (steps := pencil_steps(cover)) is None:
        return Fit(_UNFINISHED, cause="not deducible"), False
    demands = _demands(cover, steps)
    if _is_hard_by_trial(cover, demands):
        return fit_by_trial(cover, level) if trial else Fit(1, cause="not deducible"), False
    distance, cause = demands.distance(level)
    moves = cover.matrix.moves(members(_solution(steps)))
    return Fit(distance, moves, cause=cause), _ties_matter(demands, level)


def _fit_with_trial(cover: Compiled, level: str) -> Fit:
    """For a candidate with no clues to dig. It is expert if what-ifs finish it, however many it takes."""
    found = fit_by_trial(cover, level)
    # What-ifs are slow, so they are tried only where they could change the verdict.
    could_change = found.cause in ("too easy", "too hard") if level == "expert" else not found.distance
    if not could_change or pencil_steps(cover) is None:
        return found
    if level == "expert":
        return Fit(0, found.solution)
    return Fit(LEVELS.index("expert") - LEVELS.index(level) - 0.5, found.solution, cause="too hard")
