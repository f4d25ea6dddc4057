"""Levels and ratings: from deductions for an empty board, and from a player's strength for a score."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Literal

from trisolve.base.deadline import Deadline
from trisolve.base.errors import GaveUp
from trisolve.base.text import plural
from trisolve.deduce.clearing.trial import (
    BIGGEST_CLEAR,
    COUNT,
    LADDER,
    LAST_MOVE,
    MAX_DEAD_ENDS,
    Insight,
    walk,
)
from trisolve.deduce.fit import Fit
from trisolve.engine.clearing.deal import Deal, Path, solution_key
from trisolve.engine.clearing.players import PLANS, Attempt, ladder
from trisolve.engine.clearing.search import OutOfWork, Search
from trisolve.engine.clearing.solving import best_win
from trisolve.model.clearing import Clearing
from trisolve.model.results import LEVELS, Grade, rating_of

Solutions = Literal["one", "many", "unknown"]

# Budgets, in moves looked at. The person's is the largest, so `grade` always repeats what `fit` found.
FIT_BUDGETS = {"kids": 1_000, "easy": 1_000, "medium": 2_000, "hard": 4_500, "expert": 30_000}
PERSON_BUDGET = 150_000
SCORE_BUDGET = 1_500_000
PROOF_BUDGET = 2_000_000
_MARGIN = 0.04  # of the target, for each level that a player is too weak by
_TYPICAL_EFFORT = {"kids": 3, "easy": 10, "medium": 35, "hard": 130, "expert": 700}
_NOTES = {"one": "", "many": " It has more than one solution.", "unknown": " It is not proved to be unique."}


def grade(problem: Clearing, deadline: Deadline) -> Grade:
    deal = Deal(problem)
    search = Search(deal, deadline)
    games = ladder(search, deal.start) if deal.target is not None else []
    played = games[-1].path if games else None
    win = played or best_win(deal, deal.start, deadline)
    if win is None:
        return Grade(None, None, "none", "It has no solution, so it has no level.")
    if played or deal.reached(deal.after(win)):
        level, rating, why = _by_strength(deal, games)
    else:
        level, rating, why = _by_deduction(Deal(replace(problem, target=None)), deadline)
    solutions = _how_many(search, win)
    return Grade(level, rating, solutions, why + _NOTES[solutions])


def _how_many(search: Search, win: Path) -> Solutions:
    """Changing the last moves is the quickest way to another solution, so that is tried first."""
    deal = search.deal
    search.budget = search.work + (PROOF_BUDGET if deal.target is None else PERSON_BUDGET)
    try:
        for kept in reversed(range(len(win))):
            for rest in search.wins(deal.after(win[:kept])):
                if solution_key(win[:kept] + rest) != solution_key(win):
                    return "many"
    except GaveUp:
        return "unknown"
    return "one"


def _by_deduction(deal: Deal, deadline: Deadline) -> tuple[str, float, str]:
    try:
        insights = list(walk(Search(deal, deadline, PERSON_BUDGET), deal.start))
    except OutOfWork:
        return _by_free_play(deal, deadline)
    hardest = _hardest(insights)
    level, effort = hardest.rung.level, sum(1 + found.dead_ends for found in insights)
    return level, rating_of(level, effort, _TYPICAL_EFFORT[level]), _why(hardest, insights)


def _by_free_play(deal: Deal, deadline: Deadline) -> tuple[str, float, str]:
    """A puzzle with too many moves to weigh is either very hard or very loose. Players tell which."""
    games = ladder(Search(deal, deadline), deal.start)
    level, why = LEVELS[len(games) - 1], "There are too many promising moves to weigh them all"
    if path := games[-1].path:
        player = f"a player who keeps {plural(PLANS[level], 'line')} of play in mind"
        return level, rating_of(level, len(path), 6), f"{why}, but {player} clears the board."
    effort = 2 * MAX_DEAD_ENDS
    return (
        level,
        rating_of(level, effort, _TYPICAL_EFFORT[level]),
        f"{why}, so it takes a long trial and error.",
    )


def _hardest(insights: Sequence[Insight]) -> Insight:
    return max(insights, key=lambda found: (LADDER.index(found.rung), found.dead_ends))


def _why(hardest: Insight, insights: Sequence[Insight]) -> str:
    moves = plural(len(insights), "move")
    if hardest.rung in (LAST_MOVE, BIGGEST_CLEAR):
        return f"Always making the biggest clear wins, in {moves}."
    text = f'It takes {moves}. The hardest, move {insights.index(hardest) + 1}, needs "{hardest.rung.name}": '
    if hardest.rung == COUNT:
        return text + "a wrong move leaves more gaps in the lines that must clear than the cards can fill."
    floor = "at least " if hardest.dead_ends == MAX_DEAD_ENDS else ""
    return text + (
        f"counting the gaps leaves {floor}{plural(hardest.wrong_moves, 'wrong move')} open, with "
        f"{floor}{plural(hardest.dead_ends, 'dead end')} up to {plural(hardest.ahead, 'move')} deep."
    )


def _by_strength(deal: Deal, games: Sequence[Attempt]) -> tuple[str, float, str]:
    level, greedy, target = LEVELS[len(games) - 1], games[0], deal.target or 1
    if greedy.path:
        why = f"Always taking the most points wins, in {plural(len(greedy.path), 'move')}."
        return level, rating_of(level, len(greedy.path), 6), why
    player = f"a player who keeps {PLANS[level]} lines of play in mind"
    why = f"Always taking the most points gets {greedy.score:,} of {target:,}; "
    why += f"it takes {player}." if games[-1].path else f"even {player} falls short."
    return level, rating_of(level, 1 - greedy.score / target + (not games[-1].path), 0.25), why


def fit(problem: Clearing, level: str, trial: bool = True) -> Fit:
    deal = Deal(problem)
    search = Search(deal, Deadline(), FIT_BUDGETS[level] if deal.target is None else SCORE_BUDGET)
    try:
        distance, path = (_fit_clear if deal.target is None else _fit_score)(search, level)
    except OutOfWork:
        distance, path = len(LEVELS), ()
    per_move = 0.02 if deal.target is None else 0.004
    return Fit(
        distance, deal.moves(path), 1 + per_move * search.work + 0.02 * len(deal.cells) * len(deal.sizes)
    )


def _fit_clear(search: Search, level: str) -> tuple[float, Path]:
    start = search.deal.start
    if len(list(islice(search.solutions(start), 2))) != 1:
        return len(LEVELS), ()
    insights = list(walk(search, start))
    distance = abs(LEVELS.index(_hardest(insights).rung.level) - LEVELS.index(level))
    return distance, tuple(found.step for found in insights)


def _fit_score(search: Search, level: str) -> tuple[float, Path]:
    """The level's player must reach the target, and each weaker one must miss it by a fair margin."""
    deal, rank = search.deal, LEVELS.index(level)
    *weaker, last = ladder(search, deal.start, up_to=level)
    target = deal.target or 1
    if last.path is None or last.score < target:
        return 0.5 + 4 * (1 - last.score / target), ()
    too_close = sum(max(0, game.score / target - 1 + _MARGIN * (rank - n)) for n, game in enumerate(weaker))
    spare_cards = max(0, len(deal.sizes) - len(last.path) - 1)
    return (rank - len(weaker) + spare_cards) / 2 + too_close, last.path
