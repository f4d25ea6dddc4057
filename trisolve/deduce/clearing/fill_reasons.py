"""Where to look and why, for a step that fills the lines."""

from collections.abc import Mapping

from trisolve.base.messages import msg, nmsg, paragraph, series
from trisolve.deduce import levels
from trisolve.deduce.clearing.fill_names import FillNames
from trisolve.deduce.clearing.filling import ONLY_MOVE
from trisolve.deduce.clearing.wording import clauses, crossing_out
from trisolve.deduce.ladder import Inference, Refutation
from trisolve.deduce.ladder.incidence import lowest, union
from trisolve.deduce.levels import short_enough
from trisolve.engine.clearing.deal import bits

_MOST_NAMED = 3  # cells in one sentence


def look(names: FillNames, step: Inference) -> str:
    if step.need < 0:
        return msg("Which gaps must move {move} fill?", move=_labelled(names, step).bit_length())
    if step.fragment:
        return msg("Look at {cells}.", cells=names.group(step.fragment))
    cards, moves = names.stock(step.need)
    if cards:
        return msg("Where can card {card} go?", card=names.next_card(cards[0], step.before.chosen))
    return msg("Which card can move {move} play?", move=moves.bit_length())


def reason(names: FillNames, step: Inference, failures: Mapping[int, Refutation]) -> str:
    chosen = step.before.chosen
    if step.technique == levels.ONE_EXIT:
        return _one_exit(names, step)
    if step.technique == ONLY_MOVE:
        return _one_move_window(names, step) if step.need < 0 else _only_move(names, step)
    if step.technique == levels.ONLY_PIECE:
        return msg(
            "Of the cards that are left, only card {card} can cover {cells} in time.",
            card=names.next_card(names.cover.stocks[step.labels[0][1]].cards[0], chosen),
            cells=names.group(step.fragment),
        )
    if step.technique == levels.ONE_WAY:
        moves = names.moves(names.cover.plays[lowest(step.placed)].moves, chosen)
        found = _one_way(names, step)
        return short_enough(paragraph(found, msg("It is move {move}.", move=moves)), found)
    if step.technique == levels.ALL_AGREE:
        return paragraph(_listing(names, step), _agreement(names, step))
    return _crossing(names, step, failures)


def _labelled(names: FillNames, step: Inference) -> int:
    """The moves that a step writes in its cells."""
    return union(names.cover.stocks[supply].moves for _, supply in step.labels[-1:])


def _one_exit(names: FillNames, step: Inference) -> str:
    group, end = names.group(step.fragment), names.place(step.bonds[-1][1])
    if len(step.bonds) > 1:
        return msg(
            "The card on {cells} is not complete, and has just one exit after another. "
            "Join {count} more cells to it, as far as {end}.",
            cells=group,
            count=len(step.bonds),
            end=end,
        )
    grows = msg(
        "The card on {cells} is not complete, and can go on only into {exits}, so join them.",
        cells=group,
        exits=end,
    )
    if not step.walls:
        return grows
    beyond = series(names.places(union(1 << other for _, other in step.walls)), "or")
    walls = msg("No card that is left could also cover {cells} in time, so draw a wall there.", cells=beyond)
    vague = msg("No card that is left could lie across the other edges in time, so draw walls there.")
    return short_enough(paragraph(grows, walls), paragraph(grows, vague), grows)


def _only_move(names: FillNames, step: Inference) -> str:
    return msg(
        "Only move {move} can fill {cells}: at any other, no card fits there and on that move's lines.",
        move=names.moves(_labelled(names, step), step.before.chosen),
        cells=names.group(step.fragment),
    )


def _one_move_window(names: FillNames, step: Inference) -> str:
    cover, move, count = names.cover, _labelled(names, step).bit_length(), step.fragment.bit_count()
    cells = union(1 << cover.fillings[filling].cell for filling in bits(step.fragment))
    lines = series(names.line(line) for line in cover.lines[move - 1] if cover.deal.lines[line] & cells)
    if move == 1:
        return nmsg(
            "Move 1 clears {lines}, so it must fill the gap there. Write 1 in it.",
            "Move 1 clears {lines}, so it must fill all {n} gaps there. Write 1 in each.",
            count,
            lines=lines,
        )
    return nmsg(
        "Move {last} empties a cell of {lines} that must be full again at move {move}. Write {move} in it.",
        "Move {last} empties {n} cells of {lines} that must be full again at move {move}. "
        "Write {move} in each.",
        count,
        last=move - 1,
        move=move,
        lines=lines,
    )


