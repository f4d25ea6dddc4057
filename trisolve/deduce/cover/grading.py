"""A cover's level: that of the hardest step which the model of a person has to take."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from math import log2
from typing import Literal, NamedTuple

from trisolve.base.deadline import Deadline
from trisolve.base.errors import GaveUp
from trisolve.base.text import plural
from trisolve.deduce.cover.lookahead import Scout, Survey
from trisolve.deduce.cover.propagation import WORK_PER_MS, Desk, Sums, Tired
from trisolve.deduce.cover.trial import CHOICE, LADDER, LONG_TRIAL, Person, Round, Rung, Step
from trisolve.deduce.fit import Fit
from trisolve.engine.cover.feasibility import objection
from trisolve.engine.cover.fingerprint import in_order
from trisolve.engine.cover.matrix import Matrix, bitset, members
from trisolve.engine.cover.solving import solutions
from trisolve.model.cover import Cover
from trisolve.model.results import LEVELS, Grade, rating_of

KIDS_MOVES = 10  # a longer puzzle is too much for a small child, however plain its steps
_TYPICAL_EFFORT = {"kids": 8, "easy": 10, "medium": 22, "hard": 65, "expert": 250}

# Limits of work, in rough milliseconds. `grade` must get further than `fit` does, to agree with it.
_FIT_SEARCH, _FIT_THINKING = 1_000, 1_000
_GRADE_SEARCH, _GRADE_THINKING, _LONG_TRIAL = 1_200, 4_000, 500
_PROOF_SECONDS = 60  # for the engines, if the user sets no limit
_FIT_SOLUTIONS, _GRADE_SOLUTIONS = 5, 50

Solutions = Literal["none", "one", "many", "unknown"]


class _Walk(NamedTuple):
    """The rounds that a person took, and the number of moves in the solution."""

    rounds: Sequence[Round]
    moves: int

    @property
    def hardest(self) -> Rung:
        return max((found.rung for found in self.rounds), key=LADDER.index, default=LADDER[0])

    @property
    def level(self) -> str:
        return "easy" if self.hardest.level == "kids" and self.moves > KIDS_MOVES else self.hardest.level


def grade(problem: Cover, deadline: Deadline) -> Grade:
    """How hard a model of a person finds it."""
    if objection(Matrix(problem, deadline)):  # its own words depend on which way up the board lies
        return Grade(
            None, None, "none", "It has no solution: counting cells shows that the pieces cannot fit."
        )
    desk = Desk(Matrix(in_order(problem, deadline), deadline))
    survey, count = _counted(Scout(desk), deadline)
    if count == "none":
        return Grade(None, None, count, "It has no solution, so there is nothing to grade.")
    person = Person(desk, survey.solutions, survey.complete, many=count != "one")
    walk = _Walk(_rounds(person), person.goal.bit_count())
    rating = rating_of(walk.level, _effort(walk), _TYPICAL_EFFORT[walk.level])
    return Grade(walk.level, rating, count, _why(walk, count))


def _counted(scout: Scout, deadline: Deadline) -> tuple[Survey, Solutions]:
    """Some solutions, and how many there are. The engines take over where the scout runs out of work."""
    matrix = scout.desk.matrix
    with scout.desk.allowing(_GRADE_SEARCH):
        survey = scout.survey(scout.desk.start, _GRADE_SOLUTIONS)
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
            found.append(bitset([matrix.option_of[move] for move in moves]))
    except GaveUp:
        deadline.tick()
        if not found and not survey.solutions:
            raise
        return survey._replace(solutions=survey.solutions + found), "unknown"
    counts: tuple[Solutions, ...] = "none", "one", "many"
    every = len(found) == 1 and not matrix.problem.fold
    return Survey(found, len(found), 1 if every else survey.explored), counts[len(found)]


def _rounds(person: Person) -> list[Round]:
    """The person's rounds, as far as the work allows."""
    desk, position = person.desk, person.desk.start
    rounds: list[Round] = []
    with desk.allowing(_GRADE_THINKING):
        left = desk.milliseconds_left
        try:
            for found in person.rounds(position):
                rounds.append(_weighed(desk, found) if found.rung == LONG_TRIAL else found)
                left = desk.milliseconds_left
        except Tired:
            if left > _GRADE_THINKING / 2:  # not a long puzzle, but one step that has no end
                rounds.append(Round(position, LONG_TRIAL, 100 * _TYPICAL_EFFORT["expert"], [Step(0, 0)]))
    return rounds


