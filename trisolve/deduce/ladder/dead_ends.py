"""Whether a way comes to a dead end, at once or after a few forced moves, and how to show it."""

from typing import NamedTuple

from trisolve.deduce.ladder.incidence import CoverPosition, Incidence, union
from trisolve.deduce.ladder.notes import Inference
from trisolve.deduce.ladder.rules import FurtherRule, Passes
from trisolve.deduce.levels import MOST_FORCED, WHAT_IF
from trisolve.engine.cover.matrix import members

Trail = tuple[tuple[int, int], ...]  # forced moves, each as its need and its option


class Refutation(NamedTuple):
    """After the `forced` options, a `need` has no option, a `pocket` cannot be filled, or a rule is broken.

    `rules` holds the broken rule, or those that help to empty the need. `premise` is as for an `Inference`.
    """

    forced: tuple[int, ...] = ()
    need: int = -1
    pocket: int = 0
    rules: tuple[FurtherRule, ...] = ()
    premise: int = 0


def trail_to_dead_end(incidence: Incidence, position: CoverPosition, option: int, depth: int) -> Trail | None:
    """The fewest forced moves after which the option fails, or None if that takes more than `depth`."""
    options_of = incidence.options_of
    queue: list[tuple[CoverPosition, int, Trail]] = [(position, option, ())]
    seen = set()
    for before, last, trail in queue:
        after = incidence.narrowed(incidence.after(before, 1 << last), Passes.SINGLY)
        live = after.live
        ways = [options_of[need] & live for need in after.needs]
        if after.broken or not all(ways) or incidence.pocket(after):
            return trail
        for need, options in zip(after.needs, ways, strict=True) if len(trail) < depth else ():
            if not options & options - 1 and after.chosen | options not in seen:
                seen.add(after.chosen | options)
                forced = options.bit_length() - 1
                queue.append((after, forced, (*trail, (need, forced))))
    return None


def refutation(incidence: Incidence, step: Inference, option: int) -> Refutation:
    """The plainest reason why a step crosses out one of its ways."""
    position, options_of = step.before, incidence.options_of
    trail = trail_to_dead_end(incidence, position, option, MOST_FORCED if step.technique == WHAT_IF else 0)
    assert trail is not None
    unseen = incidence.everything ^ position.live  # the dead options that the trial itself does not rule out
    premise = 0
    for need, last in ((step.need, option), *trail):
        premise |= options_of[need] & unseen
        unseen &= incidence.effect(last).spared
        placed = incidence.after(position, 1 << last)
        position = incidence.narrowed(placed, Passes.SINGLY)
        premise |= union(rule.scope for rule in _objecting(incidence, placed, position.live ^ placed.live))
    found = dead_end_in(incidence, placed, unseen)
    assert found is not None
    return found._replace(forced=tuple(last for _, last in trail), premise=premise | found.premise)


def dead_end_in(incidence: Incidence, position: CoverPosition, unseen: int = 0) -> Refutation | None:
    """What makes a position a dead end at a glance. It leans on as few of the `unseen` options as it can."""
    if pocket := incidence.pocket(position):
        return Refutation(pocket=pocket, premise=incidence.straddling(pocket, position) & unseen)
    options_of = incidence.options_of
    for view in (position, incidence.narrowed(position, Passes.SINGLY)):
        if view.broken:
            broken = _objecting(incidence, position, 0)[:1]
            return Refutation(rules=broken, premise=union(rule.scope for rule in broken))
        if empty := [need for need in view.needs if not options_of[need] & view.live]:
            need = min(empty, key=lambda need: (options_of[need] & unseen).bit_count())
            left = options_of[need] & position.live
            rules = _objecting(incidence, position, left) if left else ()
            premise = options_of[need] & unseen | union(rule.scope for rule in rules)
            return Refutation(need=need, rules=rules, premise=premise)
    return None


def _objecting(incidence: Incidence, position: CoverPosition, options: int) -> tuple[FurtherRule, ...]:
    """The rules that are broken, and enough others to exclude the options."""
    found = []
    for rule in incidence.rules:
        excluded = rule.excluded(position.live, position.chosen, False)
        if excluded is None or excluded & options:
            found.append(rule)
            options &= ~(excluded or 0)
    return tuple(found)


def premise_of(incidence: Incidence, step: Inference) -> int:
    """All the options that must be ruled out already for a step to read as it does."""
    premise = step.premise | union(rule.scope for rule in step.rules)
    if step.ways:
        premise |= incidence.options_of[step.need]
    for option in members(step.ways & step.crossed):
        premise |= refutation(incidence, step, option).premise
    if not incidence.one_cell_each:
        premise |= union(rule.scope for rule in incidence.rules)
    return premise & ~step.before.live
