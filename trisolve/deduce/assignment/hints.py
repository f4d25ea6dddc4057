"""The pencil steps, the next move and its reason, and the first mistake."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from trisolve.base.deadline import Deadline
from trisolve.base.messages import msg, paragraph
from trisolve.deduce.assignment.steps import Step
from trisolve.deduce.assignment.trial import completion, solution_of, steps_to
from trisolve.deduce.assignment.wording import Wording
from trisolve.deduce.levels import short_enough
from trisolve.engine.assignment.network import Network
from trisolve.model.assignment import Assignment
from trisolve.model.clues.check import Marking, judge
from trisolve.model.deductions import Deduction
from trisolve.model.moves import Move, Moves
from trisolve.model.results import Hint


def legal_moves(problem: Assignment, moves: Moves) -> Sequence[Move]:
    marking = Marking(problem)
    for move in moves:
        marking.play(move)
    sites = [cells for cells, site in problem.open_sites.items() if site not in marking.values]
    choices = (Move(value, cells) for cells in sites for value in problem.values)
    return [move for move in choices if not marking.why_illegal(move)]


def deductions(problem: Assignment, deadline: Deadline) -> Sequence[Deduction]:
    network = Network(problem)
    steps = steps_to(solution_of(network, deadline), network, network.start, deadline)
    return list(map(Wording(network).deduction, steps))


def explain(problem: Assignment, deadline: Deadline) -> Sequence[Hint]:
    network = Network(problem)
    return list(_hints(network, network.start, solution_of(network, deadline), deadline))


def hint(problem: Assignment, moves: Moves, deadline: Deadline) -> Hint:
    network, verdict = Network(problem), judge(problem, moves)
    if verdict.won:
        return Hint(msg("The puzzle is already won."))
    states = [network.start]
    for move in moves if verdict.mistake is None else moves[: verdict.mistake - 1]:
        states.append(network.assigned(states[-1], {problem.open_sites[move.cells]: move.piece}))
    if not (solution := completion(network, states[-1], deadline)):
        solution_of(network, deadline)
        count = bisect_left(states, True, key=lambda state: not completion(network, state, deadline))
        return Hint(Wording(network).mistake(states[count - 1], states[count]), mistake=count)
    if verdict.mistake is not None:
        return Hint(msg("{cause}.", cause=verdict.cause), mistake=verdict.mistake)
    return next(_hints(network, states[-1], solution, deadline))


def _hints(network: Network, state: int, solution: int, deadline: Deadline) -> Iterator[Hint]:
    """A hint for each move. It also tells the steps that it rests on, if they made no move of their own."""
    wording = Wording(network)
    untold: list[Step] = []
    for step in steps_to(solution, network, state, deadline):
        if not (moves := [fact.move for fact in wording.facts(step) if fact.move]):
            untold.append(step)
            continue
        reason = _reason(network, wording, step, _needed(network, untold, step))
        yield from (Hint(reason, move, step.technique) for move in moves)


def _reason(network: Network, wording: Wording, step: Step, needed: Sequence[Step]) -> str:
    """A sentence for the earlier steps that a step needs, if any, and one for the step."""
    if not needed:
        return wording.reason(step)
    direct = sum((earlier.before ^ earlier.after) & _read(network, step) for earlier in needed)
    marks = wording.places.marks(step.before | direct, step.before)
    leads = wording.sentences(needed[0])[:1] if len(needed) == 1 else []
    leads += [
        msg("Earlier pencil steps mark {marks}.", marks=marks),
        msg("First pencil in what the rules rule out nearby."),
    ]
    texts = (paragraph(lead, own) for own in wording.sentences(step)[:2] for lead in leads)
    return short_enough(*texts, wording.reason(step))


def _needed(network: Network, earlier: Sequence[Step], step: Step) -> list[Step]:
    """Those of the earlier steps whose marks a step reads, or that they read in turn."""
    needed, read = [], _read(network, step)
    for other in reversed(earlier):
        if (other.before ^ other.after) & read:
            needed.append(other)
            read |= _read(network, other)
    return needed[::-1]


def _read(network: Network, step: Step) -> int:
    """The bits of the sites that a step looks at."""
    read = network.states.bits(1 << step.focus) if isinstance(step.focus, int) else step.focus.bits
    used = [constraint for way in step.branches for constraint in (way.broken, *way.chain)]
    for constraint in filter(None, [step.other, *used]):
        read |= constraint.bits
    return read
