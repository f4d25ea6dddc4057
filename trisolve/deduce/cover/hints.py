"""The next move and its reason, the first mistake, and the whole walk-through."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from trisolve.base.deadline import Deadline
from trisolve.base.errors import Unsolvable
from trisolve.deduce.cover.lookahead import Scout
from trisolve.deduce.cover.propagation import Desk, Position, Sums, Tired
from trisolve.deduce.cover.trial import LONG_TRIAL, Person, Round, Step
from trisolve.deduce.cover.wording import Words
from trisolve.engine.cover.feasibility import objection
from trisolve.engine.cover.matrix import Matrix, bitset, members
from trisolve.engine.cover.solving import solve
from trisolve.model.cover import Cover
from trisolve.model.moves import Move, Moves
from trisolve.model.results import Hint

# Limits of work, in rough milliseconds.
_SEARCH, _THINKING, _WALK_THROUGH = 1_000, 1_000, 10_000
_SOLUTIONS = 50


def legal_moves(problem: Cover, moves: Moves) -> Sequence[Move]:
    """What the rules allow after some legal moves."""
    desk = Desk(Matrix(problem))
    position = desk.narrowed(_played(desk, moves)[-1], Sums.PLAIN)
    return [] if position.broken else [desk.matrix.move(option, moves) for option in members(position.live)]


def hint(problem: Cover, moves: Moves, deadline: Deadline) -> Hint:
    """The next move after any moves at all, or the first of them that was a mistake."""
    desk = _desk(problem, deadline)
    moves = tuple(move._replace(card=None) for move in moves)
    positions = _played(desk, moves)
    legal = len(positions) - 1
    person = _person(desk, positions[-1])
    if person is None:
        return _first_mistake(desk, moves[:legal], positions)
    if legal < len(moves):
        return Hint(Words(desk).objection(positions[-1], moves[legal]), mistake=legal + 1)
    return next(_hints(person, positions[-1], moves, _THINKING), Hint("The puzzle is already won."))


def explain(problem: Cover, deadline: Deadline) -> Sequence[Hint]:
    """The hints from the start to a win. Raises `Unsolvable` if there is no win."""
    desk = _desk(problem, deadline)
    person = _winner(desk)
    thinking = _THINKING if person.complete else min(_THINKING, _WALK_THROUGH / (1 + person.goal.bit_count()))
    return list(_hints(person, desk.start, (), thinking))


def _desk(problem: Cover, deadline: Deadline) -> Desk:
    matrix = Matrix(problem, deadline)
    if cause := objection(matrix):
        raise Unsolvable(f"the puzzle has no solution: {cause}")
    return Desk(matrix)


def _played(desk: Desk, moves: Moves) -> list[Position]:
    """The start, and the position after each move up to the first that is illegal."""
    matrix, positions = desk.matrix, [desk.start]
    for count, move in enumerate(moves):
        option = matrix.option_of.get(move)
        view = desk.narrowed(positions[-1], Sums.PLAIN)
        if option is None or view.broken or not view.live >> option & 1:
            break
        if names := matrix.problem.aliases.get(matrix.placements[option].uses or ""):
            copies = matrix.using[matrix.piece_of[option]]
            spent = [m.piece for m in moves[:count] if copies >> matrix.option_of[m] & 1]
            if spent.count(move.piece) >= names.count(move.piece):
                break
        positions.append(desk.after(positions[-1], 1 << option))
    return positions


def _person(desk: Desk, position: Position) -> Person | None:
    """Someone who knows where to go from here, or None if there is proved to be no way."""
    with desk.allowing(_SEARCH):
        survey = Scout(desk).survey(position, _SOLUTIONS)
    found = survey.solutions if survey.solutions or survey.complete else _from_engine(desk.matrix, position)
    many = survey.distinct > 1 or not survey.complete
    return Person(desk, found, survey.complete, many) if found else None


def _from_engine(matrix: Matrix, position: Position) -> list[int]:
    problem, moves = matrix.problem, None
    if problem.constrain:  # it may ask for the variable of any move, so none can be left out
        from trisolve.engine.cover import cpsat

        moves = cpsat.solve(problem, matrix.deadline, matrix.moves(members(position.chosen)))
    else:
        left = [matrix.placements[option] for option in members(position.live | position.chosen)]
        solution = solve(replace(problem, placements=left, fold=False), "auto", matrix.deadline)
        moves = solution.moves if solution.status == "solved" else None
    return [] if moves is None else [bitset([matrix.option_of[move] for move in moves])]


def _winner(desk: Desk) -> Person:
    if (person := _person(desk, desk.start)) is None:
        raise Unsolvable("the puzzle has no solution")
    return person


def _first_mistake(desk: Desk, moves: Moves, positions: Sequence[Position]) -> Hint:
    """The moves are legal, and are known to lose."""
    if not moves:
        raise Unsolvable("the puzzle has no solution")
    goal = _winner(desk).goal
    from trisolve.engine.cover import cpsat

    def loses(count: int) -> bool:
        if positions[count].chosen & goal == positions[count].chosen:
            return False
        return cpsat.solve(desk.matrix.problem, desk.matrix.deadline, moves[:count]) is None

    count = bisect_left(range(len(moves)), True, key=loses)
    return Hint(Words(desk).regret(positions[count]), mistake=count)


def _hints(person: Person, position: Position, moves: Moves, thinking: float) -> Iterator[Hint]:
    desk, words = person.desk, Words(person.desk)
    while position.open:
        try:
            with desk.allowing(thinking):
                found = person.next_round(position)
        except Tired:
            cells = (desk.matrix.covering[cell] for cell in members(position.open))
            need = min(cells, key=lambda need: (need & position.live).bit_count())
            found = Round(position, LONG_TRIAL, 0, [Step(need, need & person.goal)])
        step = found.steps[0]
        option = (step.need & person.goal).bit_length() - 1
        moves += (desk.matrix.move(option, moves),)
        yield Hint(words.reason(found, step, option, person.many), moves[-1], found.rung.name)
        position = desk.after(position, 1 << option)
