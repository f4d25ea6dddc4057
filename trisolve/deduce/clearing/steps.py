"""The pencil steps from the start to a win."""

from collections.abc import Iterator, Sequence

from trisolve.base.deadline import Deadline
from trisolve.base.messages import msg, paragraph, series
from trisolve.deduce.clearing.fill_names import FillNames
from trisolve.deduce.clearing.fill_steps import fill_deductions, placing_facts
from trisolve.deduce.clearing.filling import ONLY_MOVE
from trisolve.deduce.clearing.hints import hints_by_trial
from trisolve.deduce.clearing.line_steps import line_deduction
from trisolve.deduce.clearing.pencil import Filled, pencil_solution
from trisolve.deduce.clearing.wording import TECHNIQUES, DealNames
from trisolve.deduce.levels import TRIAL, short_enough
from trisolve.engine.clearing.deal import Deal
from trisolve.geometry.grid import Cell
from trisolve.model.clearing import Clearing
from trisolve.model.deductions import Deduction, Fact, Technique


def techniques() -> Sequence[Technique]:
    return TECHNIQUES


def deductions(problem: Clearing, deadline: Deadline) -> list[Deduction]:
    deal = Deal(problem)
    names, (lines, filled) = DealNames(deal), pencil_solution(deal, deadline)
    steps = [line_deduction(names, step) for step in lines]
    if filled is None:
        return [*steps, *_by_trial(deal, deadline)]
    fill_names = FillNames(filled.cover)
    return [*steps, *fill_deductions(fill_names, filled.steps), _order_of_play(fill_names, filled)]


def _order_of_play(names: FillNames, filled: Filled) -> Deduction:
    """The last step has every move, in an order that wins, with all the numbers that each could have."""
    cover, chosen, earlier, facts = filled.cover, filled.chosen, 0, list[Fact]()
    for move, step in enumerate(filled.path):
        play = cover.play_at(chosen, move, step.cells)
        facts += placing_facts(names, play, earlier, chosen ^ 1 << play)
        earlier |= 1 << play
    placed, cards = msg("Every card has its place."), series(names.card(step.card) for step in filled.path)
    if any(len(fact.values) > 1 for fact in facts):
        order = msg("One order of the cards that keeps the clues is {cards}.", cards=cards)
    else:
        order = msg("The move numbers give the order of the cards: {cards}.", cards=cards)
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
