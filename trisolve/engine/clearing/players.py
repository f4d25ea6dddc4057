"""Players who keep only their best few lines of play in mind. They find wins fast, and prove nothing."""

from collections.abc import Callable, Collection
from heapq import nlargest
from typing import NamedTuple

from trisolve.engine.clearing.deal import Deal, DealState, DealStep, Steps
from trisolve.engine.clearing.search import DealSearch

PLANS = {"kids": 1, "easy": 3, "medium": 9, "hard": 27, "expert": 81}
_SHORTLIST = 4  # positions that get a closer look, for each one that is kept
_NEARLY_FULL = 3  # gaps


class Attempt(NamedTuple):
    """A player's win, if there was one, and the best score seen."""

    path: Steps | None
    score: int


def attempt(search: DealSearch, start: DealState, width: int) -> Attempt:
    """A beam search. For a score, a width of 1 simply takes the most points each move."""
    deal = search.deal
    for_points = deal.target is not None and search.aim != "clear"
    glance, look = _judges(deal, for_points)
    beam: dict[DealState, Steps] = {start: ()}
    best = start.score
    while beam:
        reached: dict[DealState, tuple[Steps, DealStep]] = {}
        least = 0  # a score below this can no longer make the shortlist
        for state, path in beam.items():
            reached |= {step.after: (path, step) for step in _steps(search, state, least)}
            if len(reached) > 2 * _SHORTLIST * (width if for_points else max(width, 200)):
                reached = {at: reached[at] for at in _shortlist(reached, width, glance)}
                least = 1 + list(reached)[_SHORTLIST * width - 1].score if for_points else 0
        shortlist = _shortlist(reached, width, glance)
        best = max([best, *(state.score for state in shortlist)])
        for state in shortlist:
            if search.is_aimed_at(state):
                return Attempt((*reached[state][0], reached[state][1]), state.score)
        kept = [state for state in shortlist if not deal.won(state)]
        if width > 1:
            kept.sort(key=look, reverse=True)
        beam = {state: (*reached[state][0], reached[state][1]) for state in kept[:width]}
    return Attempt(None, best)


def play_levels(search: DealSearch, start: DealState, up_to: str = "expert") -> list[Attempt]:
    """Each level's player in turn, as far as the first who wins."""
    games = []
    for level, width in PLANS.items():
        games.append(attempt(search, start, width))
        if games[-1].path or level == up_to:
            break
    return games


def _steps(search: DealSearch, state: DealState, least: int) -> list[DealStep]:
    """The moves that score enough. The others cost work too, though far less."""
    deal = search.deal
    steps = list(deal.steps(state, least=least))
    passed_over = sum(len(deal.spots(card)) for card in deal.choices(state.cards)) if least else 0
    search.spend(10 + len(steps) + passed_over // 20)
    return steps


def _shortlist(
    states: Collection[DealState], width: int, glance: Callable[[DealState], float]
) -> list[DealState]:
    """The best at a glance. Nobody overlooks an empty board."""
    return nlargest(_SHORTLIST * width, states, key=glance) + [state for state in states if not state.tiles]


def _judges(
    deal: Deal, for_points: bool
) -> tuple[Callable[[DealState], float], Callable[[DealState], float]]:
    """How good a position seems at a glance, and on a closer look."""
    if for_points:
        return lambda state: state.score, lambda state: state.score + _promise(deal, state)
    return lambda state: -state.tiles.bit_count(), lambda state: -_gaps_to_fill(deal, state.tiles)


def _promise(deal: Deal, state: DealState) -> int:
    """A guess at what the nearly full lines will bring."""
    nearly = sum((line & ~state.tiles).bit_count() <= _NEARLY_FULL for line in deal.lines)
    return nearly * deal.problem.scoring.for_lines(1) // 2


def _gaps_to_fill(deal: Deal, tiles: int) -> int:
    """A guess at the area that an empty board will take: that of the lines that clear tiles most cheaply."""
    uncovered, filled = tiles, tiles
    while uncovered:
        prices = [
            ((line & ~filled).bit_count() / cleared.bit_count(), line)
            for line in deal.lines
            if (cleared := line & uncovered)
        ]
        cheapest = min(prices)[1]
        uncovered, filled = uncovered & ~cheapest, filled | cheapest
    return (filled & ~tiles).bit_count()