def _one_way(names: FillNames, step: Inference) -> str:
    play = lowest(step.placed)
    card, fillings = names.move(play, step.before.chosen).card, names.cover.incidence.effect(play).cells
    if fillings == step.before.open:
        return msg("Card {card} is left, and fills the last gaps.", card=card)
    if fillings == step.fragment:
        group = names.group(fillings)
        return msg("Card {card} has just the shape of {cells}, and no other fits.", card=card, cells=group)
    if step.fragment:
        group = names.group(step.fragment)
        return msg("Only card {card} fits on {cells}, and in just one way.", card=card, cells=group)
    cell, (cards, moves) = names.place(names.first(fillings)), names.stock(step.need)
    if cards:
        return msg("Card {card} has only one place left, which covers {cell}.", card=card, cell=cell)
    return msg(
        "Only card {card} can make move {move}, in just one place, which covers {cell}.",
        move=moves.bit_length(),
        card=card,
        cell=cell,
    )


def _listing(names: FillNames, step: Inference) -> str:
    count = step.cases
    cards = series(sorted({names.move(play, step.before.chosen).card or 0 for play in bits(step.ways)}), "or")
    if step.fragment:
        group = names.group(step.fragment)
        return msg("Card {cards} can fill {cells}, in {count} ways.", count=count, cells=group, cards=cards)
    if moves := names.stock(step.need).moves:
        move = moves.bit_length()
        return msg("Card {cards} can make move {move}, in {count} ways.", count=count, move=move, cards=cards)
    return msg("Card {card} has {count} places left.", card=cards, count=count)


def _agreement(names: FillNames, step: Inference) -> str:
    more = step.before.open & ~step.fragment
    for play in bits(step.ways):
        more &= names.cover.incidence.effect(play).cells
    if more.bit_count() > _MOST_NAMED:
        cell, others = names.place(names.first(more)), more.bit_count() - 1
        return msg(
            "All of them cover {cell} and {count} more cells, so that much is certain.",
            cell=cell,
            count=others,
        )
    if more:
        return msg("All of them cover {cells}, so that much is certain.", cells=series(names.places(more)))
    if moves := _labelled(names, step):
        return msg("All of them are move {move}.", move=names.moves(moves, step.before.chosen))
    return msg("So that card goes here, whichever way it lies.")


def _crossing(names: FillNames, step: Inference, failures: Mapping[int, Refutation]) -> str:
    if step.technique == levels.WHAT_IF:
        vague = nmsg(
            "{n} of them forces other cards into a dead end",
            "{n} of them force other cards into a dead end",
            len(failures),
        )
    else:
        vague = nmsg(
            "{n} of them leaves a gap with no card, or a card with no place",
            "{n} of them leave a gap with no card, or a card with no place",
            len(failures),
        )

    def outcome(causes: str) -> str:
        if not step.placed:
            return crossing_out(causes, len(failures))
        return msg(
            "{failures}, so it is {way}.", failures=causes, way=_told_apart(names, step, lowest(step.placed))
        )

    each = clauses(_failure(names, step, play, failure) for play, failure in failures.items())
    listing = _listing(names, step)
    return short_enough(paragraph(listing, outcome(each)), paragraph(listing, outcome(vague)), outcome(vague))


def _told_apart(names: FillNames, step: Inference, play: int) -> str:
    """A way, by its card and, if need be, by cells that the card's other ways don't all cover."""
    plays, effect = names.cover.plays, names.cover.incidence.effect
    card, landmarks = names.move(play, step.before.chosen).card, 0
    for rival in bits(step.ways ^ 1 << play):
        if plays[rival].card == plays[play].card and not landmarks & ~effect(rival).cells:
            landmarks |= 1 << names.first(effect(play).cells & ~effect(rival).cells)
    if not landmarks:
        return msg("card {card}", card=card)
    return msg("card {card} over {cells}", card=card, cells=series(names.places(landmarks)))


def _failure(names: FillNames, step: Inference, play: int, failure: Refutation) -> str:
    chosen = step.before.chosen
    way, end = _told_apart(names, step, play), _dead_end(names, failure, chosen)
    if not failure.forced:
        return msg("{way} would leave {dead_end}", way=way, dead_end=end)
    return nmsg(
        "{way} would force card {cards} and then leave {dead_end}",
        "{way} would force cards {cards} and then leave {dead_end}",
        len(failure.forced),
        way=way,
        cards=series(names.move(forced, chosen).card for forced in failure.forced),
        dead_end=end,
    )


def _dead_end(names: FillNames, failure: Refutation, chosen: int) -> str:
    if failure.pocket:
        return nmsg(
            "{cell} on its own",
            "{n} gaps at {cell} that no cards add up to",
            failure.pocket.bit_count(),
            cell=names.place(names.first(failure.pocket)),
        )
    if failure.need < len(names.cover.fillings):
        return msg("no card for {cell}", cell=names.place(failure.need))
    cards, moves = names.stock(failure.need)
    if cards:
        return msg("no place for card {card}", card=names.next_card(cards[0], chosen))
    return msg("no card for move {move}", move=moves.bit_length())
