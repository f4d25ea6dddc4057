"""The ways of a step, and why some are dead ends, in words."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import or_

from trisolve.base.messages import msg, nmsg, series
from trisolve.deduce.assignment.places import Places
from trisolve.deduce.assignment.steps import Step, is_clue
from trisolve.deduce.assignment.ways import Branch
from trisolve.engine.assignment.connectivity import Closed, Joined
from trisolve.engine.assignment.constraints import Constraint, Total
from trisolve.engine.assignment.states import members
from trisolve.model.deductions import Way


def accounts(places: Places, step: Step) -> list[str]:
    """Why some ways fail, as a clause, from the fullest account to the shortest."""
    crossed = [way for way in step.branches if way.broken]
    if isinstance(step.focus, int):
        name = places.sites(1 << step.focus)
        counted = msg("{place} has {number} possible marks", place=name, number=step.cases)
    elif is_clue(step.focus):
        name = places.rule(step.focus)
        counted = msg("{clue} can be met in {number} ways", clue=name, number=step.cases)
    else:
        name = places.rule(step.focus)
        counted = msg("the loop has {number} ways at {point}", point=name, number=step.cases)
    if not crossed:
        return [msg("{ways}, and they have something in common", ways=counted)]
    listings = [_in_full(places, step, crossed), _in_short(places, step, crossed)]
    culprits = series(dict.fromkeys(_culprit(places, step, way) for way in crossed), "or")
    summaries = [
        nmsg(
            "one is ruled out by {rules}",
            "{n} of them are ruled out by {rules}",
            len(crossed),
            rules=culprits,
        ),
        nmsg("one is a dead end", "{n} of them are dead ends", len(crossed)),
    ]

    def after_count(failures: str) -> str:
        # Translators: both are clauses
        return msg("{ways}, but {failures}", ways=counted, failures=failures)

    if isinstance(step.focus, int):  # the listings name the site themselves
        return [*listings, *map(after_count, summaries)]
    return [after_count(failures) for failures in (*listings, *summaries)]


def _in_full(places: Places, step: Step, crossed: Sequence[Branch]) -> str:
    """Why the ways fail, with each mark that leads there."""
    clauses = []
    for way in crossed:
        marks, result = places.marks(step.before, way.state, step.focus), _result(places, step, way)
        if way.chain:
            clause = msg(
                "if you mark {marks}, {forced}, and then {result}",
                marks=marks,
                forced=_forced(places, way),
                result=result,
            )
        else:
            # Translators: {marks} is like "cell 2 of row 1 as 3", and {result} is a clause
            clause = msg("if you mark {marks}, {result}", marks=marks, result=result)
        clauses.append(clause)
    return _joined(clauses)


def _forced(places: Places, way: Branch) -> str:
    """The marks that a what-if forces in turn, without those that play no part in its dead end."""
    clauses, state = [], way.state
    for at, rule in enumerate(way.chain):
        after = rule.narrow(state)
        read = reduce(or_, (later.bits for later in (*way.chain[at + 1 :], way.broken) if later))
        marks = places.marks(state, state & ~read | after, rule)
        clauses.append(msg("{rule} forces {marks}", rule=places.rule(rule), marks=marks))
        state = after
    return series(clauses)


def _in_short(places: Places, step: Step, crossed: Sequence[Branch]) -> str:
    """Why the ways fail, with just enough marks to tell them apart."""
    clauses, alike = [], defaultdict(list)
    for way in crossed:
        marks = places.marks(step.before, _distinctive(places, step, way), step.focus)
        result = _result(places, step, way)
        if rules := list(dict.fromkeys(map(places.rule, way.chain))):
            clauses.append(
                msg(
                    "if you mark {marks}, and then what is forced by {rules}, {result}",
                    marks=marks,
                    rules=series(rules),
                    result=result,
                )
            )
        else:
            alike[result].append(marks)
    for result, several in alike.items():
        clauses.append(msg("with {marks}, {result}", marks=series(several, "or"), result=result))
    return _joined(clauses)


def _joined(clauses: Sequence[str]) -> str:
    return reduce(lambda first, second: msg("{first}; {second}", first=first, second=second), clauses)


def survivor(places: Places, step: Step) -> str:
    """Just enough marks to name the one way that is left, if there is only one."""
    left = [way for way in step.branches if not way.broken]
    if len(left) != 1:
        return ""
    return places.marks(step.before, _distinctive(places, step, left[0]), step.focus)


def _culprit(places: Places, step: Step, way: Branch) -> str:
    assert way.broken
    return places.rule(way.broken, None if way.chain else step.focus)


def _result(places: Places, step: Step, way: Branch) -> str:
    assert way.broken
    state = way.state
    for rule in way.chain:
        state = rule.narrow(state)
    return failure(places, way.broken, state, _culprit(places, step, way))


def failure(places: Places, rule: Constraint, state: int, name: str) -> str:
    """How the state breaks the rule of that name, as a clause."""
    if isinstance(rule, Closed):
        if places.states.certain(state, rule.value):
            return msg("the loop closes too soon")
        return msg("there is no room for a loop")
    if isinstance(rule, Joined):
        return msg("the {value} places cannot all be joined", value=places.either([rule.value]))
    if not isinstance(rule, Total):
        return msg("{group} must repeat a value", group=name)
    low, high = rule.span(state, rule.mask)
    if not is_clue(rule):
        if low > 2:
            return msg("the loop branches at {point}", point=name)
        return msg("the loop is stuck at {point}", point=name)
    if low > rule.numbers[-1]:
        return msg("{clue} gets too much", clue=name)
    if high < rule.numbers[0]:
        return msg("{clue} falls short", clue=name)
    return msg("{clue} cannot be met", clue=name)


def _distinctive(places: Places, step: Step, way: Branch) -> int:
    """The state with just enough of a way's marks to tell it from the others."""
    states = places.states
    changed = states.sites(step.before ^ way.state)
    shared = 0
    for other in step.branches:
        if other is not way:
            shared |= states.sites(other.state & way.state)
    own = changed & ~shared
    moves = own & ~places.network.maybe_blank(way.state)
    mask = (moves & -moves) or (own & -own) or changed
    return step.before & ~states.bits(mask) | way.state & states.bits(mask)


def way_of(places: Places, step: Step, way: Branch) -> Way:
    network, states = places.network, places.states
    sites = list(members(states.sites(step.before ^ _distinctive(places, step, way))))
    site = max(sites, key=lambda site: states.values(way.state, site))
    values = [places.values[value] for value in states.values(way.state, site)]
    move = network.problem.move(network.sites[site], values[0])
    fails_at = places.cells(way.broken) if way.broken and not isinstance(way.broken, Joined | Closed) else ()
    return Way(
        move.cells, series(values, "or"), bool(way.broken), move if len(values) == 1 else None, fails_at
    )