def _weighed(desk: Desk, found: Round) -> Round:
    """A long trial, with the moves that a plain search tries in its rivals as its load."""
    step, scout = found.steps[0], Scout(desk)
    with suppress(Tired), desk.allowing(_LONG_TRIAL):
        view = desk.narrowed(found.position, Sums.FULLY)
        for option in members(step.rivals):
            next(scout.solutions(desk.after(view, 1 << option)), None)
    return found._replace(load=4 * scout.tried / step.winners.bit_count() + LADDER[-2].load)


def _effort(walk: _Walk) -> float:
    """The loads of the steps, each counted for more where few of the open cells offered one."""
    effort = 0.0
    for found in walk.rounds:
        spotting = 1 + log2(max(1, found.position.open.bit_count() / len(found.steps))) / 4
        weight = 1 if found.rung.level == walk.hardest.level else 0.2
        effort += weight * spotting * (1 + found.load)
    return effort


def _why(walk: _Walk, count: Solutions) -> str:
    hardest = walk.hardest
    times = sum(found.rung == hardest for found in walk.rounds)
    done = sum(found.placed.bit_count() for found in walk.rounds)
    if not walk.moves:
        return "There is nothing left to fill."
    if hardest.level == "kids" and hardest != CHOICE:
        why = f'Every move is an "{hardest.name}": {hardest.meaning}.'
    else:
        often = {1: "once", 2: "twice"}.get(times, f"{times:,} times")
        why = f'The hardest step is "{hardest.name}": {hardest.meaning}.'
        often = often if done == walk.moves else f"at least {often}"
        why += f" It is needed {often} in {plural(walk.moves, 'move')}."
    if walk.level != hardest.level:
        why += f" But {walk.moves:,} moves are too many for a small child."
    if done < walk.moves and hardest != LONG_TRIAL:
        why += (
            f" The puzzle is so large that only the first {done:,} of its {walk.moves:,} moves were studied."
        )
    if count == "many":
        why += " It is not unique: it has more than one solution, and the level is that of finding any one."
    if count == "unknown":
        why += " It may have other solutions; the search for them ran out of time."
    return why


def fit(problem: Cover, level: str, trial: bool = True) -> Fit:
    """How near a candidate is to a puzzle of the level. Limited by work, never by the clock."""
    found, copies = _fit(problem, level)
    if found.distance or copies == 1:
        return found
    # Mirror copies of a solution need not be alike in difficulty, so make sure of the one that `grade` takes.
    again, _ = _fit(in_order(problem, Deadline()), level)
    return again._replace(work=again.work + 2 * found.work)


def _fit(problem: Cover, level: str) -> tuple[Fit, int]:
    desk = Desk(Matrix(problem))
    with desk.allowing(_FIT_SEARCH):
        survey = Scout(desk).survey(desk.start, _FIT_SOLUTIONS)
    if survey.distinct > 1:
        distance = 2 + log2(survey.distinct / survey.explored) / 2
    elif not (survey.complete and survey.solutions):
        distance = 50
    else:
        distance = _distance(Person(desk, survey.solutions, complete=True, many=False), LEVELS.index(level))
    moves = desk.matrix.moves(members(survey.solutions[0])) if survey.solutions else ()
    return Fit(distance, moves, 0.5 + desk.work / WORK_PER_MS), len(survey.solutions)


def _distance(person: Person, wanted: int) -> float:
    """How many levels off a puzzle with one solution is, less a fraction for being nearly there."""
    desk, moves = person.desk, person.goal.bit_count()
    reached, heaviest, stuck = 0, 0.0, 0.0
    try:
        with desk.allowing(_FIT_THINKING):
            for found in person.rounds(desk.start):
                rank = LEVELS.index(found.rung.level)
                reached = max(reached, rank)
                heaviest = max(heaviest, found.load, 1 / (1 + len(found.steps)))
                if rank > wanted and not stuck:
                    stuck = found.position.open.bit_count() / len(desk.matrix.cells)
                if found.rung == LONG_TRIAL:
                    break
    except Tired:
        return 10
    if reached > wanted:
        return reached - wanted - 0.5 + stuck / 2
    if reached < wanted:
        return (
            wanted
            - reached
            - 0.9 * heaviest / max(1, *(r.load for r in LADDER if r.level == LEVELS[reached]))
        )
    return 0 if wanted or moves <= KIDS_MOVES else 1 - KIDS_MOVES / moves
