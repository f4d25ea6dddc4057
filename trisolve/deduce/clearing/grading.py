"""Levels and ratings: by the pencil techniques where they finish, else by trial or by a player's strength."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from trisolve.base.deadline import Deadline
from trisolve.base.errors import GaveUp
from trisolve.base.messages import msg, nmsg, paragraph
from trisolve.base.work import OutOfWork
from trisolve.deduce.clearing.pencil import pencil_solution
from trisolve.deduce.clearing.trial import (
    BIGGEST_CLEAR,
    COUNT,
    LAST_MOVE,
    MAX_DEAD_ENDS,
    TACTICS,
    TRIAL_BUDGET,
    Choice,
    choices,
)
from trisolve.engine.clearing.deal import Deal, Steps, solution_key
from trisolve.engine.clearing.players import PLANS, Attempt, play_levels
from trisolve.engine.clearing.search import DealSearch
from trisolve.engine.clearing.solving import best_win
from trisolve.model.clearing import Clearing
from trisolve.model.results import LEVELS, Grade, rating_of

LevelEstimate = tuple[str, float, str]  # a level, a rating, and why

_PROOF_WORK, _SCORE_PROOF_WORK = 30_000, 600  # a score nearly always has a second solution close by
_TYPICAL_EFFORT = {"kids": 3, "easy": 10, "medium": 35, "hard": 130, "expert": 700}
_NOTES = {
    "one": "",
    "many": msg("It has more than one solution."),
    "unknown": msg("It is not proved to be unique."),
}


def grade(problem: Clearing, deadline: Deadline) -> Grade:
    deal = Deal(problem)
    if demands := pencil_solution(deal, deadline).demands:
        return demands.grade()
    search = DealSearch(deal, deadline)
    games = play_levels(search, deal.start) if deal.target is not None else []
    played = games[-1].path if games else None
    win = played or best_win(deal, deal.start, deadline)
    if win is None:
        return Grade(None, None, "none", msg("It has no solution, so it has no level."))
    if played or deal.reached(deal.after(win)):
        level, rating, why = _by_strength(deal, games)
    else:
        level, rating, why = _by_trial(Deal(replace(problem, target=None)), deadline)
    solutions = _how_many(search, win)
    return Grade(
        level, rating, solutions, paragraph(msg("It takes trial and error."), why, _NOTES[solutions])
    )


def _how_many(search: DealSearch, win: Steps) -> Literal["one", "many", "unknown"]:
    """Changing the last moves is the quickest way to another solution, so that is tried first."""
    deal = search.deal
    search.allow(_PROOF_WORK if deal.target is None else _SCORE_PROOF_WORK)
    try:
        for kept in reversed(range(len(win))):
            for rest in search.wins(deal.after(win[:kept])):
                if solution_key(win[:kept] + rest) != solution_key(win):
                    return "many"
    except GaveUp:
        return "unknown"
    return "one"


def _by_trial(deal: Deal, deadline: Deadline) -> LevelEstimate:
    try:
        made = list(choices(DealSearch(deal, deadline, TRIAL_BUDGET), deal.start))
    except OutOfWork:
        return _by_free_play(deal, deadline)
    level, effort = hardest(made).tactic.level, sum(1 + choice.dead_ends for choice in made)
    return level, rating_of(level, effort, _TYPICAL_EFFORT[level]), _why(made)


def _by_free_play(deal: Deal, deadline: Deadline) -> LevelEstimate:
    """A puzzle with too many moves to weigh is either very hard or very loose. Players tell which."""
    games = play_levels(DealSearch(deal, deadline), deal.start)
    level, why = LEVELS[len(games) - 1], msg("There are too many promising moves to weigh them all.")
    if path := games[-1].path:
        player = nmsg(
            "But a player who keeps {n} plan in mind clears the board.",
            "But a player who keeps {n} plans in mind clears the board.",
            PLANS[level],
        )
        return level, rating_of(level, len(path), 6), paragraph(why, player)
    return level, rating_of(level, 2 * MAX_DEAD_ENDS, _TYPICAL_EFFORT[level]), why


def hardest(made: Sequence[Choice]) -> Choice:
    return max(made, key=lambda choice: (TACTICS.index(choice.tactic), choice.dead_ends))


def _why(made: Sequence[Choice]) -> str:
    worst = hardest(made)
    if worst.tactic in (LAST_MOVE, BIGGEST_CLEAR):
        return msg("Always making the biggest clear wins.")
    move = made.index(worst) + 1
    if worst.tactic == COUNT:
        return msg(
            "The hardest is move {move}, where a wrong move leaves more gaps than the cards can fill.",
            move=move,
        )
    if worst.dead_ends == MAX_DEAD_ENDS:
        return msg(
            "The hardest is move {move}, with {count} dead ends or more.", move=move, count=MAX_DEAD_ENDS
        )
    return paragraph(
        nmsg(
            "The hardest is move {move}, with {n} dead end.",
            "The hardest is move {move}, with {n} dead ends.",
            worst.dead_ends,
            move=move,
        ),
        nmsg("You must look {n} move ahead.", "You must look {n} moves ahead.", worst.ahead),
    )


def _by_strength(deal: Deal, games: Sequence[Attempt]) -> LevelEstimate:
    level, greedy, target = LEVELS[len(games) - 1], games[0], deal.target or 1
    if greedy.path:
        why = nmsg(
            "Always taking the most points wins, in {n} move.",
            "Always taking the most points wins, in {n} moves.",
            len(greedy.path),
        )
        return level, rating_of(level, len(greedy.path), 6), why
    short = msg("Always taking the most points gets {score} of {target}.", score=greedy.score, target=target)
    if games[-1].path:
        player = msg("A player who keeps {count} plans in mind gets there.", count=PLANS[level])
    else:
        player = msg("Even a player who keeps {count} plans in mind falls short.", count=PLANS[level])
    effort = 1 - greedy.score / target + (0 if games[-1].path else 1)
    return level, rating_of(level, effort, 0.25), paragraph(short, player)
