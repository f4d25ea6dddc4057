"""A ladder of players who go for a score. A stronger one keeps more lines of play in mind."""

from heapq import nlargest
from typing import NamedTuple

from trisolve.engine.clearing.deal import Deal, Path, State
from trisolve.engine.clearing.search import Search

PLANS = {"kids": 1, "easy": 3, "medium": 9, "hard": 27, "expert": 81}
_SHORTLIST = 4  # positions that get a closer look, for each one that is kept
_NEARLY_FULL = 3  # gaps


class Attempt(NamedTuple):
    """A player's best game."""

    level: str
    path: Path
    won: bool
    score: int


def attempt(search: Search, state: State, level: str, must_reach: bool = False) -> Attempt:
    """A beam search. The weakest player just takes the most points each move."""
    deal, width = search.deal, PLANS[level]
    beam: dict[State, Path] = {state: ()}
    best = state
    while beam:
        reached = {step.after: (path, step) for at, path in beam.items() for step in search.steps(at)}
        best = max([best, *reached], key=lambda at: at.score)
        wins = [best] if deal.reached(best) else [] if must_reach else [at for at in reached if not at.tiles]
        if wins:
            path, step = reached[wins[0]]
            return Attempt(level, (*path, step), True, wins[0].score)
        kept = nlargest(_SHORTLIST * width, (at for at in reached if at.tiles), key=lambda at: at.score)
        if width > 1:
            kept.sort(key=lambda at: -at.score - _promise(deal, at))
        beam = {at: (*reached[at][0], reached[at][1]) for at in kept[:width]}
    return Attempt(level, (), False, best.score)


def attempts(search: Search, state: State, up_to: str = "expert", must_reach: bool = False) -> list[Attempt]:
    """Each player's game, from the weakest to the first who wins."""
    games = []
    for level in PLANS:
        games.append(attempt(search, state, level, must_reach))
        if games[-1].won or level == up_to:
            break
    return games


def _promise(deal: Deal, state: State) -> int:
    """A guess at what the nearly full lines will bring."""
    nearly = sum((line & ~state.tiles).bit_count() <= _NEARLY_FULL for line in deal.lines)
    return nearly * deal.problem.scoring.for_lines(1) // 2
