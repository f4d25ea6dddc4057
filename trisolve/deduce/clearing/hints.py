"""The next whole move and its reason, or the first mistake."""

from collections.abc import Iterator

from trisolve.base.deadline import Deadline
from trisolve.base.errors import Unsolvable
from trisolve.base.messages import msg, nmsg, paragraph, series
from trisolve.base.work import OutOfWork
from trisolve.deduce.clearing.pencil import Filled, PencilSolution, pencil_solution
from trisolve.deduce.clearing.trial import (
    BIGGEST_CLEAR,
    COUNT,
    LAST_MOVE,
    TACTICS,
    TRIAL_BUDGET,
    Choice,
    choice,
)
from trisolve.deduce.clearing.wording import DealNames
from trisolve.deduce.ladder.incidence import union
from trisolve.deduce.levels import short_enough
from trisolve.engine.clearing.bounds import may_clear
from trisolve.engine.clearing.deal import Deal, DealState, DealStep, Steps
from trisolve.engine.clearing.search import DealSearch
from trisolve.engine.clearing.solving import best_win
from trisolve.model.clearing import Clearing
from trisolve.model.moves import Moves
from trisolve.model.results import Hint


def hint(problem: Clearing, moves: Moves, deadline: Deadline) -> Hint:
    deal = Deal(problem)
    search, played = DealSearch(deal, deadline), deal.play(moves)
    rest = _way_on(search, played)
    if rest is None:
        return _first_mistake(search, played)
    if len(played) < len(moves):
        reason = msg(
            "It is not a legal move: a card whose turn it is must lie on empty cells, and keep any clues."
        )
        return Hint(reason, mistake=len(played) + 1)
    if not rest:
        return Hint(msg("The puzzle is already won."))
    solution = pencil_solution(deal, deadline)
    if solution.filled:
        return next(_by_pencil(solution, solution.filled, played))
    return next(_by_trial(search, deal.after(played), rest))[0]


def explain(problem: Clearing, deadline: Deadline) -> list[Hint]:
    deal = Deal(problem)
    solution = pencil_solution(deal, deadline)
    if solution.filled:
        return list(_by_pencil(solution, solution.filled, ()))
    return [hint for hint, _ in hints_by_trial(deal, deadline)]


def hints_by_trial(deal: Deal, deadline: Deadline) -> Iterator[tuple[Hint, int]]:
    """The hint for each move from the start, with the number of moves that it is chosen from."""
    search = DealSearch(deal, deadline)
    return _by_trial(search, deal.start, _solution(search))


def _solution(search: DealSearch) -> Steps:
    if (path := best_win(search.deal, search.deal.start, search.deadline)) is None:
        raise Unsolvable("the puzzle has no solution")
    return path


def _way_on(search: DealSearch, played: Steps) -> Steps | None:
    deal = search.deal
    if deal.target is not None and not deal.won(deal.after(played)):
        # A player who starts afresh halfway may miss the win, and a full search is slow.
        solution = _solution(search)
        if deal.after(solution[: len(played)]) == deal.after(played):
            return solution[len(played) :]
    return best_win(deal, deal.after(played), search.deadline)


def _first_mistake(search: DealSearch, played: Steps) -> Hint:
    deal, solution, model = search.deal, _solution(search), None
    # CP-SAT is slow to rule out a score, and with `clears` the search is the quicker.
    if deal.target is None and deal.clears is None:
        from trisolve.engine.clearing.cpsat import DealModel

        model = DealModel(deal, search.deadline)
    # Going back from the end meets the smallest searches first.
    for good in reversed(range(len(played))):
        start = played[:good]
        if start == solution[:good] or (model.allows(start) if model else _way_on(search, start) is not None):
            break
    if deal.target is not None:
        reason = msg("After it, no play reaches the target or clears the board.")
    elif not played[good].after.cards:
        reason = msg("It uses the last card and leaves tiles on the board.")
    elif not may_clear(deal, played[good].after, deal.lines):
        reason = msg(
            "After it, the lines that must clear have more gaps than the cards that are left can fill."
        )
    elif deal.clued:
        reason = msg("After it, the cards that are left cannot clear the board and keep the clues.")
    else:
        reason = msg("After it, the cards that are left cannot clear the board, however they are played.")
    return Hint(reason, mistake=good + 1)


def _by_pencil(solution: PencilSolution, filled: Filled, played: Steps) -> Iterator[Hint]:
    """The moves that the pencil steps come to, after a good start."""
    cover, names = filled.cover, DealNames(filled.cover.deal)
    for move, step in enumerate(cover.order(filled.chosen, played) or (), len(played)):
        play = cover.play_at(filled.chosen, move, step.cells)
        technique = next(inference.technique for inference in filled.steps if inference.placed >> play & 1)
        purpose = _purpose(names, solution, filled, move, play)
        card = _card_for(names, filled, move, step)
        yield Hint(short_enough(paragraph(purpose, card), card), cover.deal.move(step), technique)


