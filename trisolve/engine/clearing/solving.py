"""Solving and counting with either engine."""

from collections.abc import Iterator
from contextlib import suppress

from trisolve.base.deadline import Deadline
from trisolve.base.errors import GaveUp
from trisolve.base.work import OutOfWork
from trisolve.engine.clearing.bounds import ceiling, may_clear
from trisolve.engine.clearing.deal import Deal, DealState, Steps
from trisolve.engine.clearing.players import PLANS, attempt, play_levels
from trisolve.engine.clearing.search import DealSearch
from trisolve.model.clearing import Clearing
from trisolve.model.moves import Move, Moves
from trisolve.model.results import Count, Solution

PROOF_EFFORT = 20.0  # CP-SAT's deterministic seconds for one certificate
_TURN = 3  # the work of the full search, for each line of play that the next player keeps
_WIDEST = 7_000  # lines of play; more would need too much memory


def solve(problem: Clearing, engine: str, deadline: Deadline) -> Solution:
    deal = Deal(problem)
    path = _by_cpsat(deal, deadline) if engine == "cpsat" else best_win(deal, deal.start, deadline)
    if path is not None:
        return Solution("solved", deal.moves(path))
    if deal.target is not None:
        return Solution("unsolvable", reason="no play reaches the target or clears the board")
    if not may_clear(deal, deal.start, deal.lines):
        return Solution("unsolvable", reason="the cards are too small to fill the lines that must clear")
    if deal.clued:
        return Solution(
            "unsolvable", reason="no way of playing the cards keeps the clues and clears the board"
        )
    return Solution("unsolvable", reason="no way of playing the cards clears the board")


def best_win(deal: Deal, state: DealState, deadline: Deadline) -> Steps | None:
    """A win, which settles for an empty board only if the target is out of reach."""
    if deal.won(state):
        return ()
    if deal.target is not None and ceiling(deal, state) >= deal.target:
        scorer = DealSearch(deal, deadline, aim="target")
        if path := play_levels(scorer, state)[-1].path or _race(scorer, state, 3 * PLANS["expert"]):
            return path
    search = DealSearch(deal, deadline, aim="clear")
    return _race(search, state, width=20) if deal.clears is None else search.win(state)


def _race(search: DealSearch, state: DealState, width: int) -> Steps | None:
    """The full search, which alone can prove a no, takes turns with ever stronger players."""
    player = DealSearch(search.deal, search.deadline, aim=search.aim)
    while width <= _WIDEST:
        search.allow(_TURN * width)
        with suppress(OutOfWork):
            return search.win(state)
        if path := attempt(player, state, width).path:
            return path
        width *= 3
    search.allow(float("inf"))
    return search.win(state)


def _by_cpsat(deal: Deal, deadline: Deadline) -> Steps | None:
    from trisolve.engine.clearing.cpsat import DealModel

    if deal.target is not None:
        model = DealModel(deal, deadline, must_reach=True)
        # A good player's game is only a first guess, which the model has to bear out.
        model.suggest(play_levels(DealSearch(deal, deadline, aim="target"), deal.start)[-1].path or ())
        if (path := model.solve()) is not None:
            return path
    return DealModel(deal, deadline).solve()


def solutions(problem: Clearing, engine: str, deadline: Deadline) -> Iterator[Moves]:
    deal = Deal(problem)
    if engine != "cpsat":
        yield from map(deal.moves, DealSearch(deal, deadline).solutions(deal.start))
        return
    from trisolve.engine.clearing.cpsat import DealModel

    model = DealModel(deal, deadline)
    while (path := model.solve()) is not None:
        yield deal.moves(path)
        model.forbid(path)


def count(problem: Clearing, engine: str, deadline: Deadline, jobs: int, memory: int = 0) -> Count:
    """On one core whatever `jobs` is: orders of the same moves must meet to be counted once."""
    deal, found = Deal(problem), 0
    try:
        if engine == "cpsat":
            from trisolve.engine.clearing.cpsat import DealModel

            return DealModel(deal, deadline).count()
        for _ in DealSearch(deal, deadline).solutions(deal.start):
            found += 1
    except GaveUp as limit:
        return Count(found, found, False, str(limit))
    return Count(found, found)


def legal_moves(problem: Clearing, moves: Moves) -> list[Move]:
    deal = Deal(problem)
    state = deal.after(deal.play(moves))
    return [] if deal.won(state) else list(map(deal.move, deal.steps(state, cards=deal.stand(state.cards))))


def certify(problem: Clearing, solution: Moves) -> bool:
    """The solution wins by the model, and either reaches the target or is the only one."""
    from trisolve.engine.clearing.cpsat import DealModel

    deal = Deal(problem)
    path = deal.play(solution)
    model = DealModel(deal, Deadline(), must_reach=True)
    try:
        if len(path) < len(solution) or not model.allows(path, PROOF_EFFORT):
            return False
        if deal.target is not None:
            return True
        model.forbid(path)
        return model.solve(PROOF_EFFORT) is None
    except GaveUp:
        return False
