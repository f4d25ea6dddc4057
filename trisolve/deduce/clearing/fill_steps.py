"""The steps that fill the lines, as deductions with their pencil marks."""

from collections.abc import Iterable, Iterator, Sequence

from trisolve.base.messages import msg
from trisolve.deduce.clearing import fill_reasons
from trisolve.deduce.clearing.fill_names import FillNames
from trisolve.deduce.ladder import Inference, Refutation, refutation
from trisolve.deduce.levels import ONE_EXIT
from trisolve.engine.clearing.deal import bits
from trisolve.model.deductions import Deduction, Fact, FactType, Way

_LONGEST_RUN = 4  # exits in one step


def fill_deductions(names: FillNames, steps: Sequence[Inference]) -> Iterator[Deduction]:
    for step in _with_runs_joined(steps):
        failures = {way: refutation(names.cover.incidence, step, way) for way in bits(step.crossed)}
        listed = bits(step.ways if step.cases > 1 else 0)
        yield Deduction(
            step.technique,
            step.cases,
            fill_reasons.reason(names, step, failures),
            fill_reasons.look(names, step),
            names.cells_of(step.fragment),
            ways=tuple(_way(names, step, play, failures.get(play)) for play in listed),
            facts=tuple(_facts(names, step)),
        )


def _with_runs_joined(steps: Sequence[Inference]) -> list[Inference]:
    """A card that goes on along a corridor is seen at a glance, so its exits make one step."""
    joined: list[Inference] = []
    for step in steps:
        if joined and _goes_on(joined[-1], step):
            joined[-1] = joined[-1]._replace(bonds=joined[-1].bonds + step.bonds)
        else:
            joined.append(step)
    return joined


def _goes_on(run: Inference, step: Inference) -> bool:
    are_plain = run.technique == step.technique == ONE_EXIT and not run.walls and not step.walls
    return are_plain and len(run.bonds) < _LONGEST_RUN and bool(step.fragment >> run.bonds[-1][1] & 1)


def _way(names: FillNames, step: Inference, play: int, failure: Refutation | None) -> Way:
    move = names.move(play, step.before.chosen)
    way = Way(move.cells, msg("Card {number}", number=move.card), failure is not None, move)
    if failure and 0 <= failure.need < len(names.cover.fillings):
        return way._replace(fails_at=(names.cell_of(failure.need),))
    return way._replace(fails_at=names.cells_of(failure.pocket)) if failure else way


def _facts(names: FillNames, step: Inference) -> Iterator[Fact]:
    cover, chosen = names.cover, step.before.chosen
    yield from (_fact(names, "wall", wall) for wall in step.walls)
    yield from (_fact(names, "bond", bond) for bond in step.bonds)
    for fillings, supply in step.labels:
        cards, moves = cover.stocks[supply]
        if cards:
            yield _fact(names, "piece", bits(fillings), [names.next_card(cards[0], chosen)])
        else:
            yield _fact(names, "when", bits(fillings), names.move_numbers(moves, chosen))
    for play in bits(0 if step.placed else step.crossed):
        move = names.move(play, chosen)
        yield _fact(names, "excluded", cover.plays[play].fillings, [move.card])._replace(move=move)
    for play in bits(step.placed):
        yield from placing_facts(names, play, chosen, chosen)


def placing_facts(names: FillNames, play: int, earlier: int, others: int) -> list[Fact]:
    """A play after some `earlier` ones, and its move numbers, given that the `others` are played too."""
    move, (_, _, fillings, moves) = names.move(play, earlier), names.cover.plays[play]
    return [
        _fact(names, "move", fillings, [move.card])._replace(move=move),
        _fact(names, "when", fillings, names.move_numbers(moves, others)),
    ]


def _fact(names: FillNames, kind: FactType, fillings: Iterable[int], values: Iterable[object] = ()) -> Fact:
    cells, times = zip(
        *sorted((names.cell_of(n), names.cover.fillings[n].time) for n in fillings), strict=True
    )
    return Fact(kind, cells, values=tuple(map(str, values)), filling=times if any(times) else ())
