"""The steps from a position to the next move or to a win, by trial where the techniques stop."""

from contextlib import suppress
from copy import copy
from math import inf

from trisolve.base.work import OutOfWork
from trisolve.deduce import levels
from trisolve.deduce.cover.trial import LONG_TRIAL, TrialSolver
from trisolve.deduce.ladder import Inference, Notes, pruned, steps_of
from trisolve.deduce.ladder.climbing import direct_step

THINKING = 1_000  # the work for one move
_WALK_THROUGH = 10_000


def work_per_move(solver: TrialSolver) -> float:
    return min(THINKING, _WALK_THROUGH / (1 + solver.goal.bit_count()))


def steps_to_win(solver: TrialSolver) -> list[Inference]:
    """For a cover that the techniques do not finish. Trial then does the work of any what-if."""
    notes, work = solver.cover.notes(), work_per_move(solver)
    steps = []
    while (chosen := notes.position.chosen) != solver.goal:
        steps += _until_move(notes, work, what_ifs=0)
        if notes.position.chosen == chosen:
            steps.append(notes.write(_by_trial(solver, notes, work)))
    return pruned(solver.incidence, steps)


def steps_to_move(solver: TrialSolver, notes: Notes, work: float) -> list[Inference]:
    """The few steps that lead to one more move, from notes that are left as they are."""
    notes, steps = copy(notes), list[Inference]()
    while not (steps and steps[-1].placed & ~solver.incidence.bare):  # a trial may only leave a cell bare
        found = _by_techniques(notes, work, 0 if solver.has_others else inf)
        steps += found or [notes.write(_by_trial(solver, notes, work))]
    return steps


def _by_techniques(notes: Notes, work: float, what_ifs: float) -> list[Inference]:
    """The steps to one more move, or none if the techniques stop before it."""
    incidence = notes.incidence
    steps = _until_move(copy(notes), work, what_ifs)
    if not (steps and steps[-1].placed & ~incidence.bare):
        return []
    steps = pruned(incidence, steps, with_fragments=False)
    listed = sum(step.cases for step in steps)
    # One wider step is easier to follow than a long run, or than a run with a wide step in it.
    most_ways = min(listed - 1, 4) if listed > min(len(steps), 3) else 1
    with suppress(OutOfWork), incidence.allowing(work):
        if len(steps) > 1 and (direct := direct_step(notes, most_ways)):
            return [direct]
    return steps


def _until_move(notes: Notes, work: float, what_ifs: float) -> list[Inference]:
    steps = []
    with suppress(OutOfWork), notes.incidence.allowing(work):
        for step in steps_of(notes, what_ifs=what_ifs):
            steps.append(step)
            if step.placed & ~notes.incidence.bare:
                break
    return steps


def _by_trial(solver: TrialSolver, notes: Notes, work: float) -> Inference:
    """The move whose rivals fail soonest. It is a free choice if another may lead to a solution too."""
    incidence, position = solver.incidence, notes.position
    try:
        with incidence.allowing(work):
            found = solver.next_round(position)
        trial, is_proved = found.trials[0], found.tier != LONG_TRIAL and found.tier.level != "kids"
    except OutOfWork:
        trial, is_proved = solver.tightest(position, solver.winning(position)), False
    ways = incidence.options_of[trial.need] & position.live
    if ways.bit_count() == 1:
        technique = levels.ONE_WAY
    elif trial.winners.bit_count() > 1 or (solver.has_others and not (is_proved or solver.complete)):
        technique = levels.FREE_CHOICE
    else:
        technique = levels.TRIAL
    fragment = notes.fragments[trial.need] if trial.need < incidence.size else 0
    return Inference(technique, position, trial.need, fragment, ways, placed=solver.right_option(trial))
