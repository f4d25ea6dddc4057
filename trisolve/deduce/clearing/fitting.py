"""How near a candidate is to its level. All of this counts work, and never reads the clock."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any

from trisolve.base.deadline import Deadline
from trisolve.base.work import Budget, OutOfWork
from trisolve.deduce.clearing.grading import hardest
from trisolve.deduce.clearing.lines import Clear, find_lines
from trisolve.deduce.clearing.pencil import Filled, PencilSolution, fill
from trisolve.deduce.clearing.trial import choices
from trisolve.deduce.fit import Fit
from trisolve.deduce.levels import MOST_WAYS, MOST_WHAT_IFS
from trisolve.engine.clearing.deal import Deal, Steps
from trisolve.engine.clearing.players import play_levels
from trisolve.engine.clearing.search import DealSearch
from trisolve.model.clearing import Clearing
from trisolve.model.results import LEVELS

# `TRIAL_BUDGET` is larger than each of these, so `grade` repeats what `fit` found.
_TRIAL_BUDGETS = {"kids": 16, "easy": 16, "medium": 32, "hard": 70, "expert": 470}
_SCORE_BUDGET = 6_000
_MARGIN = 0.04  # of the target, for each level that a player is too weak by
_MOST_CROSSINGS = 2
_FEW_CELLS = 32  # a smaller board has too few lines to be hard without crossing some out
_SET_UP = 2  # the work of numbering a problem

TrialFit = tuple[float, str, Steps]  # a distance, its cause, and the solution


def deducible(problem: Clearing, level: str, budget: Budget) -> bool:
    if problem.clears is None:
        return False
    demands = _solved_at_level(Deal(problem), level, budget)[0].demands
    return demands is not None and demands.within(level)


def fit(problem: Clearing, level: str, trial: bool = True) -> Fit:
    deal = Deal(problem)
    if problem.clears is not None:
        return _fit_by_pencil(deal, level)
    if not trial:
        return Fit(len(LEVELS), cause="not deducible")
    search = DealSearch(deal, Deadline(), _TRIAL_BUDGETS[level] if deal.target is None else _SCORE_BUDGET)
    try:
        distance, cause, path = (_fit_clear if deal.target is None else _fit_score)(search, level)
    except OutOfWork:
        distance, cause, path = len(LEVELS), "too long a search", ()
    work = 1 + search.budget.spent + 0.02 * len(deal.cells) * len(deal.sizes)
    return Fit(distance, deal.moves(path), work, cause if distance else "")


def _fit_by_pencil(deal: Deal, level: str) -> Fit:
    budget = Budget()
    solution, filling_work = _solved_at_level(deal, level, budget)
    work, demands = budget.spent + filling_work, solution.demands
    if demands is None or solution.filled is None:
        return Fit(len(LEVELS), work=work, cause="not deducible")
    distance, cause = demands.distance(level)
    return Fit(distance, deal.moves(solution.filled.path), work, cause)


@dataclass(frozen=True)
class _FillingKey:
    """A deal with its lines found. Those that differ only in their numbers are equal."""

    deal: Deal = field(compare=False)
    clears: tuple[Clear, ...]
    position: tuple[Any, ...]


def _solved_at_level(deal: Deal, level: str, budget: Budget) -> tuple[PencilSolution, float]:
    """What the level's techniques find, and the work of the filling, which the budget is not charged for."""
    budget.spend(_SET_UP)
    steps, notes = find_lines(deal, MOST_WAYS[level], budget, Deadline())
    # A step that only crosses out lines shows little for its trouble, so a generated puzzle has few or none.
    may_cross = level == "expert" or (level == "hard" and len(deal.cells) < _FEW_CELLS)
    if not notes.complete or sum(not step.found for step in steps) > (_MOST_CROSSINGS if may_cross else 0):
        return PencilSolution(steps), 0
    position = (*deal.cells, *deal.lines, *deal.shapes, deal.start, deal.problem.stand, deal.problem.flip)
    filled, work = _filled(_FillingKey(deal, tuple(sorted(notes.found)), position), level)
    return PencilSolution(steps, filled), work


@lru_cache(maxsize=4)
def _filled(key: _FillingKey, level: str) -> tuple[Filled | None, float]:
    """Digging numbers never changes the filling, so it is done once for a candidate."""
    budget, what_ifs = Budget(), MOST_WHAT_IFS if level == "expert" else 0
    filled = fill(key.deal, key.clears, MOST_WAYS[level], what_ifs, budget, Deadline())
    return filled, budget.spent


def _fit_clear(search: DealSearch, level: str) -> TrialFit:
    start = search.deal.start
    if (count := len(list(islice(search.solutions(start), 2)))) != 1:
        return len(LEVELS), "several solutions" if count else "no solution", ()
    made = list(choices(search, start))
    gap = LEVELS.index(hardest(made).tactic.level) - LEVELS.index(level)
    return abs(gap), "too hard" if gap > 0 else "too easy", tuple(choice.step for choice in made)


def _fit_score(search: DealSearch, level: str) -> TrialFit:
    """The level's player must reach the target, and each weaker one must miss it by a fair margin."""
    deal, rank = search.deal, LEVELS.index(level)
    *weaker, last = play_levels(search, deal.start, up_to=level)
    target = deal.target or 1
    best = max(1, min(last.score, target))
    too_close = sum(max(0, game.score / best - 1 + _MARGIN * (rank - n)) for n, game in enumerate(weaker))
    if last.path is None or last.score < target:
        return 0.2 + 2 * (1 - last.score / target) + 4 * too_close, "too hard", ()
    spare_cards = max(0, len(deal.sizes) - len(last.path) - 1)
    return (rank - len(weaker) + spare_cards) / 2 + 4 * too_close, "too easy", last.path
