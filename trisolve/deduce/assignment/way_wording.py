"""The ways of a step, and why some are dead ends, in words."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import or_

from trisolve.base.messages import msg, nmsg, paragraph, series
from trisolve.deduce.assignment.places import Places
from trisolve.deduce.assignment.steps import Step, is_clue
from trisolve.deduce.assignment.ways import Branch
from trisolve.deduce.levels import ALL_AGREE
from trisolve.engine.assignment.constraints import Closed, Constraint, Joined, Total
from trisolve.engine.assignment.states import members
from trisolve.model.deductions import Way


def accounts(places: Places, step: Step) -> list[str]:
    """Why some ways fail, from the fullest account to the shortest."""
    crossed = [branch for branch in step.branches if branch.broken]
    if isinstance(step.focus, int):
        opening, name = "", places.sites(1 << step.focus)
    elif is_clue(step.focus):
        name = places.rule(step.focus)
        opening = msg("{clue} can be met in {number} ways.", clue=name, number=step.cases)
    else:
        name = places.rule(step.focus)
        opening = msg("The loop has {number} ways at {point}.", point=name, number=step.cases)
    if step.technique == ALL_AGREE:
        return [paragraph(opening, msg("They have something in common."))]
    full = [_crossing(places, step, way) for way in crossed]
    short = _by_failure(places, step, crossed)
    failures = dict.fromkeys(_result(places, way) for way in crossed)
    brief = nmsg(
        "One way is a dead end: {results}.",
        "{n} of them are dead ends, where {results}.",
        len(crossed),
        results=series(failures, "or"),
    )
    bare = nmsg("One way is a dead end.", "{n} of them are dead ends.", len(crossed))
    lead = opening or msg("Try each mark for {place}.", place=name)
    listings = [paragraph(*filter(None, [opening, *sentences])) for sentences in (full, short)]
    return [*listings, paragraph(lead, brief), paragraph(lead, bare)]


def _crossing(places: Places, step: Step, way: Branch) -> str:
    """Why a way fails, with each mark that leads there."""
    marks, result = places.marks(step.before, way.state, step.focus), _result(places, way)
    if not way.chain:
        # Translators: {marks} is like "cell 2 of row 1 as 3", and {result} is a clause
        return msg("If you mark {marks}, {result}.", marks=marks, result=result)
    sentences, state = [msg("Suppose that you mark {marks}.", marks=marks)], way.state
    for at, rule in enumerate(way.chain):
        after = rule.narrow(state)
        read = reduce(or_, (later.bits for later in (*way.chain[at + 1 :], way.broken) if later))
        forced = places.marks(state, state & ~read | after, rule)
        sentences.append(msg("{rule} then marks {marks}.", rule=places.rule(rule), marks=forced))
        state = after
    return paragraph(*sentences, msg("But then {result}.", result=result))


def _by_failure(places: Places, step: Step, crossed: Sequence[Branch]) -> list[str]:
    """Why the ways fail, with just enough marks to tell them apart."""
    sentences, alike = [], defaultdict(list)
    for way in crossed:
        marks, result = (
            places.marks(step.before, _distinctive(places, step, way), step.focus),
            _result(places, way),
        )
        if rules := list(dict.fromkeys(map(places.rule, way.chain))):
            sentences.append(
                msg(
                    "If you mark {marks}, and follow in turn {rules}, {result}.",
                    marks=marks,
                    rules=series(rules),
                    result=result,
                )
            )
        else:
            alike[result].append(marks)
    for result, several in alike.items():
        sentences.append(msg("With {marks}, {result}.", marks=series(several, "or"), result=result))
    return sentences


def _result(places: Places, way: Branch) -> str:
    assert way.broken
    state = way.state
    for rule in way.chain:
        state = rule.narrow(state)
    return failure(places, way.broken, state)


def failure(places: Places, rule: Constraint, state: int) -> str:
    """How the state breaks a rule, as a clause."""
    if isinstance(rule, Closed):
        if places.states.certain(state, rule.value):
            return msg("the loop closes too soon")
        return msg("there is no room for a loop")
    if isinstance(rule, Joined):
        return msg("the {value} places cannot all be joined", value=places.either([rule.value]))
    name = places.rule(rule)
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
    states, blank = places.states, places.network.value_number.get(places.network.problem.blank or "")
    changed = states.sites(step.before ^ way.state)
    shared = 0
    for other in step.branches:
        if other is not way:
            shared |= states.sites(other.state & way.state)
    own = changed & ~shared
    moves = own if blank is None else own & ~states.possible(way.state, blank)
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
