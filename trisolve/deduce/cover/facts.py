"""Steps as `Deduction`s: their focus, their ways and the marks that they leave on the page."""

from collections.abc import Iterator, Sequence

from trisolve.deduce import levels
from trisolve.deduce.cover.compiled import Compiled
from trisolve.deduce.cover.names import CoverNames
from trisolve.deduce.cover.phrases import Phrases, failing_cells
from trisolve.deduce.cover.reasons import step_reason
from trisolve.deduce.ladder import Inference, Notes
from trisolve.deduce.ladder.incidence import union
from trisolve.deduce.ladder.notes import CellPair, marked
from trisolve.engine.cover.matrix import members
from trisolve.model.deductions import Deduction, Fact, Way
from trisolve.model.moves import Moves


def deductions_of(cover: Compiled, steps: Sequence[Inference], symmetric: bool = False) -> list[Deduction]:
    """The steps are pencilled again on a fresh page, so that the words use only what is on it."""
    names, notes = CoverNames(cover), cover.notes()
    moves: Moves = ()
    found = []
    for step in steps:
        cover.matrix.deadline.tick("Wording the steps")
        words = Phrases(names, notes, step)
        reason, look, cells = step_reason(words, symmetric), words.look(), _focus(notes, step)
        facts = [*_marks(names, notes, step)]
        for option in members(step.placed):
            facts += _placed(names, notes, option, moves)
            moves += (facts[-1].move,) if facts[-1].move else ()
        ways = tuple(_ways(words))
        notes.write(step)
        found.append(
            Deduction(step.technique, step.cases, reason, look, names.cells_of(cells), (), ways, tuple(facts))
        )
    return found


def _focus(notes: Notes, step: Inference) -> int:
    """The fragment, or all the cells of the rules, so that it does not show which of them are settled."""
    incidence = notes.incidence
    scope = union(rule.scope for rule in step.rules)
    if scope and incidence.one_cell_each:
        return union(1 << cell for cell in range(incidence.size) if incidence.options_of[cell] & scope)
    return step.fragment if step.rules or not step.fragment else notes.fragments[step.need]


def _ways(words: Phrases) -> Iterator[Way]:
    names, step = words.names, words.step
    if step.technique == levels.ONE_EXIT:
        yield Way(names.cells_of(step.fragment | marked(step)))
    if step.technique == levels.ONLY_PIECE:
        yield Way(names.cells_of(step.fragment), names.supply_label(step.labels[0][1]))
    listed = step.ways if step.cases <= levels.MOST_WAYS["expert"] else step.placed
    for option in sorted(members(listed), key=lambda option: names.matrix.placements[option].move):
        move = names.matrix.placements[option].move
        way = Way(move.cells, names.label(option), move=None if names.matrix.is_blank(option) else move)
        if step.crossed >> option & 1:
            failure = words.failures[option]
            fails_at = names.cells_of(failing_cells(names, failure))
            forces = tuple(names.matrix.placements[other].move.cells for other in failure.forced)
            way = way._replace(crossed=True, fails_at=fails_at, forces=forces)
        yield way


def _marks(names: CoverNames, notes: Notes, step: Inference) -> Iterator[Fact]:
    def cells(edge: CellPair) -> tuple[tuple[int, int], ...]:
        return names.cells_of(1 << edge[0] | 1 << edge[1])

    yield from (Fact("wall", cells(edge)) for edge in step.walls if edge not in notes.walls)
    yield from (Fact("bond", cells(edge)) for edge in step.bonds)
    for labelled, supply in step.labels:
        yield Fact("piece", names.cells_of(labelled), values=(names.supply_label(supply),))
    for point, values in step.candidates:
        yield Fact("candidates", point=names.point_at(point), values=names.values(point, values))
    if step.placed:
        return
    if step.rules:
        for cell in members(step.fragment):
            left = notes.incidence.options_of[cell] & step.before.live & ~step.crossed
            labels = sorted(
                {names.label(option) for option in members(left)}, key=lambda text: (len(text), text)
            )
            yield Fact("candidates", names.cells_of(1 << cell), values=tuple(labels))
        return
    for option in members(step.crossed):
        move = names.matrix.placements[option].move
        yield Fact("excluded", move.cells, values=(names.label(option),), move=move)


def _placed(names: CoverNames, notes: Notes, option: int, earlier: Moves) -> Iterator[Fact]:
    """The values that a move puts at points, and last the move."""
    move = names.matrix.move(option, earlier)
    for point, value in notes.incidence.effect(option).values.items():
        if not notes.is_known(point):
            yield Fact("candidates", point=names.point_at(point), values=names.values(point, [value]))
    if names.matrix.is_blank(option):
        yield Fact("bare", move.cells)
    else:
        yield Fact("move", move.cells, values=(names.label(option),), move=move)