def _purpose(names: DealNames, solution: PencilSolution, filled: Filled, move: int, play: int) -> str:
    """Which lines a move is for."""
    cover = filled.cover
    if not cover.lines[move]:
        soonest = min(cover.fillings[filling].window for filling in cover.plays[play].fillings).bit_length()
        spot = cover.plays[play].spot
        lines = series(names.line(line) for line in cover.lines[soonest - 1] if cover.deal.lines[line] & spot)
        return msg(
            "Move {move} clears nothing, but prepares {lines} for move {later}.",
            move=move + 1,
            lines=lines,
            later=soonest,
        )
    lines = series(map(names.line, cover.lines[move]))
    found = [step for step in solution.lines if step.found and step.found[0].move == move]
    if tiles := [names.tile(step.focus.tile) for step in found if step.focus.tile]:
        return msg(
            "Move {move} must clear {lines}, to take {tiles}.",
            move=move + 1,
            lines=lines,
            tiles=series(tiles),
        )
    return msg("Move {move} must clear {lines}, as counting the gaps shows.", move=move + 1, lines=lines)


def _card_for(names: DealNames, filled: Filled, move: int, step: DealStep) -> str:
    """Why this card, in this place."""
    cover, deal = filled.cover, filled.cover.deal
    card, cells = names.card(step.card), deal.cells_of(step.cells)
    ends = series(dict.fromkeys((names.cell(cells[0]), names.cell(cells[-1]))))
    if not step.after.tiles:
        return msg("Card {card} fills the last gaps.", card=card)
    if cover.lines[move] and not step.cells & ~union(deal.lines[line] for line in cover.lines[move]):
        return msg("Card {card} fills just the gaps there.", card=card)
    if cover.lines[move]:
        return msg(
            "Card {card} fills the gaps there when it covers {cells}, and the rest of it clears later.",
            card=card,
            cells=ends,
        )
    return msg(
        "Card {card} goes over {cells}, the only place that leaves room for the other cards.",
        card=card,
        cells=ends,
    )


def _by_trial(search: DealSearch, state: DealState, way: Steps) -> Iterator[tuple[Hint, int]]:
    """The moves to the end, each with the number of moves that it is chosen from. `way` is any win."""
    deal, names = search.deal, DealNames(search.deal)
    while not deal.won(state):
        if deal.target is not None:
            step, cases, (name, reason) = way[0], len(search.steps(state)), _for_points(search, state, way)
        else:
            try:
                made = choice(DealSearch(deal, search.deadline, TRIAL_BUDGET), state)
                step, cases, name, reason = made.step, made.wrong_moves + 1, made.tactic.name, _reason(made)
            except OutOfWork:
                step, cases, name = way[0], len(search.steps(state)), TACTICS[-1].name
                reason = msg("It takes trial and error to see that this wins.")
        text = short_enough(paragraph(_effect(names, state, step), reason), reason)
        yield Hint(text, deal.move(step), name), cases
        state = step.after
        way = way[1:] if step == way[0] else best_win(deal, state, search.deadline) or ()


def _effect(names: DealNames, state: DealState, step: DealStep) -> str:
    deal, card, filled = names.deal, names.card(step.card), state.tiles | step.cells
    if full := [names.line(line) for line, cells in enumerate(deal.lines) if not cells & ~filled]:
        return msg("Card {card} completes {lines}.", card=card, lines=series(full))
    cell = names.cell(deal.cells_of(step.cells)[0])
    return msg("Card {card} clears nothing yet, and covers {cell}.", card=card, cell=cell)


def _reason(made: Choice) -> str:
    if made.tactic == LAST_MOVE:
        return msg("That empties the board.")
    if made.tactic == BIGGEST_CLEAR:
        return msg("No move clears more tiles.")
    if made.tactic == COUNT:
        return msg("After any wrong move, the lines that must clear have more gaps than the cards can fill.")
    return nmsg(
        "Count the gaps and try the moves that leave few enough: the wrong ones get stuck at once.",
        "Count the gaps and try the moves that leave few enough: the wrong ones get stuck within {n} moves.",
        made.ahead,
    )


def _for_points(search: DealSearch, state: DealState, way: Steps) -> tuple[str, str]:
    step, end = way[0], way[-1].after
    points, more = step.after.score - state.score, len(way) - 1
    if not more and search.deal.reached(end):
        return LAST_MOVE.name, msg("It scores {points}, which makes {score}.", points=points, score=end.score)
    if not more:
        return LAST_MOVE.name, msg("That empties the board.")
    if all(other.after.score <= step.after.score for other in search.steps(state)):
        return "most points", nmsg(
            "No move scores more than its {points}, and you can win with {n} more move.",
            "No move scores more than its {points}, and you can win with {n} more moves.",
            more,
            points=points,
        )
    return "plan ahead", nmsg(
        "Other moves score more than its {points}, but after it you can win with {n} more move.",
        "Other moves score more than its {points}, but after it you can win with {n} more moves.",
        more,
        points=points,
    )
