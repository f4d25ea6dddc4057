"""Solving and counting with either engine."""

from collections.abc import Iterator

from trisolve.engine.clearing.bounds import ceiling, may_clear
from trisolve.engine.clearing.deal import Deal, Path, State
from trisolve.engine.clearing.players import attempts
from trisolve.engine.clearing.search import Search
from trisolve.errors import GaveUp
from trisolve.problems import Clearing, Move, Moves
from trisolve.results import Count, Solution
from trisolve.watch import Watch

PROOF_EFFORT = 20.0  # CP-SAT's deterministic seconds for one certificate


def solve(problem: Clearing, engine: str, watch: Watch) -> Solution:
    deal = Deal(problem)
    path = _by_cpsat(deal, watch) if engine == "cpsat" else best_win(Search(deal, watch), deal.start)
    if path is not None:
        return Solution("solved", deal.moves(path))
    if deal.target is not None:
        return Solution("unsolvable", reason="no play reaches the target or clears the board")
    if not may_clear(deal, deal.start):
        return Solution("unsolvable", reason="the cards are too small to fill the lines that must clear")
    return Solution("unsolvable", reason="no way of playing the cards clears the board")


def best_win(search: Search, state: State) -> Path | None:
    """A win, which settles for an empty board only if the target is out of reach."""
    deal = search.deal
    if deal.target is None or deal.won(state):
        return search.win(state)
    if ceiling(deal, state) >= deal.target:
        if (game := attempts(search, state, must_reach=True)[-1]).won:
            return game.path
        if (path := search.aiming("target").win(state)) is not None:
            return path
    return search.aiming("clear").win(state)


def _by_cpsat(deal: Deal, watch: Watch) -> Path | None:
    from trisolve.engine.clearing.cpsat import Model

    if deal.target is not None:
        model = Model(deal, watch, must_reach=True)
        # A good player's game is only a first guess, which the model has to bear out.
        model.suggest(attempts(Search(deal, watch), deal.start, must_reach=True)[-1].path)
        if (path := model.solve()) is not None:
            return path
    return Model(deal, watch).solve()


def solutions(problem: Clearing, engine: str, watch: Watch) -> Iterator[Moves]:
    deal = Deal(problem)
    if engine != "cpsat":
        yield from map(deal.moves, Search(deal, watch).solutions(deal.start))
        return
    from trisolve.engine.clearing.cpsat import Model

    model = Model(deal, watch)
    while (path := model.solve()) is not None:
        yield deal.moves(path)
        model.forbid(path)


def count(problem: Clearing, engine: str, watch: Watch, jobs: int) -> Count:
    """On one core whatever `jobs` is: orders of the same moves must meet to be counted once."""
    deal, found = Deal(problem), 0
    try:
        if engine == "cpsat":
            from trisolve.engine.clearing.cpsat import Model

            return Model(deal, watch).count()
        for _ in Search(deal, watch).solutions(deal.start):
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
    from trisolve.engine.clearing.cpsat import Model

    deal = Deal(problem)
    path = deal.play(solution)
    model = Model(deal, Watch(), must_reach=True)
    try:
        if len(path) < len(solution) or not model.allows(path, PROOF_EFFORT):
            return False
        if deal.target is not None:
            return True
        model.forbid(path)
        return model.solve(PROOF_EFFORT) is None
    except GaveUp:
        return False
