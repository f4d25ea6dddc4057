"""The level of a cover by trial: that of the hardest trial which it takes."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from math import log2
from typing import Literal

from trisolve.base.deadline import Deadline
from trisolve.base.errors import GaveUp
from trisolve.base.messages import msg, nmsg, paragraph
from trisolve.base.work import OutOfWork
from trisolve.deduce.cover.compiled import Compiled
from trisolve.deduce.cover.lookahead import Lookahead, Survey
from trisolve.deduce.cover.trial import DEEP_TRIAL, LONG_TRIAL, TIERS, Round, Tier, Trial, TrialSolver
from trisolve.deduce.fit import Fit
from trisolve.deduce.ladder.rules import Passes
from trisolve.deduce.levels import Thresholds
from trisolve.engine.cover.matrix import bitset, members
from trisolve.engine.cover.solving import solutions
from trisolve.model.results import LEVELS, Grade, rating_of

_KIDS_MOVES = Thresholds().kids_moves
_TYPICAL_EFFORT = {"kids": 8, "easy": 10, "medium": 22, "hard": 65, "expert": 250}

# Limits of work. `grade` must get further than `fit` does, to agree with it.
_FIT_SEARCH, _FIT_THINKING = 1_000, 1_000
_GRADE_SEARCH, _GRADE_THINKING, _LONG_TRIAL = 1_200, 4_000, 500
_PROOF_SECONDS = 60  # for the engines, if the user sets no limit
_FIT_SOLUTIONS, _GRADE_SOLUTIONS = 5, 50

Solutions = Literal["none", "one", "many", "unknown"]


def grade_by_trial(cover: Compiled, deadline: Deadline, cause: str) -> Grade:
    """`cause` is the sentence which says that it takes trial and error."""
    survey, count = _counted(cover, deadline)
    if count == "none":
        return Grade(None, None, count, msg("It has no solution, so there is nothing to grade."))
    solver = TrialSolver(cover, survey.solutions, survey.complete, many=count != "one")
    rounds, moves = _rounds(solver), cover.count_moves(solver.goal)
    hardest = max((found.tier for found in rounds), key=TIERS.index, default=TIERS[0])
    level = "easy" if hardest.level == "kids" and moves > _KIDS_MOVES else hardest.level
    rating = rating_of(level, _effort(rounds, hardest), _TYPICAL_EFFORT[level])
    why = [cause, _depth_of(hardest)]
    if level != hardest.level:
        why.append(msg("But {moves} moves are too many for a small child.", moves=moves))
    done = sum(cover.count_moves(found.placed) for found in rounds)
    if done < moves and hardest != LONG_TRIAL:
        why.append(
            msg("It is so large that only {done} of its {moves} moves were studied.", done=done, moves=moves)
        )
    if count == "many":
        why.append(
            msg("It is not unique: it has more than one solution, and the level is that of finding any one.")
        )
    if count == "unknown":
        why.append(msg("It may have other solutions; the search for them ran out of time."))
    return Grade(level, rating, count, paragraph(*why))


def _depth_of(tier: Tier) -> str:
    if tier == LONG_TRIAL:
        return msg("Some wrong moves fail only after a long search.")
    if tier.level == "kids":
        return msg("Where there is a choice, nearly any move that fits will do.")
    return nmsg(
        "Wrong moves come to a dead end within {n} move.",
        "Wrong moves come to a dead end within {n} moves.",
        max(tier.depth, 1),
    )


def _counted(cover: Compiled, deadline: Deadline) -> tuple[Survey, Solutions]:
    """Some solutions, and how many there are. The engines take over where the lookahead runs out of work."""
    matrix = cover.matrix
    with cover.incidence.allowing(_GRADE_SEARCH):
        survey = Lookahead(cover).survey(cover.incidence.start, _GRADE_SOLUTIONS)
    if survey.distinct > 1:
        return survey, "many"
    if survey.complete:
        return survey, "one" if survey.solutions else "none"
    found = []
    patience = (
        deadline
        if deadline.seconds_left is not None
        else Deadline(_PROOF_SECONDS, lambda now: deadline.tick(*now))
    )
    try:
        for moves in islice(solutions(matrix.problem, "auto", patience), 2):
            found.append(bitset(matrix.solution(moves) or ()))
    except GaveUp:
        deadline.tick()
        if not found and not survey.solutions:
            raise
        return survey._replace(solutions=survey.solutions + found), "unknown"
    counts: tuple[Solutions, ...] = "none", "one", "many"
    every = len(found) == 1 and not matrix.problem.fold
    return Survey(found, len(found), 1 if every else survey.explored), counts[len(found)]


def _rounds(solver: TrialSolver) -> list[Round]:
    """The solver's rounds, as far as the work allows."""
    incidence = solver.incidence
    rounds: list[Round] = []
    with incidence.allowing(_GRADE_THINKING):
        left = incidence.work_left
        try:
            for found in solver.rounds(incidence.start):
                rounds.append(_weighed(solver.cover, found) if found.tier == LONG_TRIAL else found)
                left = incidence.work_left
        except OutOfWork:
            if left > _GRADE_THINKING / 2:  # not a long puzzle, but one trial that has no end
                load = 100 * _TYPICAL_EFFORT["expert"]
                rounds.append(Round(incidence.start, LONG_TRIAL, load, [Trial(0, 0)]))
    return rounds


