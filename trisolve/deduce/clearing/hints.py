"""The next move and its reason, or the first mistake."""

from collections.abc import Iterator

from trisolve.base.deadline import Deadline
from trisolve.base.errors import Unsolvable
from trisolve.base.text import listed, plural
from trisolve.deduce.clearing.grading import PERSON_BUDGET
from trisolve.deduce.clearing.trial import BIGGEST_CLEAR, COUNT, LADDER, LAST_MOVE, Insight, insight
from trisolve.engine.clearing.bounds import may_clear
from trisolve.engine.clearing.deal import Deal, Path, State, Step
from trisolve.engine.clearing.search import OutOfWork, Search
from trisolve.engine.clearing.solving import best_win
from trisolve.geometry.grid import locate, strips_of
from trisolve.model.clearing import Clearing
from trisolve.model.moves import Moves
from trisolve.model.results import Hint


def hint(problem: Clearing, moves: Moves, deadline: Deadline) -> Hint:
    deal = Deal(problem)
    search, played = Search(deal, deadline), deal.play(moves)
    rest = _way_on(search, played)
    if rest is None:
        return _first_mistake(search, played)
    if len(played) < len(moves):
        return Hint(
            "It is not a legal move: a card from the stand must lie on empty cells, while tiles are left.",
            mistake=len(played) + 1,
        )
    return next(_hints(search, deal.after(played), rest), Hint("The puzzle is already won."))


def explain(problem: Clearing, deadline: Deadline) -> list[Hint]:
    deal = Deal(problem)
    search = Search(deal, deadline)
    return list(_hints(search, deal.start, _solution(search)))


def _solution(search: Search) -> Path:
    if (path := best_win(search.deal, search.deal.start, search.deadline)) is None:
        raise Unsolvable("the puzzle has no solution")
    return path


def _way_on(search: Search, played: Path) -> Path | None:
    deal = search.deal
    if deal.target is not None and not deal.won(deal.after(played)):
        # A player who starts afresh halfway may miss the win, and a full search is slow.
        solution = _solution(search)
        if deal.after(solution[: len(played)]) == deal.after(played):
            return solution[len(played) :]
    return best_win(deal, deal.after(played), search.deadline)


def _first_mistake(search: Search, played: Path) -> Hint:
    from trisolve.engine.clearing.cpsat import Model

    deal = search.deal
    solution = _solution(search)
    model = Model(deal, search.deadline) if deal.target is None else None
    # Going back from the end meets the smallest searches first. CP-SAT is slow to rule out a score.
    for good in reversed(range(len(played))):
        start = played[:good]
        if start == solution[:good] or (model.allows(start) if model else _way_on(search, start) is not None):
            break
    if deal.target is not None:
        reason = "After it, no play reaches the target or clears the board."
    elif not played[good].after.cards:
        reason = "It uses the last card and leaves tiles on the board."
    elif may_clear(deal, played[good].after, deal.lines):
        reason = "After it, the cards that are left cannot clear the board, however they are played."
    else:
        reason = "After it, the lines that must clear have more gaps than the cards that are left can fill."
    return Hint(reason, mistake=good + 1)


def _hints(search: Search, state: State, way: Path) -> Iterator[Hint]:
    """The person's moves to the end. `way` is any win, to fall back on."""
    deal = search.deal
    while not deal.won(state):
        if deal.target is not None:
            step, name, reason = way[0], *_for_points(search, state, way)
        else:
            try:
                found = insight(Search(deal, search.deadline, PERSON_BUDGET), state)
                step, name, reason = found.step, found.rung.name, _reason(found)
            except OutOfWork:
                step, name, reason = (
                    way[0],
                    LADDER[-1].name,
                    "It takes trial and error to see that this wins.",
                )
        yield Hint(f"{_effect(deal, state, step)} {reason}", deal.move(step), name)
        state = step.after
        way = way[1:] if step == way[0] else best_win(deal, state, search.deadline) or ()


def _effect(deal: Deal, state: State, step: Step) -> str:
    card = deal.places[step.card]
    name = f"Card {card + 1}, the {deal.problem.cards[card].piece.label},"
    filled, board = state.tiles | step.cells, deal.problem.cells
    lines = [(strip, deal.mask(strip.cells)) for strip in strips_of(board)]
    full = [strip.name(board) for strip, line in lines if line and not line & ~filled]
    if full:
        return f"{name} completes {listed(full)}."
    return f"{name} clears nothing yet, and covers {locate(deal.cells_of(step.cells)[0], board)}."


def _reason(found: Insight) -> str:
    if found.rung == LAST_MOVE:
        return "That empties the board."
    if found.rung == BIGGEST_CLEAR:
        return "No move clears more tiles."
    count = "Count the gaps in the lines that must clear"
    if found.rung == COUNT:
        return f"{count}: after any wrong move, the cards that are left could not fill them."
    stuck = "at once" if found.ahead == 1 else f"within {plural(found.ahead, 'move')}"
    if found.wrong_moves == 1:
        return f"{count}: that rules out every wrong move but one, which gets stuck {stuck}."
    return f"{count}, then try the moves that leave few enough: the wrong ones get stuck {stuck}."


def _for_points(search: Search, state: State, way: Path) -> tuple[str, str]:
    step, end = way[0], way[-1].after
    points = step.after.score - state.score
    goal = f"reaches {end.score:,}" if search.deal.reached(end) else "empties the board"
    if len(way) == 1:
        return LAST_MOVE.name, f"It scores {points:,} and {goal}."
    plan = f"a way that {goal} in {plural(len(way) - 1, 'more move')}"
    if all(other.after.score <= step.after.score for other in search.steps(state)):
        return "most points", f"No move scores more than its {points:,}, and it begins {plan}."
    return "plan ahead", f"It scores {points:,}, which is not the most, but it begins {plan}."
