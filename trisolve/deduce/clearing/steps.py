"""The pencil steps from the start to a win."""

from collections.abc import Iterator, Sequence

from trisolve.base.deadline import Deadline
from trisolve.base.messages import msg, paragraph, series
from trisolve.deduce.clearing.fill_steps import FillWording
from trisolve.deduce.clearing.filling import ONLY_MOVE
from trisolve.deduce.clearing.hints import hints_by_trial
from trisolve.deduce.clearing.line_steps import line_deduction
from trisolve.deduce.clearing.pencil import Filled, pencilled
from trisolve.deduce.clearing.wording import TECHNIQUES, Names, short_enough
from trisolve.deduce.levels import TRIAL
from trisolve.engine.clearing.deal import Deal
from trisolve.geometry.grid import Cell
from trisolve.model.clearing import Clearing
from trisolve.model.deductions import Deduction, Fact, Technique


def techniques() -> Sequence[Technique]:
    return TECHNIQUES


def deductions(problem: Clearing, deadline: Deadline) -> list[Deduction]:
    deal = Deal(problem)
    names, (lines, filled) = Names(deal), pencilled(deal, deadline)
    steps = [line_deduction(names, step) for step in lines]
    if filled is None:
        return [*steps, *_by_trial(deal, deadline)]
    wording = FillWording(names, filled.cover)
    return [*steps, *map(wording.deduction, filled.steps), _order_of_play(wording, filled)]


def _order_of_play(wording: FillWording, filled: Filled) -> Deduction:
    """The last step has every move, in an order that wins, and all the numbers that each could have."""
    cover, chosen, facts, is_free = filled.cover, filled.chosen, [], False
    moves = cover.deal.moves(filled.path)
    for number, (step, move) in enumerate(zip(filled.path, moves, strict=True)):
        play = cover.play_at(chosen, number, step.cells)
        possible = cover.moves_left(cover.plays[play].moves, chosen ^ 1 << play)
        when = wording.when(cover.plays[play].fillings, possible)
        facts += [when._replace(type="move", values=(str(move.card),), move=move), when]
        is_free |= len(when.values) > 1
    placed, cards = msg("Every card has its place."), series(move.card for move in moves)
    if is_free:
        order = msg("One order that keeps the clues is card {cards}.", cards=cards)
    else:
        order = msg("The move numbers give the order: card {cards}.", cards=cards)
    reason = short_enough(paragraph(placed, order), placed)
    return Deduction(ONLY_MOVE, 1, reason, msg("In what order are the cards played?"), facts=tuple(facts))


def _by_trial(deal: Deal, deadline: Deadline) -> Iterator[Deduction]:
    times: dict[Cell, int] = {}
    for number, (hint, cases) in enumerate(hints_by_trial(deal, deadline), 1):
        assert hint.move is not None
        cells = hint.move.cells
        times |= {cell: times.get(cell, -1) + 1 for cell in cells}
        filling = tuple(times[cell] for cell in cells)
        when = Fact("when", cells, values=(str(number),), filling=filling if any(filling) else ())
        facts = when._replace(type="move", values=(str(hint.move.card),), move=hint.move), when
        look = msg("Try card {card} for move {move}.", card=hint.move.card, move=number)
        yield Deduction(TRIAL, cases, hint.reason, look, facts=facts)