def _weighed(cover: Compiled, found: Round) -> Round:
    """A long trial, with the moves that a plain search tries in its rivals as its load."""
    incidence, trial, lookahead = cover.incidence, found.trials[0], Lookahead(cover)
    with suppress(OutOfWork), incidence.allowing(_LONG_TRIAL):
        view = incidence.narrowed(found.position, Passes.FULLY)
        for option in members(trial.rivals):
            next(lookahead.solutions(incidence.after(view, 1 << option)), None)
    return found._replace(load=4 * lookahead.tried / trial.winners.bit_count() + DEEP_TRIAL.load)


def _effort(rounds: Sequence[Round], hardest: Tier) -> float:
    """The loads of the trials, each counted for more where few of the open cells offered one."""
    effort = 0.0
    for found in rounds:
        spotting = 1 + log2(max(1, found.position.open.bit_count() / len(found.trials))) / 4
        weight = 1 if found.tier.level == hardest.level else 0.2
        effort += weight * spotting * (1 + found.load)
    return effort


def fit_by_trial(cover: Compiled, level: str) -> Fit:
    with cover.incidence.allowing(_FIT_SEARCH):
        survey = Lookahead(cover).survey(cover.incidence.start, _FIT_SOLUTIONS)
    moves = cover.matrix.moves(members(survey.solutions[0])) if survey.solutions else ()
    if survey.distinct > 1:
        return Fit(2 + log2(survey.distinct / survey.explored) / 2, moves, cause="several solutions")
    if not (survey.complete and survey.solutions):
        return Fit(50, moves, cause="no solution" if survey.complete else "too long to prove")
    solver = TrialSolver(cover, survey.solutions, complete=True, many=False)
    distance, cause = _distance(solver, LEVELS.index(level))
    return Fit(distance, moves, cause=cause)


def _distance(solver: TrialSolver, wanted: int) -> tuple[float, str]:
    """How many levels off a puzzle with one solution is, less a fraction for being nearly there, and why."""
    incidence, moves = solver.incidence, solver.cover.count_moves(solver.goal)
    reached, heaviest, stuck = 0, 0.0, 0.0
    try:
        with incidence.allowing(_FIT_THINKING):
            for found in solver.rounds(incidence.start):
                rank = LEVELS.index(found.tier.level)
                reached = max(reached, rank)
                heaviest = max(heaviest, found.load, 1 / (1 + len(found.trials)))
                if rank > wanted and not stuck:
                    stuck = found.position.open.bit_count() / incidence.size
                if found.tier == LONG_TRIAL:
                    break
    except OutOfWork:
        return 10, "too hard"
    if reached > wanted:
        return reached - wanted - 0.5 + stuck / 2, "too hard"
    if reached < wanted:
        most = max(1, *(tier.load for tier in TIERS if tier.level == LEVELS[reached]))
        return wanted - reached - 0.9 * heaviest / most, "too easy"
    return (0, "") if wanted or moves <= _KIDS_MOVES else (1 - _KIDS_MOVES / moves, "too hard")
