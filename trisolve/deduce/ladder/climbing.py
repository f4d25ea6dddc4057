"""The table of techniques, the loop that takes the easiest step, and the removal of needless steps."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain
from operator import or_
from typing import NamedTuple

from trisolve.deduce.ladder import techniques
from trisolve.deduce.ladder.dead_ends import premise_of
from trisolve.deduce.ladder.incidence import Incidence, lowest, union
from trisolve.deduce.ladder.notes import Inference, Notes, marked
from trisolve.deduce.ladder.techniques import OpenNeed
from trisolve.deduce.levels import ONE_EXIT, ONE_WAY, WHAT_IF

_ANY = 0


class _Row(NamedTuple):
    """A technique, the number of ways of the foci that it is given, and the `most_ways` that allow it."""

    find: Callable[[Notes, Sequence[OpenNeed]], Inference | None]
    ways: int
    allowed_from: int


_LADDER = (
    _Row(techniques.plain_way, 1, 1),
    _Row(techniques.one_exit, _ANY, 1),
    _Row(techniques.one_way, 1, 1),
    _Row(techniques.only_piece, _ANY, 1),
    _Row(techniques.one_clue, _ANY, 1),
    _Row(techniques.all_agree, 2, 2),
    _Row(techniques.dead_end, 2, 2),
    _Row(techniques.two_clues, _ANY, 3),
    _Row(techniques.all_agree, 3, 3),
    _Row(techniques.dead_end, 3, 3),
    _Row(techniques.all_agree, 4, 4),
    _Row(techniques.dead_end, 4, 4),
    _Row(techniques.what_if, 2, 2),
    _Row(techniques.what_if, 3, 3),
    _Row(techniques.what_if, 4, 4),
)


def climb(notes: Notes, most_ways: int = 4, what_ifs: float = 0) -> list[Inference]:
    """Pencil the easiest step, again and again, until the notes are solved or no step is left."""
    return list(steps_of(notes, most_ways, what_ifs))


def steps_of(notes: Notes, most_ways: int = 4, what_ifs: float = 0) -> Iterator[Inference]:
    """As `climb`, one step at a time."""
    rows = [row for row in _LADDER if row.allowed_from <= most_ways]
    while foci := _foci(notes):
        for find, ways, _ in rows:
            if (what_ifs or find is not techniques.what_if) and (step := find(notes, foci.get(ways, ()))):
                what_ifs -= step.technique == WHAT_IF
                yield notes.write(step)
                break
        else:
            return


def direct_step(notes: Notes, most_ways: int) -> Inference | None:
    """A step that places a piece with no need of further marks. It is not written."""
    foci, incidence = _foci(notes), notes.incidence
    steps = chain(
        (techniques.one_way(notes, [focus]) for focus in foci.get(1, ())),
        (
            techniques.dead_end(notes, [focus])
            for ways in range(2, most_ways + 1)
            for focus in foci.get(ways, ())
        ),
    )
    return next((step for step in steps if step and _places(incidence, step)), None)


def _foci(notes: Notes) -> dict[int, list[OpenNeed]]:
    """The foci by their number of ways, with those beside the last step first. Empty if one has no way."""
    incidence, (live, _, _, needs, broken) = notes.incidence, notes.position
    if broken or not needs:
        return {}
    incidence.spend(200 + 8 * len(needs))
    options_of, fragments, size = incidence.options_of, notes.fragments, incidence.size
    near = notes.recent | incidence.around(notes.recent)
    first: list[OpenNeed] = []
    rest: list[OpenNeed] = []
    for need in needs:
        fragment = fragments[need] if need < size else 0
        if fragment >> need > 1:
            continue  # a fragment's last cell stands for it
        if not (ways := options_of[need] & live):
            return {}
        (first if fragment & near else rest).append(OpenNeed(need, fragment, ways))
    foci = {_ANY: first + rest}
    for focus in foci[_ANY]:
        foci.setdefault(focus.ways.bit_count(), []).append(focus)
    labelled = union(notes.labelled)
    # The ways of a known piece, or of a large fragment, are easiest to list.
    for ways in foci.keys() & {2, 3, 4}:
        foci[ways].sort(key=lambda focus: (not focus.fragment & labelled, -focus.fragment.bit_count()))
    return foci


def pruned(incidence: Incidence, steps: Sequence[Inference], with_fragments: bool = True) -> list[Inference]:
    """The steps that place a piece, and those that they need. Each lists the same ways as it did.

    A step is needed if a later one takes for granted an exclusion that no other step brings about.
    So is one that helped to build the fragment that a later one looks at, though without
    `with_fragments` only where that looks for an exit.
    """
    excluded_before = [0, *accumulate((step.excludes for step in steps), or_)]
    printed = ~steps[0].before.live if steps else 0
    by_moves = [0, *accumulate((step.excludes if _places(incidence, step) else 0 for step in steps), or_)]
    kept: list[Inference] = []
    owed = looked_at = 0
    for number in reversed(range(len(steps))):
        step = steps[number]
        if _places(incidence, step) or marked(step) & looked_at or owed & ~excluded_before[number]:
            kept.append(step)
            owed = (owed & ~step.excludes | premise_of(incidence, step)) & ~(printed | by_moves[number])
            if step.technique == ONE_EXIT or (with_fragments and not _fills_the_rest(incidence, step)):
                looked_at |= step.fragment
    return kept[::-1]


def _fills_the_rest(incidence: Incidence, step: Inference) -> bool:
    return step.technique == ONE_WAY and incidence.effect(lowest(step.placed)).cells == step.before.open


def _places(incidence: Incidence, step: Inference) -> bool:
    return bool(step.placed & ~incidence.bare)
