"""The techniques. Each looks through the foci, in order, for a step that adds something to the notes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trisolve.deduce import levels
from trisolve.deduce.ladder.dead_ends import trail_to_dead_end
from trisolve.deduce.ladder.incidence import lowest, union
from trisolve.deduce.ladder.notes import CellPair, Inference, Notes
from trisolve.deduce.ladder.rules import FurtherRule
from trisolve.engine.cover.matrix import members


class OpenNeed(NamedTuple):
    """A need with its live options. A supply has no `fragment`."""

    need: int
    fragment: int
    ways: int


def plain_way(notes: Notes, foci: Sequence[OpenNeed]) -> Inference | None:
    """One way, where further marks would not make it any easier to see."""
    for focus in foci:
        _, cells, supplies, _ = notes.incidence.effect(focus.ways.bit_length() - 1)
        is_whole = cells in (focus.fragment, notes.position.open)
        if is_whole or any(notes.is_labelled(focus.fragment, supply) for supply in supplies):
            return _step(levels.ONE_WAY, notes, focus)._replace(placed=focus.ways)
    return None


def one_way(notes: Notes, foci: Sequence[OpenNeed]) -> Inference | None:
    """A fragment has one option, or a supply that must be drawn on has."""
    if not foci:
        return None
    focus = max(foci, key=lambda focus: focus.fragment.bit_count())
    return _step(levels.ONE_WAY, notes, focus)._replace(placed=focus.ways)


def one_exit(notes: Notes, foci: Sequence[OpenNeed]) -> Inference | None:
    """An unfinished fragment can grow into only one neighbour. The fewer walls that takes, the better."""
    best, fewest = None, 0
    for focus in () if notes.incidence.one_cell_each else foci:
        key = levels.ONE_EXIT, focus.fragment, focus.ways.bit_count()
        if not focus.fragment or key in notes.fruitless:
            continue
        if (step := _exit(notes, focus)) is None:
            notes.fruitless.add(key)
        elif not (walls := len(set(step.walls) - notes.walls)):
            return step
        elif best is None or walls < fewest:
            best, fewest = step, walls
    return best


def _exit(notes: Notes, focus: OpenNeed) -> Inference | None:
    incidence, (need, fragment, ways) = notes.incidence, focus
    covering, outside = incidence.options_of, notes.position.open & ~fragment
    incidence.spend(30)
    bond: CellPair | None = None
    walls = []
    for cell in members(fragment):
        for other in incidence.beside[cell]:
            if not outside >> other & 1:
                continue
            if not (reaching := covering[other] & ways):
                walls.append((cell, other))
            elif reaching != ways or (bond and not notes.fragments[bond[1]] >> other & 1):
                return None
            else:
                bond = cell, other
    if bond is None:
        return None
    premise = covering[need] & (~covering[bond[1]] | incidence.options_on(other for _, other in walls))
    return Inference(
        levels.ONE_EXIT, notes.position, need, fragment, premise=premise, bonds=(bond,), walls=tuple(walls)
    )


def only_piece(notes: Notes, foci: Sequence[OpenNeed]) -> Inference | None:
    """Just one supply can cover a fragment. That is easiest to see in a large one."""
    incidence, position = notes.incidence, notes.position
    for need, fragment, ways in sorted(foci, key=lambda focus: -focus.fragment.bit_count()):
        for number in incidence.effect(ways.bit_length() - 1).supplies if fragment else ():
            supply = incidence.supplies[number]
            is_known = supply.most == 1 and notes.is_labelled(fragment, number)
            if supply.most > 1 and incidence.copies_left(supply, position) > 1:
                continue  # its label would rule nothing out
            if supply.technique and supply.options & ways == ways and not is_known:
                premise, labels = incidence.options_of[need] & ~supply.options, ((fragment, number),)
                step = Inference(supply.technique, position, need, fragment, premise=premise, labels=labels)
                if notes.excluded_by(step) & position.live:
                    return step
    return None


def all_agree(notes: Notes, foci: Sequence[OpenNeed]) -> Inference | None:
    """The ways share cells, a supply, or a few values at a point."""
    for focus in foci:
        key = levels.ALL_AGREE, focus.fragment or -focus.need, focus.ways.bit_count()
        if key not in notes.fruitless:
            if step := _agreement(notes, focus):
                return step
            notes.fruitless.add(key)
    return None


def _agreement(notes: Notes, focus: OpenNeed) -> Inference | None:
    incidence, live = notes.incidence, notes.position.live
    incidence.spend(100)
    first, *others = effects = [incidence.effect(option) for option in members(focus.ways)]
    shared = first.cells
    for effect in others:
        shared &= effect.cells
    step = _step(levels.ALL_AGREE, notes, focus)
    supplies = [s for s in first.supplies if shared and all(s in effect.supplies for effect in others)]
    labels = tuple((shared, supply) for supply in supplies if incidence.supplies[supply].technique)
    if not notes.excluded_by(step._replace(labels=labels)) & live:
        labels = ()
    candidates = []
    for point in first.values:
        if point not in incidence.unwritten and all(point in effect.values for effect in others):
            entry = point, tuple(sorted({effect.values[point] for effect in effects}))
            if notes.excluded_by(step._replace(candidates=(entry,))) & live:
                candidates.append(entry)
    bonds = _new_bonds(notes, shared)
    if bonds or labels or candidates:
        return step._replace(bonds=bonds, labels=labels, candidates=tuple(candidates))
    return None


def _new_bonds(notes: Notes, cells: int) -> tuple[CellPair, ...]:
    """The fewest bonds that join all the neighbours among the cells."""
    joined = {cell: notes.fragments[cell] for cell in members(cells)}
    bonds = []
    for cell in joined:
        for other in notes.incidence.beside[cell]:
            if other in joined and joined[other] != joined[cell]:
                bonds.append((cell, other))
                fragment = joined[cell] | joined[other]
                joined |= dict.fromkeys(members(fragment & cells), fragment)
    return tuple(bonds)


def dead_end(notes: Notes, foci: Sequence[OpenNeed]) -> Inference | None:
    """Some ways at once leave a need with no option, wall off a pocket, or break a rule."""
    return next(iter(_crossings(levels.DEAD_END, 0, notes, foci)), None)


def what_if(notes: Notes, foci: Sequence[OpenNeed]) -> Inference | None:
    """The same after a few forced moves. It is hard work, so it is spent where it leaves the fewest ways."""
    steps = _crossings(levels.WHAT_IF, levels.MOST_FORCED, notes, foci)
    return min(steps, key=lambda step: (step.ways ^ step.crossed).bit_count(), default=None)


def _crossings(technique: str, depth: int, notes: Notes, foci: Sequence[OpenNeed]) -> Iterable[Inference]:
    tried = failed = 0
    for focus in foci:
        for option in members(focus.ways & ~tried):
            if trail_to_dead_end(notes.incidence, notes.position, option, depth) is not None:
                failed |= 1 << option
        tried |= focus.ways
        if crossed := focus.ways & failed:
            left = focus.ways ^ crossed
            placed = left if left.bit_count() == 1 else 0
            yield _step(technique, notes, focus)._replace(crossed=crossed, placed=placed)


def one_clue(notes: Notes, foci: Sequence[OpenNeed]) -> Inference | None:
    """A rule is met, or needs all that its cells can give."""
    return _by_rules(levels.ONE_CLUE, notes, foci, [((rule,), rule) for rule in notes.incidence.rules])


def two_clues(notes: Notes, foci: Sequence[OpenNeed]) -> Inference | None:
    """The same, of the difference between two rules that overlap."""
    return _by_rules(levels.TWO_CLUES, notes, foci, notes.incidence.comparisons())


def _by_rules(
    technique: str,
    notes: Notes,
    foci: Sequence[OpenNeed],
    rules: Sequence[tuple[tuple[FurtherRule, ...], FurtherRule]],
) -> Inference | None:
    """The first step that settles a cell, or else the first that shortens a list of candidates."""
    incidence, position = notes.incidence, notes.position
    incidence.ask(rule for _, rule in rules)
    narrowing = None
    for named, rule in rules:
        if not (out := rule.excluded(position.live, position.chosen, False)):
            continue
        incidence.spend(2 * len(foci))
        touched = [focus for focus in foci if focus.fragment and focus.ways & out]
        step = Inference(technique, position, rules=named)
        if settled := [focus for focus in touched if (focus.ways & ~out).bit_count() == 1]:
            settled = settled if incidence.one_cell_each else settled[:1]  # one whole piece is enough
            placed = union(focus.ways & ~out for focus in settled)
            return _with_cells(notes, step, settled)._replace(placed=placed)
        if narrowing is None and incidence.one_cell_each:
            narrowing = _with_cells(notes, step, touched)._replace(crossed=out)
    return narrowing


def _with_cells(notes: Notes, step: Inference, foci: Sequence[OpenNeed]) -> Inference:
    cells = union(focus.fragment for focus in foci)
    return step._replace(
        need=lowest(cells), fragment=cells, premise=notes.incidence.options_on(members(cells))
    )


def _step(technique: str, notes: Notes, focus: OpenNeed) -> Inference:
    return Inference(technique, notes.position, *focus)
