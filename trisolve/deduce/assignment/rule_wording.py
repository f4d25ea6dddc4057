"""What one rule shows, or two clues compared, as a clause."""

from trisolve.base.messages import msg, nmsg, series
from trisolve.deduce.assignment.lessons import ALREADY_USED, CUT_OFF
from trisolve.deduce.assignment.places import Places
from trisolve.deduce.assignment.steps import Step, is_clue, overlap
from trisolve.engine.assignment.connectivity import Closed, Joined
from trisolve.engine.assignment.constraints import Constraint, Counted, Distinct, Total
from trisolve.engine.assignment.states import members


def inference(places: Places, step: Step, rule: Constraint) -> str:
    states, before = places.states, step.before
    if isinstance(rule, Closed):
        if all(loose_ends for _, loose_ends in rule.paths(states.certain(before, rule.value))):
            edge = places.sites(states.sites(before ^ step.after))
            return msg("a line on {edge} would close a loop that leaves other lines out", edge=edge)
        return msg("the loop is closed")
    if isinstance(rule, Joined):
        value = places.either([rule.value])
        if step.technique == CUT_OFF:
            return msg(
                "the {value} places must all be joined, and some others are cut off from them",
                value=value,
            )
        return msg(
            "the {value} places must all be joined, and one group of them has just one way out",
            value=value,
        )
    name = places.rule(rule)
    if isinstance(rule, Distinct):
        if step.technique == ALREADY_USED:
            used = [value for value in rule.values if states.possible(before ^ step.after, value)]
            names = series(places.either([value]) for value in used)
            return msg("{group} already has {values}", group=name, values=names)
        value = places.either(states.values(step.after, next(members(states.sites(before ^ step.after)))))
        return msg("{group} needs {value}, and has just one place for it", group=name, value=value)
    assert isinstance(rule, Total)
    return _clue(places, step, rule, name) if is_clue(rule) else _point(places, step, rule, name)


def _point(places: Places, step: Step, rule: Total, name: str) -> str:
    drawn, _ = rule.span(step.before, rule.mask)
    if drawn == 2:
        return msg("the loop already passes through {point}", point=name)
    if drawn == 1:
        return msg("the loop reaches {point}, and has just one way on", point=name)
    return msg("a line into {point} would have no way on", point=name)


def _clue(places: Places, step: Step, rule: Total, name: str) -> str:
    low, high = rule.span(step.before, rule.mask)
    numbers = [number for number in rule.numbers if low <= number <= high]
    if not isinstance(rule, Counted):
        unsure = rule.mask & places.states.open(step.before)
        written, _ = rule.span(step.before, rule.mask ^ unsure)
        return nmsg(
            "{clue} needs {amount} more from its last open place",
            "{clue} needs {amount} more from its {n} open places",
            unsure.bit_count(),
            clue=name,
            amount=series((number - written for number in numbers), "or"),
        )
    if numbers == [0] and len(rule.numbers) == 1:
        return msg("{clue} allows none", clue=name)
    if len(rule.numbers) > 1:
        allowed = series(rule.numbers, "or")
        return msg(
            "{clue} needs {allowed}, and can now only have {number}",
            clue=name,
            allowed=allowed,
            number=numbers[0],
        )
    if numbers == [low]:
        return msg("{clue} is met already", clue=name)
    return nmsg(
        "{clue} needs {n} more, and has just one place left",
        "{clue} needs {n} more, and has just {n} places left",
        high - low,
        clue=name,
    )


def the_rest(places: Places, step: Step) -> str:
    """The marks of a single rule without their places, if one value says it all."""
    rule, states = step.focus, places.states
    changed = states.sites(step.before ^ step.after)
    if not isinstance(rule, Counted | Closed) or changed != rule.mask & states.open(step.before):
        return ""
    left = [value for value in range(len(places.values)) if states.possible(step.after, value) & changed]
    if any(states.possible(step.after, value) & changed != changed for value in left):
        return ""
    if isinstance(rule, Closed):
        return msg("all the other edges as {value}", value=places.either(left))
    if is_clue(rule):
        # Translators: it follows "mark"; "it" is a clue
        return msg("each open place that it counts as {value}", value=places.either(left))
    return msg("the other edges there as {value}", value=places.either(left))


def comparison(places: Places, step: Step) -> str:
    limit, focus = step.other, step.focus
    assert limit and isinstance(focus, Counted)
    least, most = overlap(limit, focus, step.before)
    names = {"one": places.rule(limit), "other": places.rule(focus)}
    own = focus.mask & ~limit.mask
    if least == most:
        shared = msg("{one} has exactly {number} where it overlaps {other}", number=least, **names)
    elif focus.narrow_part(step.before, own, least, focus.numbers[-1]) == step.after:
        shared = msg("{one} has at least {number} where it overlaps {other}", number=least, **names)
    elif focus.narrow_part(step.before, own, 0, most) == step.after:
        shared = msg("{one} has at most {number} where it overlaps {other}", number=most, **names)
    else:
        shared = msg(
            "{one} has from {least} to {most} where it overlaps {other}", least=least, most=most, **names
        )
    if places.states.possible(step.before ^ step.after, focus.value):
        # Translators: {overlap} is a clause about two clues, and the second now has all that it needs
        return msg("{overlap}, which meets the second", overlap=shared)
    return msg("{overlap}, and the second needs all its other open places", overlap=shared)
